"""Looks again at numbers that are printed small, whose hairlines are lost at the network's scale."""

from dataclasses import replace

import numpy as np

from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.network.patches import ink_box, patch, read_patches

_CELL, _RIM = 64, 9
_SMALL = 0.45
"""Of a cell's height."""
_HEADS = ("units", "tens", "hundreds")
# The first look keeps this much weight, so that where the two differ the cell stays in doubt.
_FIRST_SHARE = 0.4


def with_small_text_enlarged(glyphs: Glyphs, pyramid: Pyramid, mesh: Mesh) -> Glyphs:
    is_text = glyphs.chance(out.TEXT) > 0.5
    if not is_text.any():
        return glyphs
    ink = darkness(pyramid.flatten(mesh, _CELL), _CELL / 3, paper_blur=1.5)
    middles = ink.reshape(mesh.height, _CELL, mesh.width, _CELL)[:, _RIM:-_RIM, :, _RIM:-_RIM].swapaxes(1, 2)
    inks = middles[is_text] - np.median(middles[is_text], axis=(1, 2), keepdims=True)
    boxes = list(map(ink_box, inks))
    if np.median([bottom - top for _, top, _, bottom in boxes]) > _SMALL * _CELL:
        return glyphs
    again = read_patches(list(map(patch, inks, boxes)))
    heads = {name: getattr(glyphs, name).copy() for name in _HEADS}
    for name, head in heads.items():
        head[is_text] = _FIRST_SHARE * head[is_text] + (1 - _FIRST_SHARE) * getattr(again, name)[0]
    return replace(glyphs, **heads)
