"""Geometry proposes placements, CP-SAT chooses among them, and the check has the last word.

That needs a list of poses. `free/` searches where there is none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from solver.engine.budget import Budget, OutOfTime
from solver.silhouettes.figure import CURVED, Arrangement, Attempt, Ring, Silhouette
from solver.silhouettes.hulls.check import UNFINISHED, arrangement_of, check_hull
from solver.silhouettes.hulls.choosing import completions, skeletons
from solver.silhouettes.hulls.frames import Frame, frames
from solver.silhouettes.hulls.free.search import FreeSearch
from solver.silhouettes.hulls.kit import Joint, Placements, kit_of
from solver.silhouettes.hulls.matching import matches
from solver.silhouettes.hulls.plane import ring_of
from solver.silhouettes.hulls.rules import HullRules
from solver.silhouettes.hulls.settling import Layout, Pair, settled
from solver.silhouettes.hulls.target import Target, fewest_corners, most_corners, target_of


@dataclass(frozen=True)
class _Pass:
    whole: bool
    """All pieces hang together, which is tidier than the rules demand."""
    plainness: float
    """A corner of the figure must be filled if it stands out by this many tolerances."""
    skeletons: int
    completions: int


_PASSES = (
    _Pass(whole=True, plainness=1, skeletons=4, completions=2),
    _Pass(whole=True, plainness=1, skeletons=24, completions=4),
    _Pass(whole=False, plainness=1, skeletons=24, completions=4),
    _Pass(whole=True, plainness=3, skeletons=24, completions=4),
)
# An answer that misfits by less than this many tolerances is kept at once. After a worse one, this many
# more skeletons may better it: a near miss must not stand in for an exact answer.
_GOOD_MISFIT = 0.3
_FURTHER_SKELETONS = 30
# Settling is exact only to first order, so a layout this near is settled again.
_NEAR_MISFIT = 1.5


def solve_hull(
    silhouette: Silhouette, rules: HullRules, budget: Budget, *, placed: Sequence[Ring] = ()
) -> Attempt:
    """Lay all the pieces so that their hull is the silhouette, keeping those in `placed` where they are."""
    target = target_of(silhouette)
    if target.dented:
        reason = "The silhouette has a dent, a hole or separate parts, and a convex hull has none."
        return Attempt(None, "impossible", reason)
    if silhouette.curved and not rules.has_circles:
        return replace(CURVED, reason=f'{CURVED.reason} If some are circles, list them, as in "4 circles".')
    if fewest_corners(target) > (most := most_corners(rules)):
        reason = f"The silhouette is too round: a hull of these pieces has at most {most} corners."
        return Attempt(None, "impossible", reason)
    if set(check_hull(silhouette, rules, placed)) - {UNFINISHED}:
        return Attempt(None, "impossible", "The pieces already placed break a rule.")
    search = (FreeSearch if rules.is_free else _Search)(silhouette, rules, target, placed, budget)
    try:
        search.run()
    except OutOfTime:
        if search.best is None:
            return Attempt(None, "timeout", "The time ran out before a way to lay the pieces was found.")
    if search.best is not None:
        return Attempt(search.best, "found", "The convex hull of the pieces is the silhouette.")
    these = "The remaining pieces" if placed else "The pieces"
    return Attempt(None, "none-found", f"{these} did not make this hull in any of the ways tried.")


class _Search:
    def __init__(
        self, silhouette: Silhouette, rules: HullRules, target: Target, placed: Sequence[Ring], budget: Budget
    ) -> None:
        self._silhouette, self._rules, self._target, self._budget = silhouette, rules, target, budget
        self._kit = kit_of(rules)
        self._placed = [np.array(ring) - target.centre for ring in placed]
        self._given = placed
        self._pins = np.array([ring.mean(axis=0) for ring in self._placed]).reshape(-1, 2)
        self._settled: dict[bytes, Layout | None] = {}
        self._misfit = np.inf
        self.best: Arrangement | None = None

    def run(self) -> None:
        """Leaves its answer in `best`."""
        known: dict[int, list[Frame]] = {}
        further = _FURTHER_SKELETONS
        for index, this in enumerate(_PASSES):
            if self.best is not None and (not this.whole or index > 2):
                return
            target = self._target.with_plain_corners(this.plainness)
            if this.plainness > 1 and len(target.corners) in known:
                continue
            if len(target.corners) not in known:
                known[len(target.corners)] = self._frames(target)
            for skeleton in self._skeletons(known[len(target.corners)], this):
                self._complete(skeleton, this)
                further -= self.best is not None
                if self._misfit <= _GOOD_MISFIT or not further:
                    return

    def _frames(self, target: Target) -> list[Frame]:
        if not self._given:
            return frames(self._kit, target, self._budget)
        found = matches(self._rules, self._given, target)
        return [Frame(self._kit, target, np.linalg.inv(m.drawing)) for m in found if m.turned_as_allowed]

    def _skeletons(self, candidates: list[Frame], this: _Pass) -> Iterator[Layout]:
        for frame in candidates:
            placed = frame.placements_of(self._placed)
            for skeleton in skeletons(frame, placed, this.skeletons, self._budget):
                key = frame.linear.tobytes() + skeleton.at.tobytes() + skeleton.poses.tobytes()
                if key not in self._settled:
                    self._settled[key] = self._settle(Layout(frame, skeleton), [], _NEAR_MISFIT)
                if (layout := self._settled[key]) and layout.misfit < self._misfit:
                    yield layout

    def _complete(self, skeleton: Layout, this: _Pass) -> None:
        frame, fixed = skeleton.frame, skeleton.placements
        for joint in (
            (Joint.CORNERS, Joint.HALVES, Joint.SLID)
            if len(fixed) < len(self._rules.pieces)
            else [Joint.SLID]
        ):
            for full in completions(frame, fixed, joint, this.completions, self._budget, whole=this.whole):
                layout = self._settle(Layout(frame, full), _contacts(full, whole=this.whole), 1)
                if layout:
                    self._offer(layout)
                    if layout.misfit <= skeleton.misfit + _GOOD_MISFIT:
                        return

    def _settle(self, layout: Layout, contacts: list[Pair], most_misfit: float) -> Layout | None:
        for _ in range(2):
            self._budget.check()
            result = settled(layout, contacts, self._pins)
            if result is None or result.misfit > 2 * _NEAR_MISFIT:
                return None
            if result.misfit <= _GOOD_MISFIT:
                return result
            layout = result
        return layout if layout.misfit <= most_misfit else None

    def _offer(self, layout: Layout) -> None:
        if layout.misfit >= self._misfit:
            return
        frame, placements = layout.frame, layout.placements
        drawing = np.linalg.inv(frame.linear)
        laid = [ring_of(ring @ drawing.T + self._target.centre) for ring in placements.rings]
        order = placements.in_order_of_pieces()
        if found := arrangement_of(self._silhouette, self._rules, self._given, laid, order, 1 / frame.scale):
            self.best, self._misfit = found, layout.misfit


def _contacts(placements: Placements, *, whole: bool) -> list[Pair]:
    """The pairs that are nearest to touching, and enough of them."""
    gaps = np.abs(placements.gaps(placements))
    if whole:
        return [(int(a), int(b)) for a, b in np.transpose(minimum_spanning_tree(gaps + 1).nonzero())]
    np.fill_diagonal(gaps, np.inf)
    return list(enumerate(gaps.argmin(axis=1).tolist()))
