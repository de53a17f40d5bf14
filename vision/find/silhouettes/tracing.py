"""Turns a figure's pixels into polygons whose edges are lines fitted to hundreds of boundary points."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d

from solver.silhouettes.titles import CONVEX
from vision.arrays import Floats
from vision.find.silhouettes.blots import Blot, size_of

# Every figure is resampled to this size, and the lengths below are in those pixels.
_SIZE = 1000
_WIDEST_SEAM = 9
_LEAST_AREA = 1500
# How far a boundary may stray from a straight edge. Paper curls.
_STRAY_IN_PRINT, _STRAY_IN_PHOTO = 2.2, 5.0
# An edge shorter than this may be a corner that blur or a closed seam has blunted.
_BLUNT = 22
# In strays. An edge further than this from both of its neighbours is the tip of a piece that juts out.
_MOST_SHAVED = 2.2
_LEAST_TURN = np.radians(1.5)
# A curve is traced as a run of edges that each bow outwards by much of the stray and turn only gently.
_GENTLE_TURN = np.radians(33)
_CURVED_SHARE = 0.2
# A convex figure may be a hull of circles, so its edge is followed closely as well:
# smoothed over this length, kept to within this, and with only corners sharper than this made by two lines.
_SMOOTHING, _CLOSELY, _SHARP_TURN = 3.0, 0.25, np.radians(50)


@dataclass(frozen=True, eq=False)
class Trace:
    outlines: list[Floats]
    """Rows of (x, y) pixels."""
    holes: list[Floats]
    error: float
    """In pixels."""
    curved: bool
    rounded: Floats | None = None
    """A convex figure's edge with its arcs kept. In `outlines`, an arc is a few lines that overshoot it."""


def traced(blots: list[Blot], *, photo: bool) -> Trace | None:
    whole = shapely.GeometryCollection([blot.shape for blot in blots])
    zoom = _SIZE / size_of(whole)
    origin = np.array(whole.bounds[:2]) - 2 * _WIDEST_SEAM / zoom - 2
    extent = np.ceil((np.array(whole.bounds[2:]) + 2 - origin) * zoom + 2 * _WIDEST_SEAM).astype(int).tolist()
    cover = np.zeros(extent[::-1], np.float32)
    for blot in blots:
        move = np.column_stack([np.eye(2) * zoom, (blot.corner - origin) * zoom])
        cover = np.maximum(cover, cv2.warpAffine(blot.cover.astype(np.float32), move, extent))
    # A closing, by distances, as a round kernel of this size is slow.
    reach = max(_WIDEST_SEAM, 3 * zoom) // 2 + 0.5
    widened = cv2.distanceTransform((cover <= 0.5).view(np.uint8), cv2.DIST_L2, 5) < reach
    mask = (cv2.distanceTransform(widened.view(np.uint8), cv2.DIST_L2, 5) >= reach).view(np.uint8)
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    stray = max(_STRAY_IN_PHOTO if photo else _STRAY_IN_PRINT, 1.1 * zoom)
    # A contour runs through the middles of the last pixels of ink, and an outline's truth is its middle.
    outset = 0.45 - zoom * blots[0].line_width / 2
    blunt = max(_BLUNT, 6 * zoom) + 3 * zoom * blots[0].line_width
    rings: tuple[list[Floats], list[Floats]] = ([], [])
    misses, bent, length, rounded = [], 0.0, 0.0, None
    for index, contour in enumerate(contours):
        points = contour[:, 0].astype(float)
        if cv2.contourArea(contour) >= _LEAST_AREA and len(edges := _edges(points, stray, blunt)) >= 3:
            corners = _corners(edges, outset, blunt)
            rings[int(family[0, index, 3] >= 0)].append(corners / zoom + origin)
            if cv2.contourArea(contour) > CONVEX * cv2.contourArea(cv2.convexHull(contour)):
                rounded = _followed(points, corners, outset) / zoom + origin
            misses += [edge.misses for edge in edges]
            bent += _curved_length(edges, stray)
            length += sum(edge.length for edge in edges)
    if not rings[0]:
        return None
    error = float(np.percentile(np.abs(np.concatenate(misses)), 95)) / zoom
    is_one = len(rings[0]) == 1 and not rings[1]
    return Trace(*rings, error + 0.5, bent > _CURVED_SHARE * length, rounded if is_one else None)


