"""The figure as a convex polygon with a tolerance, and the reasons for which it can be no hull at all."""

from dataclasses import dataclass

import numpy as np
import shapely

from solver.geometry.figure import Silhouette
from solver.geometry.hulls.kit import Kit
from solver.geometry.hulls.plane import (
    Floats,
    anticlockwise,
    diameter,
    normals,
    unit_vectors,
    without_flat_corners,
)

# How far a hull may lie from the figure: this many times the reading's accuracy...
TOLERANCE_PER_ACCURACY = 1.0
# ...but as a share of the figure's diameter, enough for corners typed to two decimals, and never so much
# that any figure would do.
LEAST_TOLERANCE = 0.003
MOST_TOLERANCE = 0.015
# A figure read this roughly, as a share of its diameter, is from a photo, and may be stretched as well.
ROUGH_READING = 0.004
MOST_STRETCH = 0.05
# A dent or hole of this many tolerances is no fault of reading.
_PLAIN_DENT = 3


@dataclass(frozen=True, eq=False)
class Target:
    centre: Floats
    outline: Floats
    """The figure's convex hull, anticlockwise, from `centre`."""
    corners: Floats
    """Those of `outline` that noise cannot account for, so that each must be a piece's corner."""
    tolerance: float
    stretch: float
    """The most by which the picture may be stretched, as `plane.stretch_of` measures it."""
    size: float


def target_of(silhouette: Silhouette) -> Target | None:
    """None if the figure has no area."""
    points = [point for ring in silhouette.outlines for point in ring]
    hull = shapely.MultiPoint(points).convex_hull
    if not hull.area:
        return None
    centre = np.array(hull.centroid.coords[0])
    outline = anticlockwise(np.array(hull.exterior.coords[:-1]) - centre)
    size = diameter(outline)
    roughness = silhouette.accuracy / size
    tolerance = size * min(max(TOLERANCE_PER_ACCURACY * roughness, LEAST_TOLERANCE), MOST_TOLERANCE)
    outline = without_flat_corners(outline, tolerance / 10)
    stretch = MOST_STRETCH if roughness > ROUGH_READING else 0.0
    return Target(centre, outline, without_flat_corners(outline, tolerance), tolerance, stretch, size)


def is_dented(silhouette: Silhouette, target: Target) -> bool:
    """Whether the figure leaves some of the inside of its own convex hull blank. Seams do not count."""
    leeway = _PLAIN_DENT * max(target.tolerance, silhouette.accuracy)
    inked = _union(silhouette.outlines).difference(_union(silhouette.holes))
    core = shapely.Polygon(target.outline + target.centre).buffer(-leeway)
    return not core.difference(inked).buffer(-target.tolerance / 2).is_empty


def _union(rings: tuple[tuple[tuple[float, float], ...], ...]) -> shapely.Geometry:
    return shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in rings if len(ring) > 2])


def most_corners(kit: Kit) -> int:
    """A hull's side is a piece's, one to a direction, or else one of at most 2n - 2 bridges between pieces."""
    sides = [int(kit.sides[kit.kind_of_pose == kind][0]) for kind in kit.kind_of_piece]
    return min(sum(sides), len(kit.directions) + 2 * len(sides) - 2)


def fewest_corners(target: Target, leeway: float) -> int:
    """No polygon within `leeway` of the figure has fewer: it needs one in each of some caps that lie apart."""
    grown = shapely.Polygon(target.outline).buffer(leeway, join_style="mitre")
    outward = normals(target.outline)
    taken = shapely.Polygon()
    count = 0
    for corner, out in zip(target.outline, unit_vectors(outward + np.roll(outward, 1, axis=0)), strict=True):
        foot, along, far = corner - leeway * out, out[::-1] * (1, -1) * target.size * 2, out * target.size
        cap = grown & shapely.Polygon([foot - along, foot + along, foot + along + far, foot - along + far])
        if not cap.intersects(taken):
            taken |= cap
            count += 1
    return count
