"""Rounds of proposals: pieces for the corners are refined, then inner pieces are added, and all refined."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from solver.engine.budget import Budget
from solver.silhouettes.figure import Arrangement, Ring, Silhouette
from solver.silhouettes.hulls.check import arrangement_of
from solver.silhouettes.hulls.free.goal import goal_of
from solver.silhouettes.hulls.free.inner import completed
from solver.silhouettes.hulls.free.poses import Points, Poses, as_pairs, as_points, stock_of
from solver.silhouettes.hulls.free.refining import Demands, Layouts, refined, stacked
from solver.silhouettes.hulls.free.skeletons import Anchors, anchors_at, scales_for
from solver.silhouettes.hulls.matching import matches
from solver.silhouettes.hulls.plane import Floats, anticlockwise, ring_of
from solver.silhouettes.hulls.rules import HullRules
from solver.silhouettes.hulls.target import Target

_ROUNDS = 24
# Pieces that all hang together are tidier than the rules demand, so only every so many rounds do without.
_LOOSE_ROUND = 4
_DRAWS = 24
# Layouts that are refined at once, or as many as have this many pairs of corners, which bounds the memory.
_BATCH, _MOST_CORNER_PAIRS = 96, 400_000
# The weights of each stage's steps. Only the best third go on from a first stage to a second.
_FIRST_STAGE, _SECOND_STAGE = (1.0,) * 5, (1.0,) * 12
# At the end the hull's fit gives way, until overlap and contact are exact.
_LAST_STAGE = (1.0,) * 8 + (0.3,) * 4 + (0.1,) * 4 + (0.02,) * 3 + (0.0,) * 6
_FINALISTS = 6
# In tolerances. A layout this near is worth going on with, and an answer this good is kept at once.
_NEAR_MISFIT, _GOOD_MISFIT = 1.5, 0.5
# After a worse answer, so many more rounds may better it.
_FURTHER_ROUNDS = 1


class FreeSearch:
    def __init__(
        self, silhouette: Silhouette, rules: HullRules, target: Target, placed: Sequence[Ring], budget: Budget
    ) -> None:
        self._silhouette, self._rules, self._target, self._budget = silhouette, rules, target, budget
        self._stock, self._goal, self._given = stock_of(rules), goal_of(target), placed
        # The same figure always gets the same answer.
        self._rng = np.random.default_rng(0)
        corners = len(rules.pieces) * self._stock.cores.shape[1]
        self._batch = int(np.clip(_MOST_CORNER_PAIRS // corners**2, 1, _BATCH))
        self._misfit = np.inf
        self.best: Arrangement | None = None

    def run(self) -> None:
        """Leaves its answer in `best`."""
        readings = [(anchors, Demands(self._goal, pins)) for anchors, pins in self._readings() if anchors]
        nearest: list[list[Layouts]] = [[] for _ in readings]
        further = _FURTHER_ROUNDS
        for number in range(1, _ROUNDS + 1):
            whole = number % _LOOSE_ROUND > 0 or self.best is not None
            for (anchors, demands), near in zip(readings, nearest, strict=True):
                in_reach = [each for each in anchors if not whole or each.scale * self._stock.span > 0.98]
                skeletons = [*near, *islice(self._skeletons(in_reach, demands), self._batch)]
                near[:] = self._finish(skeletons, replace(demands, contact=True, whole=whole))
                if self._misfit <= _GOOD_MISFIT:
                    return
            further -= self.best is not None
            if further < 0:
                return

    def _readings(self) -> Iterator[tuple[list[Anchors], Points]]:
        """The scales to try and the pins, for each way to tell which pieces the placed ones are."""
        stock, target = self._stock, self._target
        if not self._given:
            nothing = Poses(stock, np.zeros(0, int), np.zeros(0, complex), np.zeros(0))
            yield self._promising(scales_for(stock, self._goal), nothing), np.zeros((0, 2), complex)
            return
        rings = [
            as_points(anticlockwise(np.array(ring) - target.centre)) / target.size for ring in self._given
        ]
        for match in matches(self._rules, self._given, target):
            scale = abs(np.linalg.det(match.drawing)) ** 0.5 * stock.unit / target.size
            found = [
                self._pose_of(ring / scale, piece) for ring, piece in zip(rings, match.pieces, strict=True)
            ]
            faces, at, angles, first_corners = map(np.array, zip(*found, strict=True))
            pins = np.column_stack([at, first_corners]) * scale
            if match.turned_as_allowed:
                yield self._promising(np.array([scale]), Poses(stock, faces, at, angles)), pins

    def _pose_of(self, ring: Points, piece: int) -> tuple[int, complex, float, complex]:
        """The face, centre and angle that lie best on the ring, and the ring's corner that is the first."""
        stock, centre = self._stock, complex(ring.mean())
        faces = np.flatnonzero(stock.kind_of_face == stock.kind_of_piece[piece]).tolist()
        if stock.radii[faces[0]]:
            return faces[0], centre, 0.0, centre
        fits = {
            (face, start): np.vdot(stock.core(face), np.roll(ring, -start) - centre)
            for face in faces
            for start in range(len(ring))
        }
        face, start = max(fits, key=lambda key: abs(fits[key]))
        return face, centre, float(np.angle(fits[face, start])), complex(ring[start])

    def _promising(self, scales: Floats, placed: Poses) -> list[Anchors]:
        found = []
        for scale in scales.tolist():
            anchors = anchors_at(scale, self._goal, placed, self._budget)
            if anchors.fewest_pieces <= anchors.spare + 1e-9:
                found.append(anchors)
        return found

    def _skeletons(self, anchors: list[Anchors], demands: Demands) -> Iterator[Layouts]:
        """Those that make the hull, a batch for each number of pieces."""
        by_count: dict[int, list[Layouts]] = {}
        for each in anchors:
            self._budget.check()
            for layouts in each.skeletons(_DRAWS, self._rng):
                by_count.setdefault(layouts.pieces, []).append(layouts)
        for count in sorted(by_count):
            drawn = stacked(by_count[count])
            layouts, misfits = self._narrowed(
                drawn[self._rng.permutation(len(drawn))[: self._batch]], demands
            )
            if misfits[0] <= _NEAR_MISFIT:
                yield layouts[misfits <= _NEAR_MISFIT]

    def _finish(self, skeletons: list[Layouts], demands: Demands) -> list[Layouts]:
        """Offers the best completions. Gives them back with a piece taken out, for the next round to mend."""
        if not skeletons:
            return []
        full, share = [], max(self._batch // len(skeletons), 1)
        for each in skeletons:
            count = share if each.pieces < len(self._rules.pieces) else min(share, len(each))
            full.append(completed(each[np.arange(count) % len(each)], self._goal, self._rng, self._budget))
        layouts, misfits = self._narrowed(stacked(full), demands)
        layouts, misfits = layouts[:_FINALISTS], misfits[:_FINALISTS]
        if misfits[0] <= 2 * _NEAR_MISFIT:
            exact, misfits = refined(layouts, demands, _LAST_STAGE, self._budget)
            for index in np.argsort(misfits):
                if misfits[index] < min(self._misfit, _NEAR_MISFIT):
                    self._offer(exact[[index]], float(misfits[index]))
        order = np.arange(layouts.pieces)
        movable = self._rng.permutation(order[len(self._given) :])
        lacking = [replace(layouts, poses=layouts.poses[:, order != out]) for out in movable]
        return [stacked(lacking)] if lacking else []

    def _narrowed(self, layouts: Layouts, demands: Demands) -> tuple[Layouts, Floats]:
        """The most promising, refined, best first."""
        layouts, misfits = refined(layouts, demands, _FIRST_STAGE, self._budget)
        layouts = layouts[np.argsort(misfits)[: max(self._batch // 3, 1)]]
        layouts, misfits = refined(layouts, demands, _SECOND_STAGE, self._budget)
        return layouts[np.argsort(misfits)], np.sort(misfits)

    def _offer(self, layout: Layouts, misfit: float) -> None:
        target, stock, poses = self._target, self._stock, layout.poses[0]
        laid = [
            ring_of(as_pairs(layout.drawn(ring)[0]) * target.size + target.centre) for ring in poses.rings
        ]
        order = np.empty(len(laid), int)
        order[np.argsort(stock.kind_of_piece, kind="stable")] = np.argsort(poses.kinds, kind="stable")
        scale = (
            float(abs(layout.scale[0]) ** 2 - abs(layout.stretch[0]) ** 2) ** 0.5 * target.size / stock.unit
        )
        if found := arrangement_of(self._silhouette, self._rules, self._given, laid, order.tolist(), scale):
            self.best, self._misfit = found, misfit
