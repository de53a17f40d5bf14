"""Outlines two unframed versions of a picture by the print that they share."""

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.compare.outlines import EDGE_LEVELS, area_of, edge_strength, holds
from vision.compare.plane import corners_of
from vision.flat import box_round
from vision.mesh import project

# Print that no match lies on is sought this share of the picture's side beyond those that do.
REACH = 0.2
_STRIP_PIXELS, _PADDING = 500, 8


def shared_extent(picture: Picture, matched: Floats, onward: Floats) -> Floats:
    """The outline of the first picture. `onward` takes its `matched` points to the second."""
    return _on_paper(picture, _extent(picture, matched, onward), matched, onward)


def _extent(picture: Picture, matched: Floats, onward: Floats) -> Floats:
    """The outline round all the print that the first picture shares with the second."""
    to_flat = _flattening(matched, onward)
    box = box_round(project(to_flat, matched))
    reach = REACH * np.tile(box[2:] - box[:2], 2) * (-1, -1, 1, 1)
    scale = _STRIP_PIXELS / (box + reach).reshape(2, 2).T.dot((-1, 1)).max()
    left, top, right, bottom = (box + reach) * scale
    to_view = np.array([[scale, 0, -left], [0, scale, -top], [0, 0, 1]]) @ to_flat
    first, second = (
        _upright_edges(picture, matrix, (round(right - left), round(bottom - top)))
        for matrix in (to_view, to_view @ np.linalg.inv(onward))
    )
    both = np.ones((7, 7), np.uint8)
    shared = (first & cv2.dilate(second, both)) | (second & cv2.dilate(first, both))
    inner = box_round(project(to_view, matched)).astype(int)
    (left, right), (top, bottom) = (
        _spread(shared.sum(axis=axis), (first | second).sum(axis=axis), inner[axis], inner[axis + 2])
        for axis in (0, 1)
    )
    # The first picture ends where the second begins.
    step = project(to_view @ onward, matched).mean(axis=0) - project(to_view, matched).mean(axis=0)
    excess = max(right - left - step[0], 0)
    right = right - excess * (right - inner[2]) / max(right - inner[2] + inner[0] - left, 1)
    return project(
        np.linalg.inv(to_view), corners_of(np.array([max(left, right - step[0]), top, right, bottom]))
    )


def _on_paper(picture: Picture, outline: Floats, matched: Floats, onward: Floats) -> Floats:
    """With its corners drawn in from the table. The paper is the smallest blank round both pictures."""
    blank = cv2.erode((edge_strength(picture) < EDGE_LEVELS[1]).astype(np.uint8), np.ones((3, 3), np.uint8))
    both = np.vstack([matched, project(onward, matched)])
    rim = cv2.convexHull(both.astype(np.float32)).reshape(-1, 2)
    contours = cv2.findContours(blank, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    hulls = (cv2.convexHull(contour) for contour in contours if len(contour) > 3)
    around = (hull for hull in hulls if all(holds(hull, point) for point in rim))
    if (paper := min(around, key=area_of, default=None)) is None:
        return outline

    def drawn_in(corner: Floats) -> Floats:
        for point in np.linspace(corner, matched[np.linalg.norm(matched - corner, axis=1).argmin()], 20):
            if holds(paper, point) and holds(paper, project(onward, point)):
                break
        return np.asarray(point)

    return np.array(list(map(drawn_in, outline)))


def _upright_edges(picture: Picture, to_view: Floats, size: tuple[int, int]) -> Picture:
    """A line that runs past both pictures, as the paper's edge does, is level in this view."""
    view = cv2.warpPerspective(picture, to_view, size, borderMode=cv2.BORDER_REPLICATE)
    grey = cv2.GaussianBlur(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY), (0, 0), 1.2)
    across, down = (np.abs(cv2.Sobel(grey, cv2.CV_32F, *way)) for way in ((1, 0), (0, 1)))
    return np.asarray((edge_strength(view) > EDGE_LEVELS[1]) & (across > 0.6 * down), np.uint8)


def _flattening(matched: Floats, onward: Floats) -> Floats:
    """To a view in which the step to the copy is the same everywhere, and runs to the right."""
    rim = cv2.convexHull(matched.astype(np.float32)).reshape(-1, 2).astype(float)
    middle = rim.mean(axis=0)
    step = project(onward, middle) - middle
    x, y = step / (step @ step)
    turn = np.array(
        [[x, y, -x * middle[0] - y * middle[1]], [-y, x, y * middle[0] - x * middle[1]], [0, 0, 1]]
    )
    first, second = project(turn, matched), project(turn @ onward, matched)
    # The copy is smaller by as much as it is farther off.
    shrinking = (np.ptp(second[:, 1]) / np.ptp(first[:, 1])) - 1
    flat = np.array([[1, 0, 0], [0, 1, 0], [shrinking / (1 + shrinking), 0, 1]]) @ turn
    if abs(shrinking) < 0.01 and min(abs(step)) < 0.01 * max(abs(step)):
        return np.asarray(turn)
    # Seen askew, the sides lean. The lean that gives the narrowest box sets them upright.
    points, leans = project(flat, rim), np.linspace(-0.4, 0.4, 41)
    widths = np.ptp(points[:, :1] + leans * points[:, 1:], axis=0) + 0.1 * np.ptp(points[:, 1]) * np.abs(
        leans
    )
    return np.asarray(np.array([[1, leans[widths.argmin()], 0], [0, 1, 0], [0, 0, 1]]) @ flat)


def _spread(shared: Floats, printed: Floats, start: int, end: int) -> tuple[int, int]:
    """Outwards from the matches, to the last line with print that is mostly in both pictures."""
    is_shared, is_foreign = (shared > 4) & (shared > 0.6 * printed), (printed > 12) & (shared < 0.4 * printed)

    def last(lines: range, otherwise: int) -> int:
        stop = next((at for at, line in enumerate(lines) if is_foreign[line]), len(lines))
        return next((line for line in reversed(lines[:stop]) if is_shared[line]), otherwise)

    return last(range(start, -1, -1), start) - _PADDING, last(range(end, len(shared)), end) + _PADDING
