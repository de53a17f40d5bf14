"""A silhouette, and pieces laid in it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from solver.silhouettes.arcs import Circle, outline_round
from solver.silhouettes.arcs import Point as Point

Ring = tuple[Point, ...]
"""A polygon's corners in order, either way round. The first is not repeated at the end."""

SPAN = 8
"""A silhouette has no cells. It is drawn, and placed in a picture, as if its longer side had this many."""
DECIMALS = 4


@dataclass(frozen=True)
class Silhouette:
    """One figure, in any unit. It has several outlines when its parts lie apart or meet only at points."""

    outlines: tuple[Ring, ...]
    holes: tuple[Ring, ...] = ()
    accuracy: float = 0.0
    """How far its edges may be from the truth, in its own unit; 0 for a typed figure."""
    curved: bool = False
    """Its edge is not made of straight lines, and the outline only follows the curve."""
    bends: tuple[Circle, ...] = ()
    """For a typed figure with arcs, the circles and sharp corners that its outline goes round."""

    @classmethod
    def through(cls, bends: Iterable[Circle], accuracy: float = 0.0) -> "Silhouette":
        """The convex figure with these corners, which is rounded where they have a radius."""
        bends = tuple(bends)
        if not any(radius for _, _, radius in bends):
            return cls((tuple((y, x) for y, x, _ in bends),), (), accuracy)
        return cls((outline_round(bends),), (), accuracy, curved=True, bends=bends)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Top, left, bottom and right."""
        ys, xs = zip(*(point for ring in self.outlines for point in ring), strict=True)
        return min(ys), min(xs), max(ys), max(xs)

    @cached_property
    def cell(self) -> float:
        top, left, bottom, right = self.bounds
        return max(bottom - top, right - left) / SPAN

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns that it would cover."""
        top, left, bottom, right = self.bounds
        rows, columns = (max(math.ceil(side / self.cell - 0.05), 1) for side in (bottom - top, right - left))
        return rows, columns

    @property
    def area(self) -> float:
        return sum(map(area_of, self.outlines)) - sum(map(area_of, self.holes))

    def in_cells(self, ring: Iterable[Point]) -> Ring:
        top, left, _, _ = self.bounds
        return tuple(((y - top) / self.cell - 0.5, (x - left) / self.cell - 0.5) for y, x in ring)

    def in_units(self, ring: Iterable[Point], unit: float) -> Ring:
        """Measured in `unit`s from the top left of the silhouette."""
        top, left, _, _ = self.bounds
        return tuple((round((y - top) / unit, DECIMALS), round((x - left) / unit, DECIMALS)) for y, x in ring)

    def rescaled(self, unit: float) -> "Silhouette":
        accuracy = float(f"{self.accuracy / unit:.4g}")
        if self.bends:
            centres = self.in_units((bend[:2] for bend in self.bends), unit)
            radii = (round(radius / unit, DECIMALS) for _, _, radius in self.bends)
            return self.through(((y, x, r) for (y, x), r in zip(centres, radii, strict=True)), accuracy)
        return replace(
            self,
            outlines=tuple(self.in_units(ring, unit) for ring in self.outlines),
            holes=tuple(self.in_units(ring, unit) for ring in self.holes),
            accuracy=accuracy,
        )


def area_of(ring: Ring) -> float:
    return abs(sum(y * x1 - x * y1 for (y, x), (y1, x1) in zip(ring, ring[1:] + ring[:1], strict=True))) / 2


@dataclass(frozen=True)
class Arrangement:
    pieces: tuple[Ring, ...]
    """In the silhouette's coordinates, in the order of the piece set."""
    scale: float
    """Silhouette units to one piece unit."""
    overlap: float
    """Intersection over union of the silhouette and the figure that the pieces make."""


@dataclass(frozen=True)
class Attempt:
    arrangement: Arrangement | None
    ending: Literal["found", "impossible", "none-found", "timeout"]
    """Only a proof gives "impossible"."""
    reason: str
    """Fit to show a user."""


CURVED = Attempt(None, "impossible", "The figure's edge is curved, and the pieces' edges are straight.")
