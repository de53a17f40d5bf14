"""Finds pairs of numbers round a board: drawn as tiles of two halves, or listed as text."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Floats
from vision.flat import box_round, gaps
from vision.network.outputs import CELL_PIXELS, CROP_PIXELS
from vision.read.banks.characters import find_characters, has_dash, lone_characters, read_characters
from vision.read.banks.surroundings import Surroundings, reading_order

# A tile's short side, in cells, and its long side in short sides.
MIN_SIDE, MAX_SIDE = 0.3, 1.4
MIN_ASPECT, MAX_ASPECT = 1.4, 2.8
# Thin frames need the low shares to close, and tiles that stand close need the high ones to part.
INK_SHARES = (0.3, 0.45, 0.18, 0.6)
# The share of a half, from each side, that its frame and the divider may take.
FRAME = 0.13
DIGITS = 10


@dataclass(frozen=True, eq=False)
class Tile:
    box: Floats
    chances: Floats
    """Of each digit in each half; shape (2, 10). They lack of 1 the chance that the half shows no digit."""


def drawn_tiles(view: Surroundings) -> list[Tile]:
    quads: list[Floats] = []
    for share in INK_SHARES:
        contours, tree = cv2.findContours(view.printed(share, 0.25), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for contour in (contour for index, contour in enumerate(contours) if tree[0, index, 3] < 0):
            quad = _quad(contour, view.cell)
            if quad is not None and all(
                cv2.pointPolygonTest(kept, quad.mean(axis=0).tolist(), False) < 0 for kept in quads
            ):
                quads.append(quad)
    rim = (CROP_PIXELS - CELL_PIXELS) // 2
    halves = [np.pad(half, rim) for quad in quads for half in _halves(view.ink, quad)]
    chances = lone_characters(halves)[:, :DIGITS].reshape(-1, 2, DIGITS)
    return [Tile(box_round(quad), pair) for quad, pair in zip(quads, chances, strict=True)]


def _quad(contour: Floats, cell: int) -> Floats | None:
    """The corners, clockwise from the top left, of the parallelogram that a tile's outline fills."""
    short, long = sorted(cv2.boundingRect(contour)[2:])
    if not (MIN_SIDE * cell < short < 1.3 * MAX_SIDE * cell and 1.2 < long / short < MAX_ASPECT):
        return None
    hull = cv2.convexHull(contour)
    moments = cv2.moments(hull)
    area = moments["m00"]
    if area < 0.55 * short * long or cv2.contourArea(contour) < 0.88 * area:
        return None
    points = hull[:, 0].astype(float) - np.array([moments["m10"], moments["m01"]]) / area
    slants = np.linspace(-0.3, 0.3, 25)
    sides, limits = [], []
    for axis in (0, 1):
        spans = points[:, axis] - slants[:, None] * points[:, 1 - axis]
        best = int((np.ptp(spans, axis=1) + np.abs(slants)).argmin())
        sides.append(np.roll([1, -slants[best]], axis))
        limits.append((spans[best].min(), spans[best].max()))
    (left, right), (top, bottom) = limits
    short, long = sorted((right - left, bottom - top))
    if not MIN_ASPECT < long / short < MAX_ASPECT or area < 0.87 * short * long:
        return None
    corners = np.linalg.solve(
        np.array(sides), np.array([[left, right, right, left], [top, top, bottom, bottom]])
    )
    return np.asarray(corners.T + hull[0, 0] - points[0], np.float32)


def _halves(ink: Floats, quad: Floats) -> list[Floats]:
    side = CELL_PIXELS
    lying = np.ptp(quad[:, 0]) > np.ptp(quad[:, 1])
    width, height = (2 * side, side) if lying else (side, 2 * side)
    flat = np.array([(0, 0), (width, 0), (width, height)], np.float32) - 0.5
    tile = cv2.warpAffine(ink, cv2.getAffineTransform(quad[:3], flat), (width, height), flags=cv2.INTER_CUBIC)
    inset = round(FRAME * side)
    halves = np.split(tile, 2, axis=int(lying))
    insides = np.array([half[inset:-inset, inset:-inset] for half in halves])
    low, middle, high = np.quantile(insides, (0.02, 0.5, 0.98))
    if middle - low > 1.3 * (high - middle):
        # Light numbers on a dark tile, which ends where paper begins.
        halves = [np.pad(np.maximum(middle - inside, 0), inset) for inside in insides]
        return [half / max(middle - low, 1e-3) for half in halves]
    return [(half - low) / max(high - low, 1e-3) * 0.8 for half in halves]


def listed_tiles(view: Surroundings) -> list[Tile]:
    """Digits that stand two by two, with a dash or less space between them than round them."""
    boxes = find_characters(view)
    if not len(boxes):
        return []
    pairs = []
    for row in reading_order(boxes):
        tallest = np.median(boxes[row, 3] - boxes[row, 1])
        line = [boxes[i] for i in row if 0.75 < (boxes[i, 3] - boxes[i, 1]) / tallest < 1.25]
        steps = [(after[0] + after[2] - before[0] - before[2]) / 2 for before, after in pairwise(line)]
        dashes = [has_dash(view.ink, before, after) for before, after in pairwise(line)]
        steps = [np.inf, *(0 if dash else step for step, dash in zip(steps, dashes, strict=True)), np.inf]
        for index, (before, after) in enumerate(pairwise(line)):
            close = gaps(before[None], after[None])[0].item() < 2 * tallest
            if close and steps[index + 1] < 0.9 * min(steps[index], steps[index + 2]):
                pairs.append(np.array([before, after]))
    chances = read_characters(view.ink, [box for pair in pairs for box in pair])[:, :DIGITS]
    return [
        Tile(box_round(pair), two) for pair, two in zip(pairs, chances.reshape(-1, 2, DIGITS), strict=True)
    ]
