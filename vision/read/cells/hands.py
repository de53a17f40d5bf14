"""Tells handwriting from print, by its strokes and by its size."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.network import outputs as out
from vision.network.model import SHOW_THROUGH, Glyphs
from vision.network.patches import without_rules

# In cells, for height and for the middle: the least that print varies, and how much handwriting does.
_PRINT_SPREAD, _HAND_SPREAD = np.array([0.008, 0.01, 0.025]), np.array([0.16, 0.08, 0.08])
# In log odds. Size can say only so much, and on a sheet with no plain handwriting it takes more to show some.
_MOST_FROM_SIZE, _ON_A_BLANK = (-5.0, 7.0), -5.0
# Where hardly anything is plainly print, the rest is likelier to be handwriting too.
_WITH_NO_PRINT = 2.5
_FEWEST_PRINTED, _FEWEST_WRITTEN, _PLAIN = 5, 3, 0.9
_MIDDLE = np.s_[14:31, 10:30]
# Notes end above the first of these, and an answer reaches below the second.
_FOOT = (0.14, 0.2)


@dataclass(frozen=True)
class InkBoxes:
    """In cells, from the middle of each."""

    height: Floats
    down: Floats
    right: Floats

    @classmethod
    def of(cls, glyphs: Glyphs, cells: Mask) -> "InkBoxes":
        boxes = np.zeros((3, *cells.shape))
        if cells.any():
            boxes[:, cells] = np.transpose(list(map(_box, without_rules(glyphs.crops[cells]))))
        return cls(*boxes)

    @property
    def as_notes(self) -> Floats:
        """The chance that the ink is jotted in the top of its cell, and so is no answer."""
        return np.asarray(np.interp(self.down + self.height / 2, _FOOT, (1, 0)) * (self.down < -0.08))


def lone_ink(ink: Floats) -> tuple[Floats, float]:
    """What reaches the middle of a crop, without labels and dashes, and the darkness of its edge."""
    # What is wider than any stroke is shadow.
    ink = np.pad(cv2.morphologyEx(ink.astype(np.float32), cv2.MORPH_TOPHAT, np.ones((9, 9)))[3:-3, 3:-3], 3)
    level = 0.42 * float(ink[_MIDDLE].max())
    # Hairlines are fainter, but hold a digit together.
    labels = cv2.connectedComponents(np.asarray(ink > 0.6 * level, np.uint8))[1]
    own = np.isin(labels, labels[_MIDDLE][ink[_MIDDLE] > level]) & (labels > 0)
    return ink * cv2.dilate(own.astype(np.uint8), np.ones((3, 3), np.uint8)), level


def _box(crop: Floats) -> tuple[float, float, float]:
    ink, level = lone_ink(crop)
    (top, bottom), (left, right) = (_span(ink.max(axis=axis), level) for axis in (1, 0))
    middle = out.CROP_PIXELS / 2
    box = np.array([bottom - top, (top + bottom) / 2 - middle, (left + right) / 2 - middle]) / out.CELL_PIXELS
    return box[0], box[1], box[2]


def _span(profile: Floats, level: float) -> tuple[float, float]:
    """To a fraction of a pixel."""
    before, after = (
        float(np.clip(1.5 - np.maximum.accumulate(way) / max(level, 1e-3), 0, 1).sum())
        for way in (profile, profile[::-1])
    )
    return before, len(profile) - after


def with_bare_ones(glyphs: Glyphs) -> Glyphs:
    """Among handwritten digits, a stroke that the network takes for a sign of division is a 1."""
    is_written = glyphs.chance(out.TEXT) * glyphs.extra(out.HANDWRITTEN) > _PLAIN
    is_stroke = glyphs.chance("divide") > 0.5
    if is_written.sum() < _FEWEST_WRITTEN or not is_stroke.any():
        return glyphs
    units, tens, hundreds, extras = map(np.copy, (glyphs.units, glyphs.tens, glyphs.hundreds, glyphs.extras))
    units[is_stroke] = np.equal(list(out.LAST_CHARACTERS), "1")
    tens[is_stroke] = hundreds[is_stroke] = np.equal(out.LEADING_DIGITS, "")
    extras[is_stroke, out.EXTRAS.index(out.HANDWRITTEN)] = 1
    as_ones = replace(glyphs, units=units, tens=tens, hundreds=hundreds, extras=extras)
    return as_ones.mixed(out.TEXT, is_stroke * _PLAIN)


def hand_odds(glyphs: Glyphs, measured: Callable[[], InkBoxes] | None = None) -> Floats:
    """Each cell's log odds that its text is no print. A neat 7 may pass for print, but not in size too."""
    is_text = (glyphs.chance(out.TEXT) > 0.5) & (glyphs.darkness > SHOW_THROUGH / 2)
    looks = glyphs.extra(out.HANDWRITTEN).clip(1e-4, 1 - 1e-4)
    signs = (is_text & (looks > _PLAIN)).sum() + (glyphs.extra(out.NOTES) > _PLAIN).sum() / 2
    odds = scipy.special.logit(looks) + np.interp(signs, (0, 3), (_ON_A_BLANK, 0))
    printed = is_text & (looks < 1 - _PLAIN) & (glyphs.darkness > SHOW_THROUGH)
    if printed.sum() < _FEWEST_PRINTED:
        return np.asarray(odds + np.interp(signs, (0, 3), (0, _WITH_NO_PRINT)))
    if measured and (signs or (is_text & (looks > 1 - _PLAIN)).any()):
        boxes = measured()
        measures = np.stack([boxes.height, boxes.down, boxes.right], axis=-1)
        away = measures - np.median(measures[printed], axis=0)
        spread = np.maximum(1.5 * np.median(np.abs(away[printed]), axis=0), _PRINT_SPREAD)
        # Print has its outliers too, such as a digit with a tail.
        as_print, as_hand = (_log_density(away, each) for each in (spread, _HAND_SPREAD))
        odds += np.clip(as_hand - as_print, *_MOST_FROM_SIZE) * (boxes.height > 0)
        odds += _MOST_FROM_SIZE[1] * boxes.as_notes * (away[..., 1] < -0.08) * (signs > 0)
    return np.asarray(odds)


def _log_density(away: Floats, spread: Floats) -> Floats:
    """Of Student's distribution with five degrees of freedom, less its constant."""
    return np.asarray(-(3 * np.log1p((away / spread) ** 2 / 5) + np.log(spread)).sum(axis=-1))
