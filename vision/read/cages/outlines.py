"""Tells which sides between cells are the outlines of cages, where those are dashed or tinted."""

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.flat import darkness
from vision.input.lighting import is_print
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.borders.regions import TINT_FLOOR, cell_colours
from vision.read.borders.walls import Wall, inner_sides
from vision.read.levels import two_levels

_CELL = 60
# In pixels: how far inside a cell its cage's outline may run, and the part of a side that is clear of labels.
_INSIDE, _CLEAR = 12, slice(30, 50)
_TOUCHING = 5
_LEAST_GAP = 0.03


def outline_chances(picture: Picture, pyramid: Pyramid, mesh: Mesh) -> dict[Wall, float]:
    sides = inner_sides(mesh)
    ink = darkness(cv2.GaussianBlur(pyramid.flatten(mesh, _CELL), (0, 0), 0.5), _CELL / 4)
    dashes = np.concatenate([_dashes(ink).ravel(), _dashes(ink.T).ravel()])
    if is_print(picture):
        dashes = np.maximum(dashes, np.concatenate([_broken(ink).ravel(), _broken(ink.T).ravel()]))
    chances = np.zeros(len(sides))
    if levels := two_levels(dashes, _LEAST_GAP):
        chances = np.interp(dashes, (levels[0], 0.3 * levels[0] + 0.7 * levels[1]), (0, 1))
    colours, (first, second) = cell_colours(picture, mesh), np.moveaxis(np.array(sides), 0, -1)
    tints = np.interp(
        np.linalg.norm(colours[*first] - colours[*second], axis=-1) / TINT_FLOOR, (0.5, 1.5), (0, 1)
    )
    # Outlines take most sides. Where they are dashed, tints may only show which cell is selected.
    return dict(zip(sides, (tints if tints.mean() > 0.4 > chances.mean() else chances).tolist(), strict=True))


def _dashes(ink: Floats) -> Floats:
    """For each level inner side, the darkness of a line that runs beside it, with paper between."""
    strips = ink[_CELL // 2 : -_CELL // 2].reshape(len(ink) // _CELL - 1, _CELL, -1, _CELL)
    across = strips[..., _CLEAR].mean(axis=-1).swapaxes(1, 2)
    outward = np.stack([across[..., _CELL // 2 :], across[..., _CELL // 2 - 1 :: -1]])[..., 1 : _INSIDE + 3]
    before, after = (
        np.minimum.accumulate(outward, axis=-1),
        np.minimum.accumulate(outward[..., ::-1], axis=-1),
    )
    return np.asarray((outward - np.maximum(before, after[..., ::-1])).max(axis=(0, -1)))


def _broken(ink: Floats) -> Floats:
    """The same for dashes that touch a heavy line, and show only by their gaps. So would a photo's grain."""
    gaps = cv2.morphologyEx(np.ascontiguousarray(ink), cv2.MORPH_BLACKHAT, np.ones((1, _CELL // 5), np.uint8))
    strips = gaps[_CELL // 2 : -_CELL // 2].reshape(len(ink) // _CELL - 1, _CELL, -1, _CELL)
    return np.asarray(
        strips[:, _CELL // 2 - _TOUCHING : _CELL // 2 + _TOUCHING, :, _CLEAR].mean(axis=-1).max(axis=1)
    )
