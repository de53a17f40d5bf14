"""Finds the likeliest places of each detail in a large picture, at any scale and quarter turn."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solver.puzzle.panels import Comparison
from vision.arrays import Floats
from vision.compare.differences import shape_difference
from vision.compare.plane import Spread, View, corners_of
from vision.compare.register import blurred, register, textures, warped

COARSE, FINE = 18, 56
ENLARGEMENTS = np.geomspace(0.85, 4.2, 15)
LONGEST_SEARCH = 520
# This share of each side is cut from a detail, so that its frame is no part of it.
FRAME = 0.07
CANDIDATES = 8
# A detail and its true place correlate better than the first, and differ in shape by less than the second.
ALIKE, OTHER_SHAPE = 0.7, 0.9
# Curl makes one enlargement seem to vary by this share.
SAME_SCALE = 0.1
_SQUARE = corners_of(np.array([-0.5, -0.5, 0.5, 0.5]))


class Place(NamedTuple):
    unlike: float
    middle: Floats
    side: float
    """Both in the pixels of the large picture's view."""
    turns: int


def compare_details(spread: Spread) -> list[Comparison]:
    count = len(spread.outlines) - 1
    side = np.median([spread.sides(number) for number in range(count)], axis=0)
    # Details are square, which tells the true shape of the large picture.
    ratio = spread.sides(count) / side
    pixels = min(spread.mesh.cell_size * side.mean(), 2000 / ratio.max())
    large = spread.view(count, (ratio * pixels).round().astype(int).tolist())
    rim = round(FINE * FRAME / (1 - 2 * FRAME))
    views = [spread.view(number, (FINE + 2 * rim,) * 2) for number in range(count)]
    details = [view.pixels[rim:-rim, rim:-rim] for view in views]
    share = FINE / (FINE + 2 * rim)
    sides = [side for side in pixels * share / ENLARGEMENTS if side < 0.8 * min(large.pixels.shape[:2])]
    sides = [side for side in sides if max(large.pixels.shape) * COARSE / side < LONGEST_SEARCH]
    if not sides:
        return []
    grey = cv2.cvtColor(large.pixels, cv2.COLOR_RGB2GRAY)
    by_scale = [_search(grey, details, side) for side in sides]
    # The details are usually enlarged alike, so a scale that suits them all is likelier for each.
    fits = [-np.mean([min(map(_unlike, own)) for own in found]) for found in by_scale]
    places = []
    for number, detail in enumerate(details):
        ranked = [
            (p.unlike - fit, p) for found, fit in zip(by_scale, fits, strict=True) for p in found[number]
        ]
        tried = _apart([place for _, place in sorted(ranked, key=lambda pair: pair[0])], 0.25, CANDIDATES)
        places.append([_settled(large, detail, place) for place in tried])
    return [
        Comparison(
            view.whole,
            large.patch(place.middle + _SQUARE * place.side / share),
            round(float(place.unlike), 3),
        )
        for view, own in zip(views, _at_one_scale(places), strict=True)
        for place in _apart(sorted(own, key=_unlike), 0.5, 3)
    ]


def _unlike(place: Place) -> float:
    return place.unlike


def _at_one_scale(places: list[list[Place]]) -> list[list[Place]]:
    """If most details fit at one scale, a fit at another is probably a like thing of another size."""
    scales = np.log([min(own, key=_unlike).side for own in places])
    usual = np.median(scales)
    if np.quantile(np.abs(scales - usual), 0.7) > SAME_SCALE:
        return places
    return [
        [
            p._replace(unlike=p.unlike + min(max(abs(np.log(p.side) - usual) - SAME_SCALE / 2, 0), 0.3))
            for p in own
        ]
        for own in places
    ]


def _edges(picture: Floats, fine: float, coarse: float) -> Floats:
    return blurred(picture, fine) - blurred(picture, coarse)


def _search(grey: Floats, details: list[Floats], side: float) -> list[list[Place]]:
    size = np.round(np.array(grey.shape[::-1]) * COARSE / side).astype(int)
    ground = _edges(cv2.resize(grey, size.tolist(), interpolation=cv2.INTER_AREA), 0.7, 4)

    def places(detail: Floats) -> Iterator[Place]:
        small = cv2.resize(
            cv2.cvtColor(detail, cv2.COLOR_RGB2GRAY), (COARSE,) * 2, interpolation=cv2.INTER_AREA
        )
        for turns in range(4):
            scores = cv2.matchTemplate(
                ground, _edges(np.rot90(small, turns).copy(), 0.7, 4), cv2.TM_CCOEFF_NORMED
            )
            for _ in range(2):
                _, score, _, corner = cv2.minMaxLoc(scores)
                yield Place(
                    1 - score, (np.array(corner) + COARSE / 2) * grey.shape[::-1] / size - 0.5, side, turns
                )
                cv2.circle(scores, corner, COARSE // 2, (-1,), -1)

    return [list(places(detail)) for detail in details]


def _apart(places: list[Place], share: float, most: int) -> list[Place]:
    """The first few that lie more than a `share` of their side from each other."""
    kept: list[Place] = []
    for place in places:
        if len(kept) < most and all(
            np.abs(place.middle - other.middle).max() > share * other.side
            or (share < 0.5 and place.turns != other.turns)
            for other in kept
        ):
            kept.append(place)
    return kept


def _settled(large: View, detail: Floats, place: Place) -> Place:
    """Moved and stretched to fit, since paper curls, and scored in fine detail and in colour."""
    detail, scale = np.rot90(detail, place.turns).copy(), place.side / FINE
    left, top = np.maximum(place.middle - place.side, 0).astype(int).tolist()
    near = large.pixels[top : top + round(2 * place.side), left : left + round(2 * place.side)]
    near = blurred(near, 0.4 * max(scale, 1))
    steps = (np.arange(FINE) - (FINE - 1) / 2) * scale
    sources = (np.dstack(np.meshgrid(steps, steps)) + place.middle - (left, top)).astype(np.float32)
    wanted = textures(detail)
    for _ in range(2):
        warp = register(textures(warped(near, sources)), wanted, steps=2)
        # The square is a flat map, so it can be followed beyond its own edge.
        known = np.c_[np.dstack(np.meshgrid(*[np.arange(FINE)] * 2))[::8, ::8].reshape(-1, 2), np.ones(49)]
        matrix = np.linalg.lstsq(known, sources[::8, ::8].reshape(-1, 2))[0]
        sources = (warp @ matrix[:2] + matrix[2]).astype(np.float32)
    own, other = (_edges(each, 1.3, 6).ravel() for each in (detail, warped(near, sources)))
    score = float(own @ other / (np.linalg.norm(own) * np.linalg.norm(other) + 1e-6))
    # Like things correlate well too, and differ only in some corner.
    unlike = (max(1 - score, 0) / (1 - ALIKE)) ** 0.5
    unlike = (
        unlike + shape_difference(blurred(detail, 0.8), blurred(warped(near, sources), 0.8)) / OTHER_SHAPE
    ) / 2
    side = cv2.contourArea(sources[[0, 0, -1, -1], [0, -1, -1, 0]]) ** 0.5 * FINE / (FINE - 1)
    return Place(max(unlike, 0.05), sources.mean(axis=(0, 1)) + np.array([left, top]), side, place.turns)
