"""Measures the rules on the six sides of hexagons."""

from dataclasses import dataclass

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.hexagons.plane import CORNERS, NORMALS, Sheet, centres
from vision.input.pyramid import Pyramid

# Lengths are in cells. A side is 0.58 long, and its ends are left out, where other rules meet it.
_ALONG = np.linspace(-0.18, 0.18, 9)
_PITCH = 0.02
_ACROSS = np.arange(-15, 16) * _PITCH
_SMOOTHING = 0.025
# Paper is looked for this far from the middle of a rule.
_FLANK = 0.16
# A side is a step, as at the edge of a grey or black cell, when the paper on one hand is this much darker.
MIN_STEP = 0.1
# Within this distance of its middle, a step makes this share of its change.
_SUDDEN, _SUDDEN_SHARE = 0.05, 0.6
# A screenshot is often cropped to the outline itself.
_CROP_SLACK = 0.04


@dataclass(frozen=True, eq=False)
class Sides:
    """Each has shape (cell, side)."""

    darkness: Floats
    """Of the rule against the paper on both hands, smoothed so that a heavier rule is darker."""
    step: Floats
    """How much darker it is on one hand than on the other, if the change is sudden and no rule."""
    offset: Floats
    """How far outward the rule or the step lies from where the sheet puts it."""
    seen: Mask

    @property
    def strength(self) -> Floats:
        return np.asarray(np.maximum(self.darkness, self.step))


def measure_sides(pyramid: Pyramid, sheet: Sheet, cells: Floats, slack: float) -> Sides:
    """`slack` is how far a rule may well lie from where the sheet puts it."""
    middles = centres(cells)[:, None] + NORMALS / 2
    points = middles[..., None, None] + NORMALS[:, None, None] * (_ACROSS + 1j * _ALONG[:, None])
    strips = scipy.ndimage.gaussian_filter1d(
        sheet.greys(pyramid, points), _SMOOTHING / _PITCH, mode="nearest"
    )
    # A stroke that crosses the side, or a number that touches it, darkens only a part of its length.
    profiles = np.sort(strips, axis=-2)[..., 3:-1, :].mean(axis=-2)
    half = round(_FLANK / _PITCH / 2)
    inner, outer = (
        scipy.ndimage.maximum_filter1d(profiles, 2 * half + 1, origin=origin, mode="nearest")
        for origin in (half, -half)
    )
    nearness = np.exp(-0.5 * (_ACROSS / slack) ** 2)
    darkness, ridge_at = _peak(1 - profiles / np.minimum(inner, outer), nearness)
    _, step_at = _peak(np.abs(np.gradient(profiles, axis=-1)), nearness)
    hands = [_at(paper, step_at + way * _FLANK / 4) for paper, way in ((inner, -1), (outer, 1))]
    step = 1 - np.minimum(*hands) / np.maximum(*hands)
    # The edge of a shadow changes as much, but goes on changing. Beyond a heavy rule, paper comes again.
    rise = np.abs(_at(profiles, step_at + _SUDDEN) - _at(profiles, step_at - _SUDDEN))
    is_step = (step > MIN_STEP) & (step > 2 * darkness) & (rise > _SUDDEN_SHARE * np.abs(hands[0] - hands[1]))
    seen = pyramid.holds(sheet.to_pixels(middles), -_CROP_SLACK * sheet.mesh.cell_size)
    return Sides(darkness, step * is_step, np.where(is_step, step_at, ridge_at), seen)


def _peak(values: Floats, nearness: Floats) -> tuple[Floats, Floats]:
    """The height and the offset of the best peak of each profile."""
    best = np.clip((values * nearness).argmax(axis=-1, keepdims=True), 2, len(_ACROSS) - 3)
    around = best + np.arange(-2, 3)
    heights = np.take_along_axis(values, around, axis=-1)
    weights = (heights - heights.min(axis=-1, keepdims=True)) ** 2 + 1e-12
    return heights[..., 1:-1].max(axis=-1), (_ACROSS[around] * weights).sum(axis=-1) / weights.sum(axis=-1)


def _at(profiles: Floats, offsets: Floats) -> Floats:
    index = np.abs(_ACROSS - offsets[..., None]).argmin(axis=-1, keepdims=True)
    return np.take_along_axis(profiles, index, axis=-1)[..., 0]


def measured_corners(sheet: Sheet, cells: Floats, offset: Floats, ruled: Mask) -> tuple[Floats, Floats]:
    """The points of the plane and the pixels of the corners at which two ruled sides meet."""
    following = np.roll(offset, -1, axis=1)
    moves = ((2 * offset - following) * NORMALS + (2 * following - offset) * np.roll(NORMALS, -1)) * 2 / 3
    known = ruled & np.roll(ruled, -1, axis=1)
    points = (centres(cells)[:, None] + CORNERS)[known]
    return points, sheet.to_pixels(points + moves[known])
