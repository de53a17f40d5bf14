"""Finds which nodes of a sketch are joined. Lines may cross, and curled paper bends them."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Floats
from vision.find.graphs.nodes import DIAMETER, Sketch, inked, sampled

Pair = tuple[int, int]

# A line is followed in this many steps. At each it may move one place aside, which is this share of a step.
_STEPS, _SLOPE, _PLACES_ASIDE = 96, 0.2, 30
# In pixels: a node's own line reaches this far beyond its middle, and a link this far from its course.
_RIM, _FRINGE = 5, 7
# Of the darkness of the print: more is no better for following a line, and less is no line.
_DARK_ENOUGH, _FAINTEST = 0.5, 0.1
# The faintest part of a link has this share of the darkness of the usual link, give or take the second.
_EVEN_ODDS, _SPREAD = 0.33, 0.035
# A course with less of its ink to itself is made of pieces of other links.
_OWN_SHARE = 0.12
_BATCH = 200


@dataclass(frozen=True)
class Traced:
    chances: dict[Pair, float]
    """That two nodes are joined, for the pairs that may be."""
    strays: list[set[int]]
    """For each line that leaves a node but is no link, the nodes that it touches."""


def find_links(sketch: Sketch) -> Traced:
    rims, ink = sketch.owners(_RIM), inked(sketch, 0.3)
    ends = [*enumerate(sketch.circles), *_ports(sketch, rims, ink)]
    # A line between two boxes passes through a circle.
    pairs = [(a, b) for a, b in combinations(ends, 2) if a[0] < len(sketch.circles)]
    pairs = [(a, b) for a, b in pairs if not len(sketch.boxes) or b[0] >= len(sketch.circles)]
    if not pairs:
        return Traced({}, [])
    nodes = np.array([(a[0], b[0]) for a, b in pairs])
    points = np.array([(a[1], b[1]) for a, b in pairs]) @ (1, 1j)
    insides = sketch.owners(-2)
    batches = [
        _followed(sketch, nodes[start : start + _BATCH], points[start : start + _BATCH], rims, insides)
        for start in range(0, len(pairs), _BATCH)
    ]
    courses, faintest, usual = (np.concatenate(part) for part in zip(*batches, strict=True))
    whole = np.flatnonzero(faintest > _FAINTEST)
    shares = faintest / (np.median(usual[whole]) if len(whole) else 1)
    odds = 1 / (1 + np.exp(np.clip((_EVEN_ODDS - shares) / _SPREAD, -30, 30)))
    chances: dict[Pair, float] = {}
    covered = np.zeros(ink.shape, np.uint8)
    for index in _distinct(whole[odds[whole] > 0.01], courses, rims, odds):
        pair = int(nodes[index, 0]), int(nodes[index, 1])
        chances[pair] = max(chances.get(pair, 0), float(odds[index]))
        _draw(covered, courses[index], _FRINGE)
    strays = _strays(ink & ~covered & (rims < 0), ink & (rims < 0), sketch.owners(_RIM + 2))
    # A line that turns a corner is a link too, if it meets no other.
    bent = {
        (min(touched), max(touched)): 1.0 for touched, is_alone in strays if is_alone and len(touched) == 2
    }
    return Traced(
        chances | bent, [touched for touched, is_alone in strays if not is_alone or len(touched) != 2]
    )


def _ports(sketch: Sketch, rims: Floats, ink: Floats) -> list[tuple[int, Floats]]:
    """Where lines leave the boxes."""
    around = sketch.owners(_RIM + 3)
    leaving = ink & (around >= len(sketch.circles)) & (rims < 0)
    _, _, _, middles = cv2.connectedComponentsWithStats(leaving.astype(np.uint8))
    owners = [int(around[round(y), round(x)]) for x, y in middles[1:].tolist()]
    return [port for port in zip(owners, middles[1:], strict=True) if port[0] >= len(sketch.circles)]


def _followed(
    sketch: Sketch, nodes: Floats, ends: Floats, rims: Floats, insides: Floats
) -> tuple[Floats, Floats, Floats]:
    """The darkest smooth course between each two ends, with its faintest and its usual darkness."""
    aside = np.arange(-_PLACES_ASIDE, _PLACES_ASIDE + 1) * _SLOPE / _STEPS
    strip = np.linspace(0, 1, _STEPS)[:, None] + 1j * aside
    start, way = ends[:, 0, None, None], (ends[:, 1] - ends[:, 0])[:, None, None]
    points = start + way * strip
    middles = ends.mean(axis=1)
    dark = sampled(sketch.ink, points) / sketch.strength(np.c_[middles.real, middles.imag])[:, None, None]
    y = points.imag.round().astype(int).clip(0, rims.shape[0] - 1)
    x = points.real.round().astype(int).clip(0, rims.shape[1] - 1)
    is_end = (rims[y, x] == nodes[:, 0, None, None]) | (rims[y, x] == nodes[:, 1, None, None])
    dark = np.where(is_end, 1, np.where(insides[y, x] >= 0, -1, dark))
    gains = np.minimum(dark, _DARK_ENOUGH) + 0.1 * np.minimum(dark, 1) - 0.2 * np.abs(aside)
    gains[:, [0, -1]] -= 100 * (np.abs(way) * np.abs(aside) > 0.2 * DIAMETER)
    for step in range(1, _STEPS):
        gains[:, step] += cv2.dilate(np.ascontiguousarray(gains[:, step - 1]), np.ones((1, 3), np.uint8))
    each, places = np.arange(len(ends)), [gains[:, -1].argmax(axis=1)]
    for step in range(_STEPS - 2, -1, -1):
        near = (places[-1][:, None] + np.array([0, -1, 1])).clip(0, len(aside) - 1)
        places.append(near[each, gains[each[:, None], step, near].argmax(axis=1)])
    along = each[:, None], np.arange(_STEPS), np.array(places[::-1]).T
    return points[along], cv2.blur(dark[along], (3, 1)).min(axis=1), np.median(dark[along], axis=1)


def _draw(picture: Floats, course: Floats, reach: int) -> None:
    corners = np.c_[course.real, course.imag].round().astype(np.int32)
    cv2.polylines(picture, [corners], False, (1,), 2 * reach + 1)


def _distinct(found: Floats, courses: Floats, rims: Floats, odds: Floats) -> list[int]:
    """The straightest first. Where two lines cross at a small angle, a course may change over."""

    def bend(index: int) -> tuple[bool, float]:
        course = courses[index]
        return bool(odds[index] < 0.5), float(
            np.abs(((course - course[0]) / (course[-1] - course[0])).imag).max()
        )

    kept, taken = [], np.zeros(rims.shape, np.uint8)
    for index in sorted(found.tolist(), key=bend):
        y = courses[index].imag.round().astype(int).clip(0, rims.shape[0] - 1)
        x = courses[index].real.round().astype(int).clip(0, rims.shape[1] - 1)
        between = rims[y, x] < 0
        if not between.any() or 1 - taken[y, x][between].mean() > _OWN_SHARE:
            kept.append(index)
            _draw(taken, courses[index], 2)
    return kept


def _strays(left: Floats, lines: Floats, around: Floats) -> list[tuple[set[int], bool]]:
    """The nodes that each leftover line touches, and whether it is clear of all the links."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(left)
    _, whole, whole_stats, _ = cv2.connectedComponentsWithStats(lines)
    strays = []
    for label in 1 + np.flatnonzero(stats[1:, 2:4].max(axis=1) > 0.6 * DIAMETER):
        x, y, width, height, area = stats[label]
        window = slice(y, y + height), slice(x, x + width)
        own = whole[window][labels[window] == label][0]
        x, y, width, height, whole_area = whole_stats[own]
        window = slice(y, y + height), slice(x, x + width)
        if touched := set(np.unique(around[window][whole[window] == own]).tolist()) - {-1}:
            strays.append((touched, bool(area > (1 - _OWN_SHARE) * whole_area)))
    return strays
