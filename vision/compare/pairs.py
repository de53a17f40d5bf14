"""Finds a picture that is printed twice, with no help from frames, by matching the page with itself."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.compare.differences import mutual_changes
from vision.compare.outlines import EDGE_LEVELS, area_of, edge_strength, holds, shrunk
from vision.compare.plane import corners_of, to_unit
from vision.compare.register import BENDY, blurred, register, textures, warped
from vision.flat import box_round
from vision.mesh import project

WORKING_SIDE, MOST_FEATURES = 1000, 3000
FEWEST_MATCHES, NEIGHBOURS = 25, 6
# Shares of the page's side: the least step from a picture to its copy, and how far curl moves a match.
MIN_STEP, CURL = 0.15, 0.012
# Print that no match lies on is sought this share of the picture's side beyond those that do.
REACH = 0.2
# Frames hold this share of the matches, and place them alike to within this share of their side.
FRAMED_SHARE, MAX_SLIP = 0.95, 0.1
# An outline round both pictures may leave this share of its length blank at each end.
MAX_MARGIN = 0.03
# A change is narrower than this share of a picture, and a line of text is wider.
CAPTION = 0.2
_STRIP_PIXELS, _CHECK_PIXELS, _PLAIN_DIFFERENCE = 500, 300, 0.12
_PADDING = 8

Pair = list[Floats]


def find_pair(picture: Picture, frames: Sequence[Floats]) -> list[Floats]:
    """The two outlines, or none. `frames` are exact, and so are taken if they hold what is repeated."""
    small, factor = shrunk(picture, WORKING_SIDE)
    first, second = _matches(cv2.createCLAHE(2, (4, 4)).apply(small.mean(axis=2).astype(np.uint8)))
    if len(first) < FEWEST_MATCHES:
        return []
    onward, inliers = cv2.findHomography(first, second, cv2.RANSAC, CURL * max(small.shape))
    if onward is None or inliers.sum() < FEWEST_MATCHES:
        return []
    # The flat fit misses the matches where the paper curls most.
    near = np.linalg.norm(project(onward, first) - second, axis=1) < 2 * CURL * max(small.shape)
    # The paper's edge and the table's grain match themselves too, but only here and there.
    spacing = np.sort(np.linalg.norm(first[near, None] - first[near], axis=2), axis=1)[:, NEIGHBOURS]
    near[near] = spacing < 3 * np.quantile(spacing, 0.75)
    onward = cv2.findHomography(first[near], second[near])[0]
    matched, whole = first[near], corners_of(np.array([0, 0, *small.shape[1::-1]])) - 0.5
    frames = [(frame + 0.5) / factor - 0.5 for frame in frames]
    if not (
        pair := next(
            chain(*(_framed(small, matched, second[near], each) for each in (frames, [whole]))), None
        )
    ):
        outline = _on_paper(small, _extent(small, matched, onward), matched, onward)
        pair = [outline, project(onward, outline)]
    is_sound = all(cv2.isContourConvex(each.astype(np.float32)) and area_of(each) > 2500 for each in pair)
    return [(each + 0.5) * factor - 0.5 for each in pair] if is_sound else []


def _holds_most(outline: Floats, points: Floats) -> bool:
    return bool(np.mean([holds(outline, point) for point in points]) > FRAMED_SHARE)


def _framed(picture: Picture, matched: Floats, copied: Floats, frames: Sequence[Floats]) -> Iterator[Pair]:
    """By a frame round each picture, or by one round both. The largest come first."""
    firsts, seconds = (
        [frame for frame in frames if holds(frame, points.mean(axis=0)) and _holds_most(frame, points)]
        for points in (matched, copied)
    )
    step = (copied - matched).mean(axis=0)
    ways = sorted(
        product(firsts, seconds), key=lambda way: -sum(map(area_of, way)) / (1 + (way[0] is way[1]))
    )
    for first, second in ways:
        pair = (
            _halves(matched, copied, first)
            if first is second
            else [_along(first, step), _along(second, step)]
        )
        if pair and _slip(matched, copied, pair) < MAX_SLIP:
            if first is not second or not _has_caption(picture, matched, pair):
                yield pair


def _along(outline: Floats, step: Floats) -> Floats:
    """Starting with the side that runs most nearly this way."""
    return np.roll(outline, -int(((np.roll(outline, -1, axis=0) - outline) @ step).argmax()), axis=0)


def _slip(matched: Floats, copied: Floats, pair: Pair) -> float:
    """How far the matches are from the same place in both, as when a line inside passes for a frame's side."""
    slips = project(to_unit(pair[0]), matched) - project(to_unit(pair[1]), copied)
    return float(np.quantile(np.abs(slips).max(axis=1), 0.75))


