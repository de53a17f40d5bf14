"""Finds panels of one size, by their frames or as blots of print that stand in rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.compare.rows import in_rows, thumbnail
from vision.flat import groups

WORKING_SIDE = 1600
# Slopes of brightness, as shares of the paper's. Faint frames need the first, and crowded ones the last.
EDGE_LEVELS = (0.02, 0.04, 0.08, 0.13)
FAINTEST_INK = 0.07
# In working pixels. Strokes this near belong to one unframed picture.
JOINS = (3, 7, 15, 27)
SMALLEST_SIDE, LONGEST_ASPECT = 22, 4.5
# A frame's corners span this share of it, even on curled paper. Four points span 0.64 of a circle.
FRAME_FILL = 0.84
# The logarithm of the side changes from one panel to the next by less than the first, and by perspective,
# the second times their share of the page.
SIDE_STEP, PERSPECTIVE = 0.1, 0.9
# Things on the table may be four-sided too, but hold less than this share of a panel's print.
MIN_PRINT = 0.1
FEWEST_BLOTS = 6
LARGE = 0.06


@dataclass(frozen=True, eq=False)
class Outlines:
    """Each is four (x, y) corners, clockwise."""

    panels: Sequence[Floats]
    with_large: Sequence[Floats]
    """The framed panels and, last, a much larger picture beside them. Empty if there is none."""
    frames: Sequence[Floats]
    """Everything four-sided, of any size, largest first."""


def area_of(outline: Floats) -> float:
    return float(cv2.contourArea(outline.astype(np.float32)))


def holds(outline: Floats, point: Floats) -> bool:
    return cv2.pointPolygonTest(outline.astype(np.float32), point.tolist(), False) > 0


def shrunk(picture: Picture, side: int) -> tuple[Picture, float]:
    """No longer than `side`, and the pixels of the picture to one of the copy."""
    factor = max(max(picture.shape[:2]) / side, 1)
    size = [max(round(length / factor), 1) for length in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA), factor


def edge_strength(picture: Picture) -> Floats:
    """In the darkest channel, so that any colour stands out from the paper. The noise is taken off."""
    darkest = cv2.min(cv2.min(picture[..., 0], picture[..., 1]), picture[..., 2])
    grey = cv2.GaussianBlur(darkest.astype(np.float32), (0, 0), 0.8)
    slope = cv2.magnitude(*(cv2.Sobel(grey, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))))
    noise = float(np.quantile(slope[::4, ::4], 0.25))
    return np.asarray((slope - 2 * noise) / np.maximum(cv2.dilate(grey, np.ones((9, 9), np.uint8)), 40))


def find_outlines(picture: Picture) -> Outlines:
    small, factor = shrunk(picture, WORKING_SIDE)
    strength = edge_strength(small)
    masks = [(strength > level).astype(np.uint8) for level in EDGE_LEVELS]
    ink = _ink(small)
    closed = (cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)) for mask in masks)
    every = _distinct([frame for mask in (*closed, ink) for frame in _frames(mask)], 0.9)
    frames = _distinct(every, 0.6)
    framed = _printed(_family(frames, masks[1]), masks[1])
    panels = in_rows(framed, masks[1], framed=True) or framed
    framed = [frame for frame in framed if any(frame is panel for panel in panels)]
    loose = [_family(list(_blots(*way)), masks[1]) for way in ((ink, 1), *product([masks[1]], JOINS))]
    blots = max(loose, key=lambda family: (len(family) >= FEWEST_BLOTS) * sum(map(area_of, family)))
    # The hull of a framed panel is that panel again, perhaps with its label.
    if sum(map(area_of, blots)) > 2 * sum(map(area_of, panels)):
        panels = in_rows(blots, masks[1], framed=False) or panels
    large = _large_beside(framed, frames)
    if large is None:
        large = _large_beside(framed, list(_blots(masks[1], JOINS[-1], without=framed)))
    return Outlines(
        [(panel + 0.5) * factor - 0.5 for panel in panels],
        [] if large is None else [(panel + 0.5) * factor - 0.5 for panel in (*framed, large)],
        [(frame + 0.5) * factor - 0.5 for frame in every],
    )


def _ink(picture: Picture) -> Picture:
    """The middles of dark lines. Far off, lines stand apart here although their edges run together."""
    grey, near = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.ones((7, 7), np.uint8)
    depth = cv2.morphologyEx(cv2.GaussianBlur(grey, (0, 0), 0.6), cv2.MORPH_BLACKHAT, near)
    return np.asarray((depth > cv2.dilate(depth, near) * 0.4) & (depth > grey * FAINTEST_INK), np.uint8)


def _contours(mask: Picture, *, outer: bool) -> Iterator[Floats]:
    contours, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, contour in enumerate(contours):
        if len(contour) >= 4 and min(cv2.boundingRect(contour)[2:]) >= SMALLEST_SIDE:
            sides = cv2.minAreaRect(contour)[1]
            if max(sides) < LONGEST_ASPECT * min(sides) and not (outer and links[0, index, 3] >= 0):
                yield contour


def _frames(mask: Picture) -> Iterator[Floats]:
    """The holes count too, since the cells of a table share their lines."""
    for contour in _contours(mask, outer=False):
        hull = cv2.convexHull(contour)
        if len(hull) >= 4 and area_of(contour) > FRAME_FILL * area_of(hull):
            corners = _clockwise(_corners(hull.reshape(-1, 2).astype(float)))
            sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
            is_even = (sides < 1.7 * np.roll(sides, 2)).all()
            if is_even and FRAME_FILL < area_of(corners) / area_of(contour) < 1 / FRAME_FILL:
                yield corners


def _corners(hull: Floats) -> Floats:
    """The four points that span most, so that a label which touches a side moves none of them."""
    points = hull @ (1, 1j)
    first = points[np.abs(points - points.mean()).argmax()]
    third = points[np.abs(points - first).argmax()]
    corners = np.array([first, first, third, third])
    for _ in range(4):
        aside = ((points - corners[0]) * (corners[2] - corners[0]).conj()).imag
        corners = np.array([points[aside.argmin()], corners[2], points[aside.argmax()], corners[0]])
    return np.column_stack([corners.real, corners.imag])


def _blots(mask: Picture, join: int, without: Sequence[Floats] = ()) -> Iterator[Floats]:
    mask = mask.copy()
    for panel in without:
        cv2.fillConvexPoly(mask, (panel + 0.1 * (panel - panel.mean(axis=0))).astype(np.int32), (0,))
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((join, join), np.uint8))
    for contour in _contours(closed, outer=True):
        yield _clockwise(cv2.boxPoints(cv2.minAreaRect(contour)).astype(float))


def _clockwise(corners: Floats) -> Floats:
    return corners if cv2.contourArea(corners.astype(np.float32), oriented=True) > 0 else corners[::-1]


def _distinct(frames: Sequence[Floats], share: float) -> list[Floats]:
    """A frame is found at several levels, and on both sides of its line. The outermost is kept.

    Another with the same middle is kept too if it has less than this `share` of the area.
    """
    ordered = sorted(frames, key=area_of, reverse=True)
    middles, areas = (
        np.reshape([f.mean(axis=0) for f in ordered], (-1, 2)),
        np.array(list(map(area_of, ordered))),
    )
    return [
        frame
        for at, frame in enumerate(ordered)
        if not np.any(
            (np.linalg.norm(middles[:at] - middles[at], axis=1) < 0.2 * areas[at] ** 0.5)
            & (areas[at] > share * areas[:at])
        )
    ]


def _family(outlines: Sequence[Floats], edges: Picture) -> list[Floats]:
    """Of all sets of like outlines that stand side by side, the one that covers most."""
    if len(outlines) < 2:
        return []
    middles, sides = np.mean(outlines, axis=1), np.sqrt(list(map(area_of, outlines)))
    apart = np.linalg.norm(middles[:, None] - middles, axis=-1) / sides
    lengths = np.linalg.norm(outlines - np.roll(outlines, 1, axis=1), axis=2).max(axis=1)
    step = SIDE_STEP + PERSPECTIVE * np.minimum(sides[:, None], sides) / max(edges.shape)
    alike = np.all([np.abs(np.log(each[:, None] / each)) < step for each in (sides, lengths)], axis=0)
    # Large panels may stand on both sides of something else. Among small ones, a chain would reach any size.
    is_linked = alike & (apart > 0.5) & ((apart < 3) | (sides > LARGE * max(edges.shape)))
    is_inside = (apart < 0.45) & (sides[:, None] < sides)
    is_longer = lengths[:, None] > 1.5 * lengths
    families = []
    for family in groups(is_linked & is_linked.T):
        # Far off, several panels may run together into one that is the size of a near one.
        single = [at for at in family if (is_longer[at, family] & (apart[at, family] < 1.3)).sum() < 3]
        families.append([at for at in single if not is_inside[at, single].any()])
    best = max(families, key=lambda family: (len(family) > 1) * (sides[family] ** 2).sum())
    return [outlines[at] for at in best] if best[1:] else []


def _printed(frames: Sequence[Floats], edges: Picture) -> list[Floats]:
    amounts = [thumbnail(edges, frame, 0.7).mean() for frame in frames]
    return [frame for frame, own in zip(frames, amounts, strict=True) if own > MIN_PRINT * np.median(amounts)]


def _large_beside(panels: Sequence[Floats], outlines: Sequence[Floats]) -> Floats | None:
    least = 3 * max(map(area_of, panels), default=np.inf)
    apart = (o for o in outlines if area_of(o) > least and not any(holds(o, p.mean(axis=0)) for p in panels))
    return max(apart, key=area_of, default=None)
