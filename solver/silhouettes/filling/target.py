"""The figure as an area, its scale, and how closely pieces must fit it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import shapely

from solver.errors import InputError
from solver.silhouettes.figure import Ring, Silhouette
from solver.silhouettes.piece_sets import MOST_PIECES
from solver.silhouettes.pieces import Piece

MOST_CORNERS = 2000

# Tolerances are in gauges. A gauge is the side of the tangram's square, or for another set the length that
# stands likewise to the width of its thinnest piece.
_GAUGES_PER_INRADIUS = 2 + math.sqrt(2)
TYPED_TOLERANCE = 0.02
"""Enough for corners typed to two decimals."""
DRAWN_TOLERANCE = 0.08
"""People draw figures by dragging pieces about. The reading's accuracy comes on top of this."""
MOST_TOLERANCE = 0.12
"""Under the 0.17 by which three sides of the square differ from two of its diagonals."""


@dataclass(frozen=True, eq=False)
class Target:
    region: shapely.Geometry
    """In piece units, like every length here."""
    scale: float
    gauge: float
    tolerance: float
    """The thickest gap, overlap or overhang that is let pass."""
    typed: bool


def target_of(silhouette: Silhouette, pieces: Sequence[Piece]) -> Target:
    if not 1 <= len(pieces) <= MOST_PIECES:
        raise InputError(f"A figure takes 1 to {MOST_PIECES} pieces, not {len(pieces)}.")
    points = [point for ring in silhouette.outlines + silhouette.holes for point in ring]
    if len(points) > MOST_CORNERS:
        raise InputError(f"The silhouette has {len(points)} corners; the limit is {MOST_CORNERS}.")
    if not all(abs(number) < 1e12 for point in points for number in point):
        raise InputError("The silhouette has a corner that is not an ordinary number.")
    holes = _areas(silhouette.holes)
    # A part may stand inside another's hole, so a hole is cut only from outlines that are larger.
    region = shapely.union_all(
        [
            outline.difference(shapely.union_all([hole for hole in holes if hole.area < outline.area]))
            for outline in _areas(silhouette.outlines)
        ]
    )
    if not region.area:
        raise InputError("The silhouette has no area.")
    shapes = [shapely.Polygon(piece.corners) for piece in pieces]
    scale = math.sqrt(region.area / sum(shape.area for shape in shapes))
    gauge = _GAUGES_PER_INRADIUS * min(2 * shape.area / shape.length for shape in shapes)
    typed = not silhouette.accuracy
    drawn = min(DRAWN_TOLERANCE * gauge + silhouette.accuracy / scale, MOST_TOLERANCE * gauge)
    region = shapely.transform(region, lambda points: points / scale)
    return Target(region, scale, gauge, TYPED_TOLERANCE * gauge if typed else drawn, typed)


def _areas(rings: Iterable[Ring]) -> list[shapely.Geometry]:
    return [
        shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
        for ring in rings
        if len(ring) > 2
    ]