def _halves(matched: Floats, copied: Floats, both: Floats) -> Pair | None:
    """The two pictures, if they fill this outline from end to end."""
    to_both = to_unit(_along(both, (copied - matched).mean(axis=0)))
    first, second = project(to_both, matched), project(to_both, copied)

    def step_near(points: Floats, corner: Floats) -> Floats:
        """Curl makes the step differ from corner to corner."""
        nearest = np.argsort(np.linalg.norm(points - corner, axis=1))[: len(points) // 8]
        return np.asarray(np.median((second - first)[nearest], axis=0))

    # A margin at each end makes the step less than half.
    margin = max(0.5 - float(np.median((second - first)[:, 0])), 0)
    top_left, top_right, bottom_right, bottom_left = corners_of(np.array([margin, 0, 1 - margin, 1]))
    ends = [corner - step_near(second, corner) for corner in (top_right, bottom_right)]
    starts = [corner + step_near(first, corner) for corner in (top_left, bottom_left)]
    halves = [top_left, *ends, bottom_left], [starts[0], top_right, bottom_right, starts[1]]
    pair = [project(np.linalg.inv(to_both), np.array(half)) for half in halves]
    is_level = np.abs(np.median((second - first)[:, 1])) < MAX_SLIP
    return pair if margin < MAX_MARGIN and is_level and _holds_most(pair[0], matched) else None


def _has_caption(picture: Picture, matched: Floats, pair: Pair) -> bool:
    """Whether the two differ along a wide strip beyond the matches, as they do if they take in a title."""
    side, rim = _CHECK_PIXELS, _CHECK_PIXELS // 30
    to_views = [np.diag([side, side, 1]) @ to_unit(each) for each in pair]
    smooth = blurred(picture.astype(np.float32) / 255, 1.0)
    first, second = (
        cv2.warpPerspective(smooth, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)
        for matrix in to_views
    )
    laid = warped(second, register(textures(second), textures(first), BENDY))
    differs = mutual_changes(first, laid) > _PLAIN_DIFFERENCE
    left, top, right, bottom = box_round(project(to_views[0], matched)).clip(rim, side - rim).astype(int)
    rows, columns = differs[:, rim:-rim], differs[rim:-rim].T
    strips = rows[rim:top], rows[bottom:-rim], columns[rim:left], columns[right:-rim]
    return max(strip.any(axis=0).mean() for strip in strips) > CAPTION


def _matches(grey: Picture) -> tuple[Floats, Floats]:
    """Like features that stand the same way up, and lie apart in the commonest direction."""
    features, looks = cv2.SIFT.create(MOST_FEATURES, contrastThreshold=0.02).detectAndCompute(grey, None)
    if len(features) < 2 * FEWEST_MATCHES:
        return np.empty((0, 2)), np.empty((0, 2))
    points = np.array([complex(*each.pt) for each in features], np.complex64)
    turns = np.radians([each.angle for each in features]).astype(np.float32)
    looks = np.sqrt(looks / np.maximum(looks.sum(axis=1, keepdims=True), 1))
    likeness = looks @ looks.T
    likeness[np.abs(points[:, None] - points) < MIN_STEP * max(grey.shape)] = 0
    likeness[np.cos(turns[:, None] - turns) < 0.85] = 0
    best = likeness.argmax(axis=1)
    own = np.flatnonzero((best[best] == np.arange(len(best))) & (likeness.max(axis=1) > 0.9))
    steps = points[best[own]] - points[own]
    agree = np.abs(steps[:, None] - steps) < 0.25 * np.abs(steps)
    own = own[agree[:, agree.sum(axis=0).argmax()]] if len(own) else own
    first, second = (np.c_[each.real, each.imag].astype(float) for each in (points[own], points[best[own]]))
    return first, second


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
