"""Finds every silhouette in a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np
import shapely

from solver.silhouettes.figure import Ring, Silhouette
from vision.arrays import Floats, Picture
from vision.find.silhouettes.blots import figures_on, size_of
from vision.find.silhouettes.grounds import MARGIN, Ground, grounds, with_margin
from vision.find.silhouettes.sheet import Sheet, sheets
from vision.find.silhouettes.squaring import by_angles
from vision.find.silhouettes.tracing import Trace, traced
from vision.input.lighting import is_print
from vision.mesh import project

_WORKING_SIDE = 1600
_SMALLEST_SIDE = 24
# More corners than this make a drawing. Seven pieces have about 23.
_MOST_CORNERS = 60
# What squaring leaves of tilt and curl, as a share of the figure's size, with and without the sheet's edges.
_ERROR_WITH_SHEET, _ERROR_WITHOUT = 0.005, 0.008
# The stretch that the figure's angles may take out, likewise.
_DOUBT_WITH_SHEET, _DOUBT_WITHOUT = 0.02, 0.12
# Beside a larger figure, one with less than this share of its area is an ornament.
_ORNAMENT = 0.04
# A thing on the table has less than this share of the prominence of a figure on the sheet.
_CLUTTER = 0.3
# A curved figure is reported if it fills this share of its hull. Logos and letters do not.
_PLAIN_CURVE = 0.85
# Fewer corners than this can be squared into almost anything.
_TELLING_CORNERS = 7
# In a photo, a shape that takes this share of the picture and has figures on it is the sheet, however ragged
# the things beside it make its edge.
_LEAST_SHEET = 0.25
# Edges are marked this many pixels out from the ink.
_HALO = 6


@dataclass(frozen=True, eq=False)
class Sighted:
    silhouette: Silhouette
    """Squared up, in units close to the picture's pixels."""
    to_image: Floats
    """3x3, from the silhouette's (x, y, 1) to pixels: the best flat fit, if the paper is curled."""
    alternatives: tuple["Sighted", ...] = ()
    """Other ways to square it up, likeliest first, to try if this one has no solution."""
    prominence: float = 1.0
    """The share of all that is printed on its paper that belongs to silhouettes."""
    rounded: tuple["Sighted", ...] = ()
    """If it is convex, each way to square it up with its arcs kept, for a set of pieces that has circles."""


@dataclass(frozen=True, eq=False)
class _Outlined:
    shape: shapely.Geometry
    trace: Trace
    lies: list[Sheet]
    prominence: float


def find_silhouettes(picture: Picture) -> list[Sighted]:
    if min(picture.shape[:2]) < _SMALLEST_SIDE:
        return []
    photo = not is_print(picture)
    working, to_picture = _working_copy(picture, photo)
    found: list[_Outlined] = []
    for ground in grounds(working):
        inside = np.argwhere(ground.bare[::4, ::4])[:, ::-1] * 4
        hosts = [each for each in found if shapely.contains_xy(each.shape, *inside.T).mean() > 0.5]
        if hosts and not (photo and ground.extent.mean() > _LEAST_SHEET):
            continue
        own = []
        traces = [traced(blots, photo=photo) for blots in figures_on(working, ground)]
        for trace in filter(None, traces):
            shape = shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in trace.outlines])
            if _is_figure(trace, shape) and not (photo and _is_sheet(trace, shape, working)):
                own.append((shape, trace))
        if not own:
            continue
        lies = sheets(ground.extent) if photo else []
        # Only a sheet has four straight sides, or else is so large that no figure could be.
        if hosts and not lies and ground.extent.mean() < 2 * _LEAST_SHEET:
            continue
        prominence = _prominence([shape for shape, _ in own], ground)
        found = [each for each in found if each not in hosts]
        found += [_Outlined(shape, trace, lies, prominence) for shape, trace in own]
    found = [each for each in found if not any(_is_on_the_table(each, other) for other in found)]
    found = [
        each for each in found if all(each.shape.area >= _ORNAMENT * other.shape.area for other in found)
    ]
    return [_squared(each, photo, to_picture) for each in found]


def joined(parts: Sequence[Sighted]) -> Sighted:
    """Several silhouettes as one figure whose parts lie far apart, which no picture can tell by itself."""
    to_first = np.linalg.inv(parts[0].to_image)

    def moved(part: Sighted, rings: tuple[Ring, ...]) -> list[Ring]:
        return [_ring(project(to_first @ part.to_image, np.array(ring)[:, ::-1])) for ring in rings]

    silhouette = Silhouette(
        tuple(ring for part in parts for ring in moved(part, part.silhouette.outlines)),
        tuple(ring for part in parts for ring in moved(part, part.silhouette.holes)),
        max(part.silhouette.accuracy for part in parts),
        any(part.silhouette.curved for part in parts),
    )
    return Sighted(silhouette, parts[0].to_image, prominence=parts[0].prominence)


