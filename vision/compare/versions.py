"""Finds where versions of one picture differ: from each other if there are two, or else from their median."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from solver.puzzle.panels import Comparison
from vision.arrays import Floats
from vision.compare.differences import difference, largest_channel, refocused, relit, widened
from vision.compare.plane import Spread
from vision.compare.register import BENDY, blurred, register, textures, unshaded, warped

PAIR_PIXELS, PANEL_PIXELS = 640, 320
# The least difference that counts, as a share of the contrast, and how many times the noise it must be.
FAINTEST, ABOVE_NOISE = 0.065, 4
# The parts of one change lie within this share of the picture's side of each other, and are this strong.
# Where each picture has only one change, it may be wide and its ends faint.
PAIR_PARTS, PANEL_PARTS = (0.07, 0.9), (0.18, 0.55)
SMALLEST_RING = 0.05
# Versions of one picture correlate at least this well once registered.
MIN_AGREEMENT = 0.5
MOST_PLACES = 60
# What comes in from the edge by less than this share of the side is no part of the picture.
RIM, FRAME = 0.05, 0.017
SLIP = 0.6

Ring = tuple[Floats, float, float]
"""The middle and radius of a place that differs, and how strongly it does."""


def compare_versions(spread: Spread) -> list[Comparison]:
    """Nothing if the panels are not versions of one picture."""
    count = len(spread.outlines)
    views = spread.views(PAIR_PIXELS if count == 2 else PANEL_PIXELS)
    edges = [textures(unshaded(view.pixels)) for view in views]
    # The sharpest is the best guide.
    guide = int(np.argmax([cv2.contourArea(outline.astype(np.float32)) for outline in spread.outlines]))
    fits = [_best_fit(own, edges[guide], tries=2 if count == 2 else 1) for own in edges]
    agreements, sources = zip(*fits, strict=True)
    if not np.quantile(agreements, 0.25, method="lower") > MIN_AGREEMENT:
        return []
    side = float(np.sqrt(edges[0][-1].size))
    laid = [blurred(warped(view.pixels, warp), 0.9) for view, warp in zip(views, sources, strict=True)]
    window = round(side / 4)
    if count == 2:
        inside = np.prod([_within(each, 2 + FRAME * max(each.shape)) for each in sources], axis=0)
        shared = warped(edges[0][-1], sources[0]) * warped(edges[1][-1], sources[1])
        maps = [_without_surroundings(_unlike(laid[guide], laid[1 - guide], window), inside, shared)]
    else:
        median = np.median([relit(each, laid[guide], window) for each in laid], axis=0)
        # The frames are compared too, since a change may reach them.
        maps = [
            _unlike(median, each, window) * _within(warp, 1) for each, warp in zip(laid, sources, strict=True)
        ]
    # In a shadow, every difference is fainter.
    light = cv2.blur(widened(largest_channel(laid[guide]), window / 2), (window // 2, window // 2))
    maps = [blurred(each, 1.5) / np.maximum(light / (light.max() + 1e-6), 0.5) for each in maps]
    # What differs in most of the panels is their labels.
    usual = np.median([widened(each, side / 14) for each in maps], axis=0) if count > 4 else 0
    comparisons = []
    for number, own in enumerate(maps):
        noise = float(np.quantile(own[::2, ::2], 0.85))
        places = _places(
            own / (FAINTEST + ABOVE_NOISE * noise + 3 * usual),
            side,
            *(PAIR_PARTS if count == 2 else PANEL_PARTS),
        )
        for middle, radius, strength in _merged(places):
            x, y = middle.round().astype(int)
            first = views[number].ring(sources[number][y, x], radius)
            second = views[1].ring(sources[1][y, x], radius) if count == 2 else None
            comparisons.append(Comparison(first, second, round(max(strength, 0.01), 3)))
    return comparisons


def _unlike(guide: Floats, other: Floats, window: int) -> Floats:
    lit = relit(other, guide, window)
    return difference(lit, refocused(guide, lit), SLIP)


def _best_fit(own: list[Floats], guide: list[Floats], tries: int) -> tuple[float, Floats]:
    """The correlation and the warp. A coarse start follows more curl, but may go astray."""
    starts = (0, min(2, len(own) - 1))[:tries]
    warps = [register(own[start:], guide[start:], BENDY, steps=3 * (own is not guide)) for start in starts]
    scores = [
        float(cv2.matchTemplate(warped(own[-1], w), guide[-1], cv2.TM_CCORR_NORMED)[0, 0]) for w in warps
    ]
    return max(scores), warps[int(np.argmax(scores))]


def _within(sources: Floats, rim: float) -> Floats:
    """Which pixels come from inside the panel, and this many pixels clear of its edge."""
    size = np.array(sources.shape[1::-1])
    return np.asarray(((sources > rim) & (sources < size - 1 - rim)).all(axis=2), np.float32)


def _without_surroundings(differences: Floats, inside: Floats, shared: Floats) -> Floats:
    """An unframed picture's outline may take in a little of its neighbour or of the table.

    That comes in from the edge, and stays near it or clear of the edges that both pictures have.
    """
    agreed = cv2.findNonZero((blurred(shared, 4) > MIN_AGREEMENT).astype(np.uint8))
    if agreed is None:
        return np.asarray(differences * inside)
    core = cv2.fillConvexPoly(np.zeros(shared.shape, np.uint8), cv2.convexHull(agreed), (1,))
    parts = cv2.connectedComponents((blurred(differences, 1.5) > FAINTEST).astype(np.uint8))[1]
    rim = round(RIM * core.size**0.5)
    within = (
        cv2.erode(core, np.ones((9, 9), np.uint8))
        & np.pad(np.ones(np.subtract(core.shape, 2 * rim), np.uint8), rim)
    ) > 0
    foreign = np.setdiff1d(np.intersect1d(parts[inside == 0], parts[inside > 0]), np.append(parts[within], 0))
    return np.asarray(differences * inside * (1 - widened(np.isin(parts, foreign).astype(np.uint8), rim)))


def _places(strengths: Floats, side: float, join: float, faintest: float) -> Iterator[Ring]:
    """Each place that differs, strongest first, and the next, down to half as much."""
    left = strengths.copy()
    for _ in range(MOST_PLACES):
        _, peak, _, (x, y) = cv2.minMaxLoc(left)
        marked = (left >= max(min(0.7 * peak, faintest), 1e-9)).astype(np.uint8)
        marked[y, x] = 1
        parts = cv2.connectedComponents(widened(marked, join * side))[1]
        own = parts == parts[y, x]
        middle, radius = cv2.minEnclosingCircle(cv2.findNonZero(marked * own))
        yield np.array(middle), max(radius + 0.02 * side, SMALLEST_RING * side), peak
        if peak < 0.5:
            return
        left[widened(marked * own, 2 * SMALLEST_RING * side) > 0] = 0


def _merged(rings: Iterable[Ring]) -> list[Ring]:
    """Rings that overlap are round parts of one change. A faint part does not widen the ring."""
    kept: list[Ring] = []
    for middle, radius, strength in rings:
        for at, (other, reach, peak) in enumerate(kept):
            if (apart := float(np.linalg.norm(middle - other))) < radius + reach:
                if strength >= 1 and (growth := (apart + radius - reach) / 2) > 0:
                    kept[at] = (
                        other + (middle - other) * min(growth / (apart + 1e-6), 1),
                        reach + growth,
                        peak,
                    )
                break
        else:
            kept.append((middle, radius, strength))
    return kept
