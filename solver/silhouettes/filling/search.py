"""Geometry proposes placements, CP-SAT chooses among them, and the check has the last word."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from solver.engine.budget import Budget, OutOfTime
from solver.silhouettes.figure import Arrangement, Attempt, Ring, Silhouette
from solver.silhouettes.filling.check import UNFINISHED, check_filling, overlap_of, pieces_of
from solver.silhouettes.filling.choosing import choose
from solver.silhouettes.filling.proposing import Placement, Proposer
from solver.silhouettes.filling.settling import settled
from solver.silhouettes.filling.shapes import anticlockwise, kinds_of, pairs_of, points_of
from solver.silhouettes.filling.target import target_of
from solver.silhouettes.pieces import Piece

# How loosely pieces are set, in tolerances, pass by pass. Tight passes are quick and find the best fit;
# the last is looser than the check, as pieces set into corners heap up misfits that settling shares out.
_DRAWN_SLACKS, _TYPED_SLACKS = (0.45, 0.9, 1.4), (1.5,)
# CP-SAT looks at the proposals after this many steps, and again each time the steps have grown fourfold:
# it can join placements from branches that the proposer would never bring together.
_FIRST_LOOK = 50
_EFFORT_PER_LOOK = 0.5
_MOST_PLACEMENTS = 6000
# A drawn figure's answer is kept at once if it is this good, and otherwise looser passes may better it.
_GOOD_OVERLAP = 0.97


def fill(
    silhouette: Silhouette,
    pieces: Sequence[Piece],
    budget: Budget,
    *,
    flips: bool = True,
    placed: Sequence[Ring] = (),
) -> Attempt:
    """Cover the silhouette with all of the pieces, keeping those in `placed` where they are."""
    if set(check_filling(silhouette, pieces, placed, flips=flips)) - {UNFINISHED}:
        return Attempt(None, "impossible", "The pieces already placed break a rule.")
    filling = _Filling(silhouette, pieces, flips, placed)
    try:
        proved = filling.run(budget)
    except OutOfTime:
        if filling.best is None:
            return Attempt(None, "timeout", "The time ran out before a way to lay the pieces was found.")
    if filling.best is not None:
        return Attempt(filling.best, "found", "The pieces fill the silhouette.")
    these = "The remaining pieces" if placed else "The pieces"
    if proved:
        return Attempt(
            None, "impossible", f"{these} cannot fill the silhouette as typed: every way was tried."
        )
    return Attempt(None, "none-found", f"{these} did not fit the silhouette in any of the ways tried.")


class _Filling:
    def __init__(
        self, silhouette: Silhouette, pieces: Sequence[Piece], flips: bool, placed: Sequence[Ring]
    ) -> None:
        self._silhouette, self._pieces, self._flips = silhouette, pieces, flips
        self._target = target = target_of(silhouette, pieces)
        self._kinds = kinds_of(pieces, flips)
        taken = pieces_of(pieces, placed, target.scale, target.tolerance, flips) or []
        self._placed = dict(zip(taken, placed, strict=True))
        self._fixed = [anticlockwise(points_of(ring)) / target.scale for ring in placed]
        self._unplaced = [[i for i in kind.members if i not in taken] for kind in self._kinds]
        self._free = target.region.difference(
            shapely.union_all([shapely.Polygon(pairs_of(points)).buffer(0) for points in self._fixed])
        )
        self.best: Arrangement | None = None

    def run(self, budget: Budget) -> bool:
        """Leaves its answer in `best`. True if it proved that there is none."""
        counts = tuple(map(len, self._unplaced))
        if not any(counts):
            return not self._accept([])
        proved = self._target.typed
        for share in _TYPED_SLACKS if self._target.typed else _DRAWN_SLACKS:
            proved &= self._one_pass(counts, share * self._target.tolerance, budget)
            if self.best is not None and self.best.overlap >= _GOOD_OVERLAP:
                break
        return proved

    def _one_pass(self, counts: tuple[int, ...], slack: float, budget: Budget) -> bool:
        """True if it tried everything, and nothing came near."""
        proposer = Proposer(self._target, self._kinds, slack, budget)
        short = replace(budget, effort=min(budget.effort, _EFFORT_PER_LOOK))
        near, next_look = False, _FIRST_LOOK
        for step, layout in enumerate(proposer.explore(self._free, counts)):
            if step >= next_look or (layout and not near):
                next_look = max(4 * step, _FIRST_LOOK)
                offered = list(dict.fromkeys([*(layout or ()), *proposer.placements]))[:_MOST_PLACEMENTS]
                if choose(offered, counts, self._free, slack, short, self._accept):
                    return False
            if layout:
                near = True
                # CP-SAT offers only its first few choices, and this one may not have been among them.
                if self._accept(layout):
                    return False
        return proposer.exhaustive and not near

    def _accept(self, chosen: Sequence[Placement]) -> bool:
        scale = self._target.scale
        laid = [placement.points for placement in chosen]
        rings, spare = dict(self._placed), [iter(indices) for indices in self._unplaced]
        for placement, points in zip(
            chosen, settled(laid, self._fixed, self._target) if laid else [], strict=True
        ):
            rings[next(spare[placement.kind])] = tuple((y, x) for y, x in pairs_of(points * scale).tolist())
        ordered = tuple(rings[index] for index in range(len(self._pieces)))
        if check_filling(self._silhouette, self._pieces, ordered, flips=self._flips):
            return False
        covered = shapely.union_all([shapely.Polygon(np.array(ring) / scale) for ring in ordered])
        overlap = overlap_of(self._target.region, covered)
        if self.best is None or overlap > self.best.overlap:
            self.best = Arrangement(ordered, scale, overlap)
        return True
