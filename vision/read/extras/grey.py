"""Measures the grey print behind a board's numbers: discs, squares and the tubes between cells."""

from dataclasses import dataclass

import cv2
import numpy as np

from solver.puzzle.board import COMPASS_STEPS, Cell
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

_CELL = 40
# Wider than a grid line or a digit's stroke, and narrower than a tube.
_WIPE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
# Some paper shows within any square of this size. The tint of a whole region counts as paper.
_PAPER = np.ones((_CELL * 11 // 8,) * 2, np.uint8)
_PALEST = 0.07
FEWEST_CELLS = 3
"""Grey in fewer may be a stain."""
# In cells from the centre: inside the smallest bulb, and outside the widest tube.
_RING = 0.25
# Tubes may cover three quarters of the ring where they fork.
_RING_GAP = 0.15
# A shape ends where this share of its grey is left. Blurred grid lines leave some grey beyond it.
_RIM = 0.65
# Of the reach towards a corner to that towards a side, once the wipe has rounded the corners.
_DISC_TO_SQUARE = (0.66, 0.9)
# Shares of the board's grey. Glare pales a shape, and blur pales a tube, which is thin, still more.
_IN_GLARE, _PALEST_TUBE = 0.65, 0.4
_WAYS = np.array(COMPASS_STEPS, float)


@dataclass(frozen=True, eq=False)
class GreyPrint:
    """Each measure runs from 0 for no to 1 for yes."""

    blobs: Floats
    """For each cell, whether it holds a disc or a square."""
    squares: Floats
    """And whether that is a square."""
    tubes: dict[tuple[Cell, Cell], float]
    """For each two cells that touch, in reading order."""


def measure_grey(pyramid: Pyramid, mesh: Mesh, marked: Mask | None = None) -> GreyPrint:
    """The `marked` cells are known to have grey print. Without them, any with a grey centre are."""
    flat = cv2.morphologyEx(pyramid.flatten(mesh, _CELL), cv2.MORPH_CLOSE, _WIPE)
    ground = cv2.GaussianBlur(flat.astype(np.float32), (0, 0), 0.8)
    depth = 1 - ground / np.maximum(cv2.morphologyEx(ground, cv2.MORPH_CLOSE, _PAPER), 1)
    by_cell = depth.reshape(mesh.height, _CELL, mesh.width, _CELL)
    if marked is None:
        marked = by_cell[:, _CELL // 2, :, _CELL // 2] > 2 * _PALEST
    depths = np.quantile(by_cell, 0.93, axis=(1, 3))[marked]
    level = max(float(np.median(depths)), _PALEST) if len(depths) >= FEWEST_CELLS else np.inf
    cover = np.pad(np.maximum(depth / level, 0), _CELL)
    centres = np.moveaxis(np.indices((mesh.height, mesh.width)), 0, -1)

    def at(offsets: Floats) -> Floats:
        points = centres.reshape(mesh.height, mesh.width, *(1,) * (offsets.ndim - 1), 2) + offsets
        y, x = np.moveaxis(((points + 1.5) * _CELL).astype(int), -1, 0)
        return np.asarray(cover[y, x])

    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = at(_RING * np.c_[np.sin(angles), np.cos(angles)])
    palest, usual = np.quantile(ring, (_RING_GAP, 0.6), axis=-1)
    blobs = np.interp(palest / np.maximum(usual, _IN_GLARE), (0.2, 0.95), (0, 1))
    # A square fills as much of the way to a corner of its cell as to a side, and a disc 0.71 times as much.
    rays = at(_WAYS[:, None] * np.linspace(0.01, 0.49, 25)[:, None])
    reach = np.cumprod(rays > _RIM * np.minimum(palest, 1)[..., None, None], axis=-1).mean(axis=-1)
    ratio = np.median(reach[..., 1::2], axis=-1) / np.maximum(np.median(reach[..., ::2], axis=-1), 0.1)
    middles = _WAYS[:, None] * np.linspace(0.2, 0.8, 19)[:, None]
    along = at(middles).min(axis=-1)
    # A wide band goes on round a white dot that lies on it.
    beside = [at(middles[::2] + way * _RING * _WAYS[::2, None, ::-1]).min(axis=-1) for way in (-1, 1)]
    along[..., ::2] = np.maximum(along[..., ::2], np.minimum(*beside))
    along = np.interp(along, (0, _PALEST_TUBE, 1), (0, 0.5, 1))
    tubes = {
        ((row, column), (row + down, column + right)): float(along[row, column, way])
        for row, column in np.ndindex(mesh.height, mesh.width)
        for way, (down, right) in enumerate(COMPASS_STEPS)
        if (down, right) > (0, 0) and row + down < mesh.height and 0 <= column + right < mesh.width
    }
    return GreyPrint(blobs, np.interp(ratio, _DISC_TO_SQUARE, (0, 1)), tubes)
