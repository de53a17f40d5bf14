"""Circles and rounded outlines, as the fine polygons in which they are drawn and checked."""

import math
from collections.abc import Iterable, Sized

Point = tuple[float, float]
"""(y, x), with y growing downwards."""
Circle = tuple[float, float, float]
"""Centre y, centre x and radius. With a radius of 0 it is a sharp corner."""

ROUND_CORNERS = 72
"""A polygon of so many corners stays within a thousandth of the radius of its circle."""
# No piece with straight sides has so many corners.
_FEWEST_ROUND_CORNERS = 25


def ring_round(circle: Circle) -> tuple[Point, ...]:
    y, x, radius = circle
    angles = (2 * math.pi * index / ROUND_CORNERS for index in range(ROUND_CORNERS if radius else 1))
    return tuple((y + radius * math.sin(angle), x + radius * math.cos(angle)) for angle in angles)


def is_round(ring: Sized) -> bool:
    """Whether a piece that is laid as this ring can only be meant for a circle."""
    return len(ring) >= _FEWEST_ROUND_CORNERS


def circle_of(ring: tuple[Point, ...]) -> Circle:
    y, x = (sum(numbers) / len(ring) for numbers in zip(*ring, strict=True))
    return y, x, sum(math.dist(point, (y, x)) for point in ring) / len(ring)


def outline_round(circles: Iterable[Circle]) -> tuple[Point, ...]:
    """Their convex hull, which is empty if it has no area."""
    import shapely  # Only figures with arcs need it, and it is slow to import.

    hull = shapely.MultiPoint([point for circle in circles for point in ring_round(circle)]).convex_hull
    return tuple(hull.exterior.coords[:-1]) if hull.area else ()
