"""Judges whether the picture shows the whole of a board."""

import cv2
import numpy as np

from solver.puzzle.board import SIDE_STEPS
from vision.arrays import Floats, Mask
from vision.find.ruled.lattice import Lattice, bounds, cells_in_frame, neighbours
from vision.find.ruled.lines import HEAVY_OUTLINE, around_cells
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

CROP_SLACK = 0.08
"""In cells. A screenshot is often cropped to the outline itself."""
# In cells: the most that such a crop leaves beyond the board, on all four sides at once.
_CROP_MARGIN = 0.2
_ACROSS = np.linspace(-0.24, 0.24, 25)
_OUTWARD = np.arange(0, 2, 0.02)


def is_cut(pyramid: Pyramid, lattice: Lattice, cells: Mask) -> bool:
    """Lines run off the picture, and not just at the board's own edge."""
    if _fills_picture(pyramid, lattice.mesh.part(*bounds(cells))):
        return False
    # A heavy line near the frame passes for the outline, though there are cells beyond it.
    cells = cells | (lattice.grown & neighbours(cells).any(axis=0))
    facing = cells & neighbours(~cells_in_frame(pyramid, lattice.mesh))
    rules = lattice.rules
    seen = around_cells(rules.level.seen, rules.upright.seen)
    weight = around_cells(rules.level.weight, rules.upright.weight)
    inner, rest = seen & cells & neighbours(cells), seen & cells & ~neighbours(cells) & ~facing
    thin, outline = (np.median(weight[sides]) if sides.any() else np.nan for sides in (inner, rest))
    is_framed = outline > HEAVY_OUTLINE * thin
    for side, step in zip(facing, np.array(SIDE_STEPS), strict=True):
        if side.sum() < 2:
            continue
        # The line beside each of these cells, followed out to the frame.
        paths = (np.argwhere(side) + step[::-1] / 2)[:, None] + _OUTWARD[:, None] * step
        last = np.maximum(pyramid.holds(lattice.mesh.to_pixels(paths)).sum(axis=1) - 1, 0)
        within, at_frame = (
            _line_depths(pyramid, lattice.mesh.to_pixels(places[:, None] + _ACROSS[:, None] * step[::-1]))
            for places in (paths[:, 0], paths[np.arange(len(last)), last])
        )
        usual = max(float(np.median(within)), lattice.threshold)
        runs_off = (at_frame > np.maximum(within, usual) / 2) & (last < len(_OUTWARD) - 1)
        is_trimmed = not is_framed and np.abs(_OUTWARD[last] - 0.5).max() < CROP_SLACK
        if runs_off.sum() > max(1, len(last) / 3) and not is_trimmed:
            return True
    return False


def _fills_picture(pyramid: Pyramid, board: Mesh) -> bool:
    """No chance cut runs beside a line on all four sides, so the picture was cropped to the board."""
    corners = board.corners[[0, 0, -1, -1], [0, -1, -1, 0]]
    away = np.minimum(np.abs(corners), np.abs(corners - (pyramid.width, pyramid.height)))
    return bool(away.max() < _CROP_MARGIN * board.cell_size)


def _line_depths(pyramid: Pyramid, profiles: Floats) -> Floats:
    """How much darker the middle of each row of (x, y) points is than both of its ends."""
    x, y = np.moveaxis(profiles, -1, 0).astype(np.float32)
    greys = cv2.remap(pyramid.levels[0], x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE).astype(float)
    paper = np.minimum(greys[:, :4].mean(axis=1), greys[:, -4:].mean(axis=1))
    return np.asarray(np.maximum(paper - greys[:, 4:-4].min(axis=1), 0) / (paper + 8))
