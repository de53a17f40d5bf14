"""Reads numbers that stand in rings or white on black discs, where that is only a manner of printing."""

from dataclasses import fields, replace

import numpy as np

from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.network.patches import ink_box, patch, read_patches

_AWAY = np.hypot(*(np.indices((out.CROP_PIXELS,) * 2) - (out.CROP_PIXELS - 1) / 2)) / out.CELL_PIXELS
# In cells: a number lies within the first, and its disc reaches about as far as the second.
_NUMBER, _RIM = 0.33, 0.37
# A disc is this dark over this share of its rim.
_DARK, _DARK_SHARE = 0.55, 0.7


def as_plain_numbers(glyphs: Glyphs) -> Glyphs:
    glyphs = glyphs.mixed(out.TEXT, glyphs.chance(out.CIRCLED) > 0.5)
    rim, middle = (_AWAY > _NUMBER - 0.06) & (_AWAY < _RIM), _AWAY < _NUMBER - 0.1
    is_dark = glyphs.crops > _DARK
    on_disc = (is_dark[..., rim].mean(axis=-1) > _DARK_SHARE) & ~is_dark[..., middle].all(axis=-1)
    # A void is dark to its corners.
    on_disc &= is_dark[..., (_AWAY > 0.52) & (_AWAY < 0.6)].mean(axis=-1) < _DARK_SHARE
    if not on_disc.any():
        return glyphs
    crops = glyphs.crops[on_disc]
    inks = (np.quantile(crops[:, rim], 0.6, axis=1)[:, None, None] - crops).clip(0) * (_AWAY < _NUMBER)
    inverted = read_patches([patch(ink, ink_box(ink)) for ink in inks])
    heads = {field.name: getattr(glyphs, field.name).copy() for field in fields(glyphs)}
    for name, values in heads.items():
        values[on_disc] = getattr(inverted, name)[0]
    return replace(glyphs, **heads)
