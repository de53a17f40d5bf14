"""The page round a board, seen square on, as darkness against the paper."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask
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
        outline = project(self.from_picture, mesh.outline)
        return np.concatenate([outline.min(axis=0), outline.max(axis=0)])


def view_round(pyramid: Pyramid, mesh: Mesh) -> View:
    down, across = (np.median(np.linalg.norm(np.diff(mesh.corners, axis=a), axis=-1)) for a in (0, 1))
    shape = np.array([across, down]) / mesh.cell_size
    low, high = _visible(pyramid, mesh)
    cell = min(
        float(np.clip(mesh.cell_size, *_CELL_PIXELS)), float(np.sqrt(_MAX_PIXELS / (high - low).prod()))
    )
    level = int(np.clip(np.log2(1.3 * mesh.cell_size / cell), 0, len(pyramid.levels) - 1))
    x, y = shape * cell
    from_board = np.array([[x, 0, -x * low[0]], [0, y, -y * low[1]], [0, 0, 1]])
    flat = cv2.warpPerspective(
        pyramid.levels[level],
        from_board @ np.linalg.inv(mesh.scaled(0.5**level).homography),
        np.ceil((high - low) * shape * cell).astype(int).tolist(),
        flags=cv2.INTER_CUBIC,
        borderMode=cv2.BORDER_REPLICATE,
    )
    to_view = from_board @ np.linalg.inv(mesh.homography)
    left, top = np.maximum(project(from_board, np.zeros(2)), 0).astype(int)
    board = flat[top : top + int(y * mesh.height), left : left + int(x * mesh.width)]
    # Most of a crossword's cells may be black.
    light = board >= _LIGHT * np.quantile(board[::3, ::3], 0.95)
    blur = float(np.clip(0.28 * _grain(board, light) / _QUIET, 0.5, cell / 28))
    smooth = cv2.GaussianBlur(flat, (0, 0), blur)
    window = (int(cell * 0.4) | 1,) * 2
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones(window, np.uint8))
    ink = 1 - smooth / np.maximum(paper, 1).astype(np.float32)
    on_board = ink[top : top + len(board) : 3, left : left + board.shape[1] : 3]
    floor = float(np.median(on_board[light[::3, ::3]]))
    return View(ink - floor, floor, cell, to_view)


def _visible(pyramid: Pyramid, mesh: Mesh) -> tuple[Floats, Floats]:
    """The least and greatest (column, row) within reach that the picture shows."""
    reach = max(REACH * max(mesh.height, mesh.width), _MIN_REACH_CELLS)
    lines = (np.arange(-reach, side + reach, 0.5) for side in (mesh.width, mesh.height))
    places = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
    places = places[places @ mesh.homography[2, :2] + mesh.homography[2, 2] > 0.1]
    shown = np.vstack([places[pyramid.holds(project(mesh.homography, places))], (0, 0)])
    return shown.min(axis=0) - 1, shown.max(axis=0) + 1


def _grain(grey: Floats, light: Mask) -> float:
    """The noise's standard deviation as a share of the paper's brightness."""
    sample, kept = grey[::2, ::2].astype(np.float32), light[::2, ::2]
    steps = np.abs(np.diff(sample, axis=1, prepend=sample[:, :1]))
    return float(np.median(steps[kept]) / max(float(np.median(sample[kept])), 1))
