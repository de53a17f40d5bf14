"""Finds where versions of one picture differ: from each other if there are two, or else from their median."""

import cv2
import numpy as np

from solver.puzzle.panels import Comparison
from vision.arrays import Floats
from vision.compare.differences import changes, mutual_changes, relit, smoothed, widened
from vision.compare.plane import Spread
from vision.compare.register import BENDY, blurred, nudged, register, textures, unshaded, warped
from vision.compare.rings import rings_round

PAIR_PIXELS, PANEL_PIXELS = 640, 320
# Pixels round each panel, so that a frame that curl has bowed is seen whole, and the frame's own.
MARGIN, FRAME = 16, 5
# The least difference that counts, as a share of the contrast, and how many times the noise it must be.
FAINTEST, ABOVE_NOISE = 0.06, 2
# Versions of one picture correlate at least this well once registered.
MIN_AGREEMENT = 0.5
# Shares of the side: how far in a pair's surroundings may show, and how far a change runs along the edge.
RIM, ALONG_RIM = 0.05, 0.1


def compare_versions(spread: Spread) -> list[Comparison]:
    """Nothing if the panels are not versions of one picture."""
    is_pair = len(spread.outlines) == 2
    views = spread.views(PAIR_PIXELS if is_pair else PANEL_PIXELS, MARGIN)
    edges = [textures(unshaded(view.pixels)) for view in views]
    # The sharpest is the best guide.
    guide = int(np.argmax([cv2.contourArea(outline.astype(np.float32)) for outline in spread.outlines]))
    fits = [_best_fit(own, edges[guide], is_pair=is_pair) for own in edges]
    agreements, sources = zip(*fits, strict=True)
    if not np.quantile(agreements, 0.25, method="lower") > MIN_AGREEMENT:
        return []
    laid = [smoothed(warped(view.pixels, warp)) for view, warp in zip(views, sources, strict=True)]
    inside = [_within(sources[guide], views[guide].margin + FRAME) * _within(each, FRAME) for each in sources]
    if is_pair:
        shared = warped(edges[0][-1], sources[0]) * warped(edges[1][-1], sources[1])
        maps = [_strengths(_without_surroundings(mutual_changes(*laid), inside[1 - guide], shared))]
    else:
        maps = _from_median(laid, inside, guide)
    comparisons = []
    for number, strengths in enumerate(maps):
        for middle, radius, strength in rings_round(strengths, is_single=not is_pair):
            x, y = middle.round().astype(int)
            first = views[number].ring(sources[number][y, x], radius)
            second = views[1].ring(sources[1][y, x], radius) if is_pair else None
            comparisons.append(Comparison(first, second, round(max(strength, 0.01), 3)))
    return comparisons


def _from_median(laid: list[Floats], inside: list[Floats], guide: int) -> list[Floats]:
    side = inside[0].size ** 0.5
    median = np.median([relit(each, laid[guide], round(side / 4)) for each in laid], axis=0)
    maps = [changes(median, each) * own for each, own in zip(laid, inside, strict=True)]
    # What differs in most of the panels is their labels.
    usual = np.median([widened(blurred(each, 1.5), side / 14) for each in maps], axis=0) * (len(maps) > 4)
    return [_strengths(each, 2 * usual) for each in maps]


def _strengths(differences: Floats, allowance: Floats | float = 0) -> Floats:
    """Above 1 for a change. Noise is measured nearby, since fine detail and JPEG make more of it."""
    smooth = blurred(differences, 1.5)
    peaks = np.clip(widened(smooth, 9) * 255 / FAINTEST, 0, 255).astype(np.uint8)
    noise = cv2.medianBlur(peaks, min(round(peaks.size**0.5 / 3), 255) | 1) * np.float32(FAINTEST / 255)
    return np.asarray(smooth / (FAINTEST + np.maximum(ABOVE_NOISE * noise, allowance)))


def _best_fit(own: list[Floats], guide: list[Floats], *, is_pair: bool) -> tuple[float, Floats]:
    """The correlation and the warp. A coarse start follows more curl, but may go astray."""
    starts = (0, min(2, len(own) - 1))[: 1 + is_pair]
    warps = [register(own[start:], guide[start:], BENDY, steps=3 * (own is not guide)) for start in starts]
    scores = [
        float(cv2.matchTemplate(warped(own[-1], w), guide[-1], cv2.TM_CCORR_NORMED)[0, 0]) for w in warps
    ]
    best = warps[int(np.argmax(scores))]
    return max(scores), nudged(own[-1], guide[-1], best) if is_pair and own is not guide else best


def _within(sources: Floats, rim: Floats | int) -> Floats:
    """Which pixels come from inside the panel, and this many pixels clear of its edge."""
    size = np.array(sources.shape[1::-1])
    return np.asarray(((sources > rim) & (sources < size - 1 - rim)).all(axis=2), np.float32)


def _narrowed(mask: Floats, pixels: int) -> Floats:
    return np.asarray(cv2.erode(mask, np.ones((2 * pixels + 1,) * 2, np.uint8)))


def _without_surroundings(differences: Floats, inside: Floats, shared: Floats) -> Floats:
    """An unframed picture's outline may take in a little of its neighbour or of the table.

    That comes in from the edge, and runs along it or stays clear of the edges that both pictures have.
    """
    agreed = cv2.findNonZero((blurred(shared, 4) > MIN_AGREEMENT).astype(np.uint8))
    if agreed is None:
        return np.asarray(differences * inside)
    core = cv2.fillConvexPoly(np.zeros(shared.shape, np.uint8), cv2.convexHull(agreed), (1,))
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(
        (blurred(differences, 1.5) > FAINTEST).astype(np.uint8)
    )
    side = core.size**0.5
    rim = round(RIM * side)
    deep = _narrowed(inside, rim)
    is_long = np.take(boxes[:, 2:4].max(axis=1) > ALONG_RIM * side, parts.astype(int))
    within = (
        np.where(is_long, deep * _narrowed(core, 4), _narrowed(inside, 3) * (deep + widened(core, 2 * rim)))
        > 0
    )
    foreign = np.setdiff1d(np.intersect1d(parts[inside == 0], parts[inside > 0]), np.append(parts[within], 0))
    # Near the edge the fit is at its worst, so a change must be plainer there.
    trust = inside * (1 + deep) / 2
    return np.asarray(differences * trust * (1 - widened(np.isin(parts, foreign).astype(np.uint8), rim)))
