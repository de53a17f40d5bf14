"""Reads numbers that stand in rings or white on black discs, where that is only a manner of printing."""

from dataclasses import fields, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.network.patches import ink_box, patch, read_patches

_AWAY = np.hypot(*(np.indices((out.CROP_PIXELS,) * 2) - (out.CROP_PIXELS - 1) / 2)) / out.CELL_PIXELS
# In cells: a number lies within the first, and its disc reaches about as far as the second.
_NUMBER, _RIM = 0.33, 0.37
# A disc is this dark over this share of its rim.
_DARK, _DARK_SHARE = 0.55, 0.7
# In pixels: how far from the middle of its cell a disc may be seen.
_ASTRAY = 5


def as_plain_numbers(glyphs: Glyphs) -> Glyphs:
    glyphs = glyphs.mixed(out.TEXT, glyphs.chance(out.CIRCLED) > 0.5)
    rim, middle = (_AWAY > _NUMBER - 0.06) & (_AWAY < _RIM), _AWAY < _NUMBER - 0.1
    crops = glyphs.crops.astype(np.float32)
    for row, column in np.argwhere((crops > _DARK)[..., _AWAY < _RIM].mean(axis=-1) > 0.4):
        crops[row, column] = _centred(crops[row, column])
    is_dark = crops > _DARK
    on_disc = is_dark[..., rim].mean(axis=-1) > _DARK_SHARE
    on_disc &= crops[..., middle].min(axis=-1) < 0.75 * np.median(crops[..., rim], axis=-1)
    # A void is dark to its corners.
    on_disc &= is_dark[..., (_AWAY > 0.52) & (_AWAY < 0.6)].mean(axis=-1) < _DARK_SHARE
    on_disc &= glyphs.extra(out.SHADED) < 0.5
    if not on_disc.any():
        return glyphs
    inks = list(map(_light_on, crops[on_disc]))
    inverted = read_patches([patch(ink, ink_box(ink)) for ink in inks])
    heads = {field.name: getattr(glyphs, field.name).copy() for field in fields(glyphs)}
    for name, values in heads.items():
        values[on_disc] = getattr(inverted, name)[0]
    return replace(glyphs, **heads)


def _centred(crop: Floats) -> Floats:
    """Large discs pull the mesh aside."""
    inner, outer = (_AWAY > _NUMBER - 0.03) & (_AWAY < _RIM + 0.02), (_AWAY > 0.45) & (_AWAY < 0.52)
    edge = (inner / inner.sum() - outer / outer.sum()).astype(np.float32)
    padded = np.pad(crop, _ASTRAY)
    x, y = cv2.minMaxLoc(cv2.matchTemplate(padded, edge, cv2.TM_CCORR))[3]
    return padded[y : y + out.CROP_PIXELS, x : x + out.CROP_PIXELS]


def _light_on(disc: Floats) -> Floats:
    """What is lighter than the disc, less the paper that comes in from beyond its rim."""
    enclosed = cv2.morphologyEx(disc, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11)))
    return np.asarray((enclosed - disc) * (_AWAY < _RIM))
