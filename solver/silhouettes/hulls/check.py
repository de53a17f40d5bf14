"""Judges pieces laid in a hull, with Shapely. It uses none of the search's poses, gaps or frames."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import shapely

from solver.silhouettes.figure import Arrangement, Ring, Silhouette
from solver.silhouettes.hulls.matching import matches
from solver.silhouettes.hulls.rules import HullRules
from solver.silhouettes.hulls.target import target_of

UNFINISHED = "unfinished"


def check_hull(silhouette: Silhouette, rules: HullRules, rings: Sequence[Ring]) -> list[str]:
    """The names of the rules that the rings, in any order, break.

    `[UNFINISHED]` alone means that pieces are missing and the rest break no rule. Whether the work can be
    finished is for `solve_hull(..., placed=rings)` to say.
    """
    target = target_of(silhouette)
    if not rings:
        return [UNFINISHED]
    if len(rings) > len(rules.pieces) or not all(_is_polygon(ring, target.size) for ring in rings):
        return ["pieces"]
    found = matches(rules, rings, target)
    tolerance = found[0].tolerance if found else target.tolerance
    shapes = [shapely.Polygon(ring) for ring in rings]
    figure = shapely.multipoints(np.vstack(silhouette.outlines)).convex_hull
    hull = shapely.GeometryCollection(shapes).convex_hull
    whole = len(rings) == len(rules.pieces)
    breaks = {
        "pieces": not found,
        "turns": bool(found) and not found[0].turned_as_allowed,
        "inside": _overhang(hull, figure) > tolerance,
        "overlap": any(not (a & b).buffer(-tolerance / 2).is_empty for a, b in combinations(shapes, 2)),
        "contact": whole and any(shapely.dwithin(own, shapes, tolerance).sum() < 2 for own in shapes),
        "hull": whole and (target.dented or _overhang(figure, hull) > tolerance),
        UNFINISHED: not whole,
    }
    return [rule for rule, broken in breaks.items() if broken]


def arrangement_of(
    silhouette: Silhouette,
    rules: HullRules,
    given: Sequence[Ring],
    laid: Sequence[Ring],
    order: Sequence[int],
    scale: float,
) -> Arrangement | None:
    """A search's answer, if it breaks no rule. `laid` begins with the `given`, and `order` is the set's."""
    # A person's own pieces stay exactly as they are, unless only a nudge lets the others fit.
    for rings in ([*given, *laid[len(given) :]], laid)[: 1 + bool(given)]:
        if not check_hull(silhouette, rules, rings):
            hull, figure = (
                shapely.multipoints(np.vstack(own)).convex_hull for own in (rings, silhouette.outlines)
            )
            overlap = (hull & figure).area / (hull | figure).area
            return Arrangement(tuple(rings[index] for index in order), scale, overlap)
    return None


def _is_polygon(ring: Ring, size: float) -> bool:
    if len(ring) < 3 or not (np.abs(ring) < 1e13).all():
        return False
    shape = shapely.Polygon(ring)
    return bool(shape.is_valid and shape.area > 1e-12 * size**2)


def _overhang(convex: shapely.Geometry, other: shapely.Geometry) -> float:
    return float(shapely.distance(shapely.points(shapely.get_coordinates(convex)), other).max())
