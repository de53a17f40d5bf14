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
# The same in the larger tiles, which also leave out the rule itself.
_BESIDE, _ALONG = slice(4, 17), slice(40, 66)
_LEAST_GAP = 0.03
# Glare and blur weaken the dashes over about this many cells, but to no less than this share.
_NEARBY, _WEAKEST = 1.6, 0.3


def outline_chances(picture: Picture, pyramid: Pyramid, mesh: Mesh, tiles: Floats) -> dict[Wall, float]:
    """`tiles` are those of `CornerPrint`."""
    sides = inner_sides(mesh)
    ink = darkness(cv2.GaussianBlur(pyramid.flatten(mesh, _CELL), (0, 0), 0.5), _CELL / 4)
    dashes = np.concatenate([_dashes(ink).ravel(), _dashes(ink.T).ravel()])
    if is_print(picture):
        dashes = np.maximum(dashes, np.concatenate([_broken(ink).ravel(), _broken(ink.T).ravel()]))
    dashes += np.concatenate([_ripples(tiles).ravel(), _ripples(tiles.transpose(1, 0, 3, 2)).ravel()])
    dashes /= _local_strength(dashes, np.mean(sides, axis=1))
    chances = np.zeros(len(sides))
    if levels := two_levels(dashes, _LEAST_GAP):
        chances = np.interp(dashes, (levels[0], 0.3 * levels[0] + 0.7 * levels[1]), (0, 1))
    colours, (first, second) = cell_colours(picture, mesh), np.moveaxis(np.array(sides), 0, -1)
    tints = np.interp(
        np.linalg.norm(colours[*first] - colours[*second], axis=-1) / TINT_FLOOR, (0.5, 1.5), (0, 1)
    )
    # Outlines take most sides. Where they are dashed, tints may only show which cell is selected.
    return dict(zip(sides, (tints if tints.mean() > 0.4 > chances.mean() else chances).tolist(), strict=True))


def _local_strength(dashes: Floats, middles: Floats) -> Floats:
    """Of the outlines near each side, against those of the whole board."""
    is_near = np.linalg.norm(middles[:, None] - middles, axis=-1) < _NEARBY
    nearby = np.array([np.quantile(dashes[near], 0.85) for near in is_near])
    return np.asarray(np.maximum(nearby / (np.quantile(dashes, 0.85) + 1e-6), _WEAKEST))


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


def _ripples(tiles: Floats) -> Floats:
    """Blur may join dashes to the rule beside them, but they are still left when that is taken out."""
    across = tiles[..., _ALONG].mean(axis=-1)
    below, above = across[1:, :, _BESIDE], across[:-1, :, ::-1][..., _BESIDE]
    return np.asarray((np.ptp(below, axis=-1) + np.ptp(above, axis=-1)) / 2)
