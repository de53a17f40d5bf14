"""CP-SAT's two choices: which pieces fill the figure's corners, and where the others go."""

from collections import Counter

import numpy as np
from scipy.sparse.csgraph import connected_components

from solver.engine.budget import Budget
from solver.engine.model import FALSE, TRUE, Holds, Lit, Model
from solver.silhouettes.hulls.frames import Frame
from solver.silhouettes.hulls.kit import Bools, Joint, Placements
from solver.silhouettes.hulls.placements import OVERLAP_PER_SLACK, free_placements

# In CP-SAT's deterministic seconds: one hard choice must not starve the others.
_EFFORT = 0.3


def skeletons(frame: Frame, placed: Placements, most: int, budget: Budget) -> list[Placements]:
    """Up to `most` sets of pieces that fill every corner. Each begins with those already placed."""
    options = placed + frame.anchored()
    model, chosen = _packing(frame, options, Counter(frame.kit.kind_of_piece), budget, every_piece=False)
    model.define.all_of(chosen[: len(placed)])
    for fillers in frame.covered_by(options).T:
        model.define.any_of(_where(chosen, fillers))
    # With no piece to spare, nothing else can give a piece company.
    has_spare = model.new()
    pieces = len(frame.kit.kind_of_piece)
    model.define.between(chosen, 0, pieces - 1, has_spare)
    model.define.between(chosen, pieces, pieces, ~has_spare)
    for own, touching in zip(chosen, _touching(frame, options, Joint.SLID), strict=True):
        model.define.any_of([has_spare, *_where(chosen, touching)], own)
    return [options[choice] for choice in _choices(model, chosen, most, budget)]


def completions(
    frame: Frame, fixed: Placements, joint: Joint, most: int, budget: Budget, *, whole: bool
) -> list[Placements]:
    """Ways to add the others so that each meets another by `joint`, and if `whole`, all hang together."""
    spare = Counter(frame.kit.kind_of_piece) - Counter(fixed.kinds.tolist())
    among_fixed = _touching(frame, fixed, joint)
    groups, group_of = connected_components(among_fixed, directed=False)
    if not spare:
        return [fixed] if (groups == 1 if whole else among_fixed.any(axis=1).all()) else []
    options = free_placements(frame, fixed, list(spare.elements()), joint)
    meets = options.joints(fixed, frame.slack) <= joint
    meets_group = np.array([meets[:, group_of == group].any(axis=1) for group in range(groups)])
    in_need = np.full(groups, groups > 1) if whole else np.bincount(group_of) == 1
    can_serve = meets_group[in_need].sum(axis=0).max(initial=0) * spare.total()
    if (
        set(spare) - set(options.kinds)
        or not meets_group[in_need].any(axis=1).all()
        or can_serve < sum(in_need)
    ):
        return []
    model, chosen = _packing(frame, options, spare, budget, every_piece=True)
    touching = _touching(frame, options, joint) & (spare.total() > 1)
    for servers in meets_group[in_need]:
        model.define.any_of(_where(chosen, servers))
    for index in np.flatnonzero(~meets.any(axis=1)):
        model.define.any_of(_where(chosen, touching[index]), chosen[index])
    if whole:
        _hang_together(model, chosen, touching, meets_group, spare.total())
    return [fixed + options[choice] for choice in _choices(model, chosen, most, budget)]


def _packing(
    frame: Frame, options: Placements, stock: Counter[int], budget: Budget, *, every_piece: bool
) -> tuple[Model, list[Lit]]:
    model = Model(budget, len(options))
    chosen = [model.new() for _ in range(len(options))]
    for kind, count in stock.items():
        model.define.between(_where(chosen, options.kinds == kind), count * every_piece, count)
    if stock.total() > 1:
        overlapping = np.triu(options.gaps(options) < -OVERLAP_PER_SLACK * frame.slack, 1)
        for own, others in zip(chosen, overlapping, strict=True):
            model.define.none_of(_where(chosen, others), own)
    return model, chosen


def _hang_together(model: Model, chosen: list[Lit], touching: Bools, meets_group: Bools, steps: int) -> None:
    """Spread from the first group of fixed pieces, one added piece a step, and reach everything."""
    groups = [TRUE] + [FALSE] * (len(meets_group) - 1)
    pieces = [FALSE] * len(chosen)
    for _ in range(steps):
        pieces = [
            _either(model, _where(groups, meets) + _where(pieces, touches), given=own)
            for own, meets, touches in zip(chosen, meets_group.T, touching, strict=True)
        ]
        groups = [
            _either(model, [before, *_where(pieces, meets)])
            for before, meets in zip(groups, meets_group, strict=True)
        ]
    model.define.all_of(groups)
    for own, reached in zip(chosen, pieces, strict=True):
        model.define.any_of([reached], own)


def _either(model: Model, literals: list[Lit], given: Lit = TRUE) -> Lit:
    """Exactly `given` and one of the literals, so that a choice is listed only once."""
    literals = [literal for literal in literals if literal != FALSE]
    if not literals or TRUE in literals:
        return given if literals else FALSE
    result = model.new()
    model.define.any_of(literals, result)
    model.define.all_of([given], result)
    model.define.none_of(literals, given, ~result)
    return result


def _touching(frame: Frame, placements: Placements, joint: Joint) -> Bools:
    return placements.joints(placements, frame.slack) <= joint


def _where(literals: list[Lit], mask: Bools) -> list[Lit]:
    return [literals[index] for index in np.flatnonzero(mask).tolist()]


def _choices(model: Model, chosen: list[Lit], most: int, budget: Budget) -> list[list[int]]:
    from solver.engine.cpsat import Search  # OR-Tools is slow to import, and generating needs none of it.

    found: list[list[int]] = []

    def visit(holds: Holds) -> bool:
        found.append([index for index, literal in enumerate(chosen) if holds(literal)])
        return len(found) < most

    Search(model).solutions(Budget(budget.deadline, budget.cancel, min(budget.effort, _EFFORT)), visit)
    budget.check()
    return found