class _Edge:
    def __init__(self, points: Floats) -> None:
        self.points = points
        self.length = float(np.linalg.norm(points[-1] - points[0]))
        trim = min(len(points) // 5, _BLUNT // 2)
        middle = points[trim : len(points) - trim]
        self.centre = middle.mean(axis=0)
        along = np.linalg.eigh((middle - self.centre).T @ (middle - self.centre))[1][:, 1]
        self.along = along if along @ (points[-1] - points[0]) >= 0 else -along
        # OpenCV keeps the ink on the same hand round outlines and holes.
        self.outward = np.array([-self.along[1], self.along[0]])
        self.misses = (middle - self.centre) @ self.outward

    def turn_to(self, other: "_Edge") -> float:
        return float(np.arctan2(other.along @ self.outward, other.along @ self.along))

    def meeting(self, other: "_Edge", outset: float = 0.0) -> Floats | None:
        if abs(np.sin(self.turn_to(other))) < _LEAST_TURN:
            return None
        offsets = [edge.outward @ edge.centre + outset for edge in (self, other)]
        return np.asarray(np.linalg.solve([self.outward, other.outward], offsets))


def _edges(points: Floats, stray: float, blunt: float) -> list[_Edge]:
    points = np.roll(points, -int(np.argmax(np.linalg.norm(points - points.mean(axis=0), axis=1))), axis=0)
    points = np.vstack([points, points[:1]])
    far = int(np.argmax(np.linalg.norm(points - points[0], axis=1)))
    cuts = [
        0,
        *_cuts(points, 0, far, stray),
        far,
        *_cuts(points, far, len(points) - 1, stray),
        len(points) - 1,
    ]
    edges = [_Edge(points[start : end + 1]) for start, end in pairwise(cuts)]
    while len(edges) > 3 and (_merge_one(edges, stray) or _sharpen_one(edges, blunt, stray)):
        pass
    return edges


def _cuts(points: Floats, start: int, end: int, stray: float) -> list[int]:
    """Douglas and Peucker's, as indices."""
    cuts, spans = [], [(start, end)]
    while spans:
        start, end = spans.pop()
        run, chord = points[start : end + 1] - points[start], points[end] - points[start]
        share = np.clip(run @ chord / max(chord @ chord, 1), 0, 1)
        away = np.linalg.norm(run - share[:, None] * chord, axis=1)
        if away.max() > stray:
            cuts.append(start + int(away.argmax()))
            spans += [(start, cuts[-1]), (cuts[-1], end)]
    return sorted(cuts)


def _merge_one(edges: list[_Edge], stray: float) -> bool:
    for index, edge in enumerate(edges):
        before = edges[index - 1]
        gap = np.linalg.norm(edge.points[0] - before.points[-1])
        if abs(before.turn_to(edge)) < _GENTLE_TURN and gap < 2 * _BLUNT:
            both = _Edge(np.vstack([before.points, edge.points]))
            if np.abs(both.misses).max() < 0.75 * stray:
                edges[index - 1] = both
                del edges[index]
                return True
    return False


def _sharpen_one(edges: list[_Edge], blunt: float, stray: float) -> bool:
    """Drop the shortest edge that only cuts across a corner or dents a straight edge."""
    for index in sorted(range(len(edges)), key=lambda index: edges[index].length):
        before, edge, after = edges[index - 1], edges[index], edges[(index + 1) % len(edges)]
        if edge.length > blunt:
            break
        meeting = before.meeting(after)
        near = meeting is not None and np.linalg.norm(meeting - edge.centre) < 1.5 * edge.length + blunt / 4
        aside = np.min([np.abs((edge.points - e.centre) @ e.outward) for e in (before, after)], axis=0)
        if (near or edge.length < blunt / 2) and aside.max() < _MOST_SHAVED * stray:
            del edges[index]
            return True
    return False


def _corners(edges: list[_Edge], outset: float, blunt: float) -> Floats:
    corners = []
    for before, edge in pairwise([edges[-1], *edges]):
        end, start = before.points[-1], edge.points[0]
        meeting = before.meeting(edge, outset)
        reach = 1.5 * (blunt + np.linalg.norm(start - end))
        if meeting is not None and np.linalg.norm(meeting - (end + start) / 2) < reach:
            corners.append(meeting)
        else:  # A small step between two edges that run alike.
            for side, point in ((before, end), (edge, start)):
                corners.append(point + side.outward * (outset - (point - side.centre) @ side.outward))
    return np.array(corners)


def _followed(points: Floats, corners: Floats, outset: float) -> Floats:
    """The convex hull of the smoothed boundary, and of the sharp corners that smoothing blunts."""
    smooth = shapely.Polygon(gaussian_filter1d(points, _SMOOTHING, axis=0, mode="wrap")).convex_hull.buffer(
        outset
    )
    runs = (np.roll(corners, -1, axis=0) - corners) @ (1, 1j)
    sharp = corners[np.abs(np.angle(runs * np.roll(runs, 1).conj())) > _SHARP_TURN]
    hull = shapely.multipoints(np.vstack([shapely.get_coordinates(smooth), sharp])).convex_hull
    return np.array(hull.simplify(_CLOSELY).exterior.coords[:-1])


def _curved_length(edges: list[_Edge], stray: float) -> float:
    total = 0.0
    for before, edge, after in zip(edges[-1:] + edges[:-1], edges, edges[1:] + edges[:1], strict=True):
        turns = before.turn_to(edge), edge.turn_to(after)
        if turns[0] * turns[1] > 0 and max(map(abs, turns)) < _GENTLE_TURN and len(edge.misses) > 4:
            bow = np.polyfit(np.linspace(-1, 1, len(edge.misses)), edge.misses, 2)[0]
            total += edge.length * (bow * np.sign(turns[0]) > 0.15 * stray)
    return total
