"""Outlines two versions of a picture by the frames that hold their matched points."""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.compare.differences import mutual_changes
from vision.compare.outlines import area_of, holds
from vision.compare.plane import corners_of, to_unit
from vision.compare.register import BENDY, blurred, register, textures, warped
from vision.flat import box_round
from vision.mesh import project

# Frames hold this share of the matches, and place them alike to within this share of their side.
FRAMED_SHARE, MAX_SLIP = 0.95, 0.1
# An outline round both pictures may leave this share of its length blank at each end.
MAX_MARGIN = 0.03
# A change is narrower than this share of a picture, and a line of text is wider.
CAPTION = 0.2
_CHECK_PIXELS, _PLAIN_DIFFERENCE = 300, 0.12

Pair = list[Floats]


def _holds_most(outline: Floats, points: Floats) -> bool:
    return bool(np.mean([holds(outline, point) for point in points]) > FRAMED_SHARE)


def framed_pairs(
    picture: Picture, matched: Floats, copied: Floats, frames: Sequence[Floats]
) -> Iterator[Pair]:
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
        if not pair or _slip(matched, copied, pair) > MAX_SLIP:
            continue
        if first is not second or not _has_caption(picture, matched, pair):
            yield pair


def _along(outline: Floats, step: Floats) -> Floats:
    """Starting with the side that runs most nearly this way."""
    return np.roll(outline, -int(((np.roll(outline, -1, axis=0) - outline) @ step).argmax()), axis=0)


def _slip(matched: Floats, copied: Floats, pair: Pair) -> float:
    """How far the matches are from one place in both, as when a line inside passes for a frame's side."""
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
    return any(strip.any(axis=0).mean() > CAPTION for strip in strips)
