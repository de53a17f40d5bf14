"""Proposes placements by setting pieces into the corners of whatever is still to be covered.

In any solution, a convex corner of the uncovered area holds a piece's corner, flush with either of its edges.
So this reaches every solution, however far the pieces have slid along each other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from solver.engine.budget import Budget
from solver.silhouettes.filling.shapes import Kind, Points, pairs_of, points_of, step_of
from solver.silhouettes.filling.target import Target

# An edge shorter than this many gauges may be the trace of a misfit, and its corner no true one.
_SURE_EDGE = 0.25
_FLATTEST_DRAWN, _FLATTEST_TYPED = np.radians(160), np.radians(178)
# The figure's main directions are taken from edges that agree to within this angle.
_AGREEMENT = np.radians(3)
# Of the corners of an uncovered area, only this many of the sharpest are compared.
_CORNERS_COMPARED = 8


@dataclass(frozen=True, eq=False)
class Placement:
    kind: int
    points: Points
    shape: shapely.Polygon


@dataclass(frozen=True)
class _Corner:
    at: complex
    heading: float
    """Of the edge that leaves it."""
    angle: float
    leaving: float
    arriving: float
    """The lengths of its edges."""


class Proposer:
    def __init__(self, target: Target, kinds: Sequence[Kind], slack: float, budget: Budget) -> None:
        self._target, self._kinds, self._slack, self._budget = target, kinds, slack, budget
        self._step = step_of(kinds)
        self._frame = self._main_direction()
        self._known: dict[tuple[int, bytes], Placement] = {}
        self._visited: set[frozenset[Placement]] = set()
        self.exhaustive = True
        """No area was given up for want of a sure corner."""

    @property
    def placements(self) -> list[Placement]:
        return list(self._known.values())

    def explore(
        self, free: shapely.Geometry, left: tuple[int, ...], laid: tuple[Placement, ...] = ()
    ) -> Iterator[tuple[Placement, ...] | None]:
        """Depth first, with `left` pieces of each kind. Each step yields None, or a layout of them all."""
        self._budget.check()
        if not any(left):
            yield laid
            return
        yield None
        free = self._without_slivers(free)
        if not self._areas_add_up(free, left):
            return
        for placement in self._fewest_fits(free, left):
            if (state := frozenset((*laid, placement))) not in self._visited:
                self._visited.add(state)
                rest = tuple(count - (kind == placement.kind) for kind, count in enumerate(left))
                yield from self.explore(free.difference(placement.shape), rest, (*laid, placement))

    # GEOS divides by zero on edges of no length before it drops them, and NumPy would warn of that.
    @np.errstate(divide="ignore", invalid="ignore")
    def _without_slivers(self, free: shapely.Geometry) -> shapely.Geometry:
        core = free.buffer(-0.6 * self._slack, join_style="mitre").simplify(self._slack / 4)
        parts = [part for part in shapely.get_parts(core) if part.area > (self._target.gauge / 6) ** 2]
        # Each part is grown alone, so that parts that meet at a point keep their corners.
        grown = shapely.buffer(np.array(parts, object), 0.6 * self._slack, join_style="mitre", mitre_limit=12)
        self._parts = shapely.orient_polygons(shapely.get_parts(grown))
        return shapely.union_all(grown)

    def _areas_add_up(self, free: shapely.Geometry, left: tuple[int, ...]) -> bool:
        sums = np.zeros(1)
        for kind, count in zip(self._kinds, left, strict=True):
            sums = np.unique(np.add.outer(sums, kind.area * np.arange(count + 1)).round(2))
        if abs(free.area - sums[-1]) > self._slack * self._target.region.length / 2 + 0.01 * len(left):
            return False
        return all(
            np.abs(sums - part.area).min() <= self._slack * part.length / 2 + 0.01 * len(left)
            for part in self._parts
        )

    def _fewest_fits(self, free: shapely.Geometry, left: tuple[int, ...]) -> list[Placement]:
        """Those of the corner that leaves the least choice: large pieces first, and then the snuggest."""
        corners = self._corners()
        sure = [c for c in corners if min(c.leaving, c.arriving) > _SURE_EDGE * self._target.gauge]
        self.exhaustive &= bool(sure)
        room = free.buffer(self._slack, join_style="mitre")
        shapely.prepare(room)
        options = []
        for corner in sorted(sure or corners, key=lambda corner: corner.angle)[:_CORNERS_COMPARED]:
            fits = self._fits(corner, room, left)
            if sure and not fits:
                return []
            options.append(fits)
        fits = min(options, key=len) if sure else [fit for fits in options for fit in fits]
        return sorted(
            fits,
            key=lambda fit: (-round(self._kinds[fit.kind].area, 3), fit.shape.difference(free).area),
        )

    def _corners(self) -> list[_Corner]:
        flattest = _FLATTEST_TYPED if self._target.typed else _FLATTEST_DRAWN
        corners = []
        for ring in shapely.get_rings(shapely.simplify(self._parts, self._slack / 2)):
            points = points_of(shapely.get_coordinates(ring))
            leaving = np.diff(points)
            arriving = np.roll(leaving, 1)
            angles = np.pi - np.angle(leaving / arriving)
            corners += [
                _Corner(points[i], float(np.angle(leaving[i])), angles[i], abs(leaving[i]), abs(arriving[i]))
                for i in np.flatnonzero(angles < flattest)
            ]
        return corners

    def _fits(self, corner: _Corner, room: shapely.Geometry, left: tuple[int, ...]) -> list[Placement]:
        # The longer edge has the surer direction.
        forward = corner.leaving >= corner.arriving
        heading = corner.heading + (0 if forward else corner.angle)
        heading = self._snapped(heading, max(corner.leaving, corner.arriving))
        widest = corner.angle + 0.1 + 2 * self._slack / min(corner.leaving, corner.arriving)
        fits = []
        for index, kind in enumerate(self._kinds):
            poses = [pose for pose in kind.poses if pose.angle <= widest] if left[index] else []
            if not poses:
                continue
            turns = np.exp(1j * np.array([heading - (0 if forward else pose.angle) for pose in poses]))
            laid = corner.at + np.array([pose.points for pose in poses]) * turns[:, None]
            shapes = shapely.polygons(pairs_of(laid))
            for i in np.flatnonzero(shapely.contains(room, shapes)):
                fits.append(self._placement(index, laid[i], shapes[i]))
        return fits

    def _placement(self, kind: int, points: Points, shape: shapely.Polygon) -> Placement:
        """The same object for places that are all but the same."""
        key = kind, np.sort(np.round(points / (self._slack / 2)) + 0j).tobytes()
        return self._known.setdefault(key, Placement(kind, points, shape))

    def _snapped(self, heading: float, length: float) -> float:
        """The nearest of the figure's main directions, if an edge of this length could be meant for it."""
        if self._step is None:
            return heading
        off = (heading - self._frame + self._step / 2) % self._step - self._step / 2
        return heading - off if abs(off) * length < 0.8 * self._slack else heading

    def _main_direction(self) -> float:
        if self._step is None:
            return 0.0
        rings = shapely.get_rings(shapely.get_parts(self._target.region))
        edges = np.concatenate([np.diff(points_of(shapely.get_coordinates(ring))) for ring in rings])
        fold = 2 * np.pi / self._step
        votes = np.abs(edges) ** 2 * np.exp(1j * fold * np.angle(edges))
        agree = np.abs(np.angle(votes[:, None] * votes.conj())) < fold * _AGREEMENT
        return float(np.angle(agree[np.argmax(agree @ np.abs(votes))] @ votes) / fold)