def _working_copy(picture: Picture, photo: bool) -> tuple[Picture, Floats]:
    """With the matrix from its pixels to the picture's."""
    sides = np.array(picture.shape[1::-1])
    wanted = np.maximum(np.round(sides * min(1, _WORKING_SIDE / sides.max())), 1).astype(int)
    working = cv2.resize(picture, wanted.tolist(), interpolation=cv2.INTER_AREA)
    zoom = sides / wanted
    to_picture = np.diag([*zoom, 1.0])
    to_picture[:2, 2] = zoom * (0.5 - (0 if photo else MARGIN)) - 0.5
    return working if photo else with_margin(working), to_picture


def _is_on_the_table(thing: _Outlined, figure: _Outlined) -> bool:
    """A figure on a page that the photo cuts off has no sheet either, but is as large as its neighbours."""
    is_off_sheet = bool(figure.lies) and not thing.lies and thing.shape.area < figure.shape.area / 2
    return is_off_sheet or thing.prominence < _CLUTTER * figure.prominence


def _is_figure(trace: Trace, shape: shapely.Geometry) -> bool:
    if shape.is_empty:
        return False
    if trace.curved:
        return not trace.holes and bool(shape.area > _PLAIN_CURVE * shape.convex_hull.area)
    return sum(map(len, trace.outlines + trace.holes)) <= _MOST_CORNERS


def _prominence(shapes: list[shapely.Geometry], ground: Ground) -> float:
    figures = shapely.union_all(shapes)
    printed = np.argwhere((ground.extent & ~ground.bare)[::4, ::4])[:, ::-1] * 4
    other = 16 * np.count_nonzero(~shapely.contains_xy(figures.buffer(_HALO), *printed.T))
    return float(figures.area / (figures.area + other))


def _is_sheet(trace: Trace, shape: shapely.Geometry, picture: Picture) -> bool:
    """A large, light quadrilateral on a darker table."""
    hull = shape.convex_hull
    corners = len(hull.simplify(0.04 * size_of(hull)).exterior.coords) - 1
    if corners != 4 or shape.area < max(0.9 * hull.area, 0.15 * picture[..., 0].size):
        return False
    inside = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [trace.outlines[0].astype(np.int32)], 1) > 0
    return bool(np.percentile(picture[inside][::7], 75) > np.median(picture[~inside][::7]))


def _squared(figure: _Outlined, photo: bool, to_picture: Floats) -> Sighted:
    trace, size, lies = figure.trace, size_of(figure.shape), figure.lies
    slack = (_ERROR_WITH_SHEET if lies else _ERROR_WITHOUT) * size if photo else 0.0
    flats: list[Callable[[Floats], Floats]] = [sheet.flat for sheet in lies] or [np.asarray]
    rounded: tuple[Sighted, ...] = ()
    if trace.rounded is not None:
        followed = replace(trace, outlines=[trace.rounded])
        rounded = _views(followed, flats, trace.error + slack, to_picture)
        trace = followed if trace.curved else trace
    rings = [flats[0](ring) for ring in trace.outlines + trace.holes]
    telling = sum(map(len, rings)) >= _TELLING_CORNERS
    if not trace.curved and (photo or telling):
        tilts = by_angles(rings, _DOUBT_WITH_SHEET if lies else _DOUBT_WITHOUT)
        by_angle = [partial(lambda tilt, first, ring: project(tilt, first(ring)), t, flats[0]) for t in tilts]
        flats = [*by_angle, *flats] if photo and not lies else [flats[0], *by_angle, *flats[1:]]
    first, *others = _views(trace, flats, trace.error + slack, to_picture)
    return replace(first, alternatives=tuple(others), prominence=figure.prominence, rounded=rounded)


def _views(
    trace: Trace, flats: list[Callable[[Floats], Floats]], error: float, to_picture: Floats
) -> tuple[Sighted, ...]:
    views: list[Sighted] = []
    for flat in flats:
        view = _view(trace, flat, error, to_picture)
        if not any(_alike(view, other) for other in views):
            views.append(view)
    return tuple(views)


def _view(trace: Trace, flat: Callable[[Floats], Floats], error: float, to_picture: Floats) -> Sighted:
    edges = [np.linspace(ring, np.roll(ring, -1, axis=0), 4, endpoint=False) for ring in trace.outlines]
    pixels = np.vstack([edge.reshape(-1, 2) for edge in edges])
    seen, level = project(to_picture, pixels), flat(pixels)
    zoom = np.sqrt(seen.var(axis=0).sum() / level.var(axis=0).sum())
    shift = seen.mean(axis=0) - zoom * level.mean(axis=0)
    outlines, holes = (
        tuple(_ring(flat(ring) * zoom + shift) for ring in rings) for rings in (trace.outlines, trace.holes)
    )
    to_image = cv2.findHomography(level * zoom + shift, seen)[0]
    return Sighted(Silhouette(outlines, holes, float(error * to_picture[0, 0]), bool(trace.curved)), to_image)


def _alike(first: Sighted, second: Sighted) -> bool:
    apart = np.vstack(first.silhouette.outlines) - np.vstack(second.silhouette.outlines)
    return bool(np.abs(apart).max() < first.silhouette.accuracy / 2)


def _ring(points: Floats) -> Ring:
    return tuple((y, x) for x, y in points.tolist())
