"""The page round a board, seen square on, as darkness against the paper."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.flat import box_round, darkness, flat_view, visible
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, project

# How far from the board a list may stand, in lengths of its longer side.
REACH = 1.5
_MIN_REACH_CELLS = 14
# The view keeps the picture's own detail within these bounds on a cell's side, and on its area, in pixels.
_CELL_PIXELS = 44, 64
_MAX_PIXELS = 5e6
# Grain is smoothed until its standard deviation is about this share of the paper's brightness.
_QUIET = 0.012
# Paper in shadow still has this share of the brightest paper's light.
_LIGHT = 0.4


@dataclass(frozen=True, eq=False)
class View:
    ink: Floats
    """0 is paper and 1 is black."""
    grain: float
    cell: float
    """A cell's side in the view's pixels."""
    from_picture: Floats
    """The homography from the picture to the view."""

    def box_of(self, mesh: Mesh) -> Floats:
        """Left, top, right and bottom."""
        return box_round(project(self.from_picture, mesh.outline))


def view_round(pyramid: Pyramid, mesh: Mesh) -> View:
    down, across = (np.median(np.linalg.norm(np.diff(mesh.corners, axis=a), axis=-1)) for a in (0, 1))
    shape = np.array([across, down]) / mesh.cell_size
    box = visible(pyramid, mesh, max(REACH * max(mesh.height, mesh.width), _MIN_REACH_CELLS))
    most = np.sqrt(_MAX_PIXELS / (box[2:] - box[:2]).prod())
    cell = float(min(np.clip(mesh.cell_size, *_CELL_PIXELS), most))
    flat, to_view = flat_view(pyramid, mesh, box, shape * cell)
    (x, y), (left, top) = shape * cell, np.maximum(-box[:2] * shape * cell, 0).astype(int)
    board = flat[top : top + int(y * mesh.height), left : left + int(x * mesh.width)]
    # Most of a crossword's cells may be black.
    light = board >= _LIGHT * np.quantile(board[::3, ::3], 0.95)
    blur = float(np.clip(0.28 * _grain(board, light) / _QUIET, 0.5, cell / 28))
    ink = darkness(cv2.GaussianBlur(flat, (0, 0), blur), 0.4 * cell)
    on_board = ink[top : top + len(board) : 3, left : left + board.shape[1] : 3]
    floor = float(np.median(on_board[light[::3, ::3]]))
    return View(ink - floor, floor, cell, to_view)


def _grain(grey: Floats, light: Mask) -> float:
    """The noise's standard deviation as a share of the paper's brightness."""
    sample, kept = grey[::2, ::2].astype(np.float32), light[::2, ::2]
    steps = np.abs(np.diff(sample, axis=1, prepend=sample[:, :1]))
    return float(np.median(steps[kept]) / max(float(np.median(sample[kept])), 1))
