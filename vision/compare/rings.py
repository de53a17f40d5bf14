"""Gathers the pixels that differ into changes, and rings each."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats
from vision.compare.differences import widened

# Lengths are shares of the picture's side. Pixels this near belong to one change.
JOIN, SMALLEST_RING, SMALLEST_LONE_RING = 0.07, 0.05, 0.08
# The widest gap between the parts of one change, and the thickest line.
WIDEST_GAP, THICKEST_LINE = 0.18, 0.02
# The strength of a change's faintest pixels. Those of a single change are also this share of its peak.
FAINT_PART, FAINT_END, END_SHARE = 0.9, 0.55, 0.3
MOST_PLACES = 60


class Ring(NamedTuple):
    middle: Floats
    radius: float
    strength: float


def rings_round(strengths: Floats, *, is_single: bool) -> list[Ring]:
    """Strongest first, down to one that is no change. With `is_single` only one is expected, however wide."""
    side = strengths.size**0.5
    places: list[tuple[Floats, float]] = []
    for points, peak in _places(strengths, is_single):
        for at, (others, strongest) in enumerate(places):
            is_line = peak > END_SHARE * strongest and _are_one_line(points, others, side)
            if is_line or _gap(points, others) < JOIN * side:
                # A faint part does not widen the ring.
                if is_line or peak >= 1:
                    places[at] = np.vstack([others, points]), strongest
                break
        else:
            places.append((points, peak))
    # Among many small pictures, a ring must also show what the changed line belongs to.
    smallest = (SMALLEST_LONE_RING if is_single else SMALLEST_RING) * side
    return [_ring(*place, smallest, side) for place in places]


def _places(strengths: Floats, is_single: bool) -> Iterator[tuple[Floats, float]]:
    """The (x, y) of each place that differs, with its peak."""
    left, side = strengths.copy(), strengths.size**0.5
    for _ in range(MOST_PLACES):
        _, peak, _, (x, y) = cv2.minMaxLoc(left)
        faintest = max(FAINT_END, END_SHARE * peak) if is_single else FAINT_PART
        marked = (left >= max(min(0.7 * peak, faintest), 1e-9)).astype(np.uint8)
        marked[y, x] = 1
        parts = cv2.connectedComponents(widened(marked, (WIDEST_GAP if is_single else JOIN) * side))[1]
        marked *= parts == parts[y, x]
        yield cv2.findNonZero(marked).reshape(-1, 2), peak
        if peak < 0.5:
            return
        left[widened(marked, 2 * SMALLEST_RING * side) > 0] = 0


def _ring(points: Floats, strength: float, smallest: float, side: float) -> Ring:
    middle, radius = cv2.minEnclosingCircle(points)
    return Ring(np.array(middle), max(radius + 0.02 * side, smallest), strength)


def _gap(points: Floats, others: Floats) -> float:
    """Between their hulls, since the ring round a long change is mostly empty."""
    hull, corners = cv2.convexHull(others), cv2.convexHull(points).reshape(-1, 2).tolist()
    return -max(cv2.pointPolygonTest(hull, corner, True) for corner in corners)


def _are_one_line(faint: Floats, strong: Floats, side: float) -> bool:
    """A line that is lengthened, or moved along itself, differs only at its two ends."""
    (width, length), own, other = (
        sorted(cv2.minAreaRect(each)[1]) for each in (np.vstack([faint, strong]), faint, strong)
    )
    is_stroke = any(long > max(2 * short, THICKEST_LINE * side) for short, long in (own, other))
    return is_stroke and width < THICKEST_LINE * side and length - own[1] - other[1] < WIDEST_GAP * side
