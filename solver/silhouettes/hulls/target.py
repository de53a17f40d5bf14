"""The figure as a convex polygon with a tolerance, and the reasons for which it can be no hull at all."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from solver.errors import InputError
from solver.silhouettes.figure import Silhouette
from solver.silhouettes.hulls.kit import kit_of
from solver.silhouettes.hulls.plane import (
    Floats,
    anticlockwise,
    diameter,
    normals,
    unit_vectors,
    with_stretch_at_most,
    without_flat_corners,
)
from solver.silhouettes.hulls.rules import HullRules

MOST_CORNERS = 2000
# How far a hull may lie from the figure: this many times the reading's accuracy...
TOLERANCE_PER_ACCURACY = 1.0
# ...but as a share of the figure's diameter, enough for corners typed to two decimals, and never so much
# that any figure would do.
LEAST_TOLERANCE = 0.003
MOST_TOLERANCE = 0.015
# Nor is it more than this share of the smallest piece's width, or specks in the corners would make anything.
_MOST_PER_WIDTH = 0.1
# A figure read this roughly, as a share of its diameter, is from a photo, and may be stretched as well.
ROUGH_READING = 0.004
MOST_STRETCH = 0.05
# A dent this many tolerances deeper than a seam is no fault of reading.
_PLAIN_DENT = 1


@dataclass(frozen=True, eq=False)
class Target:
    centre: Floats
    outline: Floats
    """The figure's convex hull, anticlockwise, from `centre`."""
    corners: Floats
    """Those of `outline` that noise cannot account for, so that each must be a piece's corner."""
    tolerance: float
    stretch: float
    """The most by which the picture may be stretched."""
    upright: bool
    """A typed figure's axes are the pieces'. A picture may be turned any way."""
    size: float
    dented: bool

    def tolerance_for(self, width: float) -> float:
        """With a smallest piece of this width."""
        return min(self.tolerance, _MOST_PER_WIDTH * width)

    def with_plain_corners(self, tolerances: float) -> "Target":
        return replace(self, corners=without_flat_corners(self.outline, tolerances * self.tolerance))

    def allowed(self, linear: Floats) -> Floats:
        """The nearest map between figure and pieces that turns and stretches no more than it may."""
        if self.upright:
            return np.asarray(np.eye(2) * abs(np.linalg.det(linear)) ** 0.5)
        return with_stretch_at_most(linear, self.stretch)

    def fitted(self, points: Floats, images: Floats) -> Floats:
        return self.allowed(np.linalg.lstsq(points, images)[0].T)


def target_of(silhouette: Silhouette) -> Target:
    points = [point for ring in silhouette.outlines + silhouette.holes for point in ring]
    if len(points) > MOST_CORNERS:
        raise InputError(f"The silhouette has {len(points)} corners; the limit is {MOST_CORNERS}.")
    if not all(abs(number) < 1e12 for point in points for number in point):
        raise InputError("The silhouette has a corner that is not an ordinary number.")
    hull = shapely.MultiPoint([point for ring in silhouette.outlines for point in ring]).convex_hull
    if hull.area <= 1e-9 * hull.length**2:
        raise InputError("The silhouette has no area.")
    centre = np.array(hull.centroid.coords[0])
    outline = anticlockwise(np.array(hull.exterior.coords[:-1]) - centre)
    size = diameter(outline)
    roughness = silhouette.accuracy / size
    tolerance = size * min(max(TOLERANCE_PER_ACCURACY * roughness, LEAST_TOLERANCE), MOST_TOLERANCE)
    outline = without_flat_corners(outline, tolerance / 10)
    return Target(
        centre=centre,
        outline=outline,
        corners=without_flat_corners(outline, tolerance),
        tolerance=tolerance,
        stretch=MOST_STRETCH if roughness > ROUGH_READING else 0.0,
        upright=not silhouette.accuracy,
        size=size,
        dented=_is_dented(silhouette, hull, tolerance),
    )


def _is_dented(silhouette: Silhouette, hull: shapely.Geometry, tolerance: float) -> bool:
    """Whether the figure leaves some of the inside of its own convex hull blank. Seams do not count."""
    inked = _union(silhouette.outlines).difference(_union(silhouette.holes))
    sealed = inked.buffer(tolerance / 2, join_style="mitre")
    return not sealed.covers(hull.buffer(-_PLAIN_DENT * tolerance))


def _union(rings: tuple[tuple[tuple[float, float], ...], ...]) -> shapely.Geometry:
    return shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in rings if len(ring) > 2])


def most_corners(rules: HullRules) -> float:
    """A hull's side is a piece's, one to a direction, or one of at most 2n - 2 bridges between pieces."""
    if rules.has_circles:
        return np.inf
    sides = sum(len(piece.corners) for piece in rules.pieces)
    return sides if rules.is_free else min(sides, len(kit_of(rules).directions) + 2 * len(rules.pieces) - 2)


def fewest_corners(target: Target) -> int:
    """No polygon within tolerance of the figure has fewer: it needs one in each of some disjoint caps."""
    leeway = 1.2 * target.tolerance  # The outline itself has been smoothed a little.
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
