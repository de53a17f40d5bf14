"""The print round a board, seen square on, and which board a list there belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask, Picture
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

# Lengths are in cells.
BORDER = 0.1
# Dark areas wider than this are shadow or table.
WIDEST_PRINT = 1.5
# Show-through and noise stay below this share of the darkness of the board's own print.
FAINTEST_SHARE = 0.27
# A list between two boards more often follows its board than leads it.
LEADING_COST = 0.8
# Towards the horizon a flat view means nothing.
_MIN_DEPTH = 0.25
_MAX_PIXELS = 2_500_000


@dataclass(frozen=True, eq=False)
class Surroundings:
    ink: Floats
    """Darkness against the paper, from 0 to 1; 0 on the boards and beyond the picture."""
    cell: int
    """Pixels to a cell."""
    reach: int
    boards: Floats
    """The left, top, right and bottom of this board and then of the others. All boxes are in pixels."""
    faintest: float
    seen: Mask
    """What lies in the picture."""

    def printed(self, share: float, within: float) -> Picture:
        """1 where the ink has this share of the darkest within so many cells."""
        side = int(2 * within * self.cell) | 1
        darkest = cv2.dilate(self.ink, np.ones((side, side), np.uint8))
        return np.asarray((self.ink > share * darkest) & (darkest > self.faintest)).astype(np.uint8)

    def is_cut(self, box: Floats, clearance: float) -> bool:
        """Whether the picture or the view ends within so many cells of a box."""
        left, top, right, bottom = (box + np.array([-1, -1, 1, 1]) * clearance * self.cell).astype(int)
        inside = min(left, top) >= 0 and bottom <= self.seen.shape[0] and right <= self.seen.shape[1]
        return not (inside and self.seen[top:bottom, left:right].all())

    def own(self, lists: Sequence[Floats], furthest: float, leading_cost: float = LEADING_COST) -> int | None:
        """Which of these boxes is this board's list, if each board has one at most, so many cells off."""
        if not lists:
            return None
        boxes = np.array(lists)
        apart = np.hypot(*gaps(self.boards, boxes)) / self.cell
        middles = (boxes[:, :2] + boxes[:, 2:]) / 2
        cost = apart + leading_cost * (middles[None] < self.boards[:, None, :2]).any(axis=-1)
        # Squares, so that no board gives up the list at its side to find a far one for its neighbour.
        cost = np.where(apart < furthest, cost, np.inf) ** 2
        without = np.full((len(cost), len(cost)), (furthest + leading_cost) ** 2)
        chosen = int(scipy.optimize.linear_sum_assignment(np.hstack([cost, without]))[1][0])
        return chosen if chosen < len(boxes) else None


def look_round(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], reach: int, cell: int) -> Surroundings:
    height, width = mesh.height + 2 * reach, mesh.width + 2 * reach
    cell = min(cell, int((_MAX_PIXELS / (height * width)) ** 0.5))
    places = corner_lattice(height, width) - reach
    depth = places @ mesh.homography[2, :2] + mesh.homography[2, 2]
    ahead = depth / depth[reach, reach] > _MIN_DEPTH
    corners = mesh.to_pixels(np.where(ahead[..., None], places, 0)[..., ::-1])
    flat = pyramid.flatten(Mesh(corners), cell)
    inside = np.minimum(corners, (pyramid.width, pyramid.height) - corners).min(axis=-1)
    inside = np.where(ahead, inside, -1e6).astype(np.float32)
    stretch = np.array([[cell, 0, -0.5], [0, cell, -0.5]], float)
    seen = cv2.warpAffine(inside, stretch, flat.shape[::-1], borderMode=cv2.BORDER_REPLICATE) > 0

    ink = _ink(flat, cell)
    own = np.array([0, 0, mesh.width, mesh.height]) * cell + reach * cell
    darkness = float(np.quantile(ink[own[1] - 2 : own[3] + 2, own[0] - 2 : own[2] + 2], 0.995))
    back = np.linalg.pinv(mesh.homography)
    outlines = [own[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)]
    outlines += [(project(back, other.outline) + reach + 0.5) * cell for other in others]
    for outline in outlines:
        points = [np.clip(outline - 0.5, -1e4, 1e4).round().astype(np.int32)]
        cv2.fillPoly(ink, points, (0,))
        cv2.polylines(ink, points, True, (0,), round(2 * BORDER * cell))
    boards = np.array(list(map(box_round, outlines)), float)
    return Surroundings(ink * seen, cell, reach, boards, max(FAINTEST_SHARE * darkness, 0.06), seen)


def _ink(flat: Picture, cell: int) -> Floats:
    small = cv2.blur(cv2.resize(flat, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), (2, 2))
    side = int(WIDEST_PRINT * cell / 4) | 1
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8)), (3, 3))
    paper = cv2.resize(np.maximum(paper, 1).astype(np.float32), flat.shape[::-1])
    return np.asarray(np.maximum(1 - cv2.GaussianBlur(flat, (3, 3), 0.5) / paper, 0))


def reading_order(boxes: Floats) -> list[list[int]]:
    """Rows of boxes. Each box is matched with near ones only, since rows bend on curled paper."""
    middles, heights = (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 3] - boxes[:, 1]
    level = np.abs(middles[:, None] - middles) < 0.45 * heights
    rows = groups(level & (gaps(boxes, boxes)[0] < 3 * heights))
    return sorted((sorted(row, key=lambda i: boxes[i, 0]) for row in rows), key=lambda row: middles[row[0]])
