"""Paths that join pairs of cells and never meet, under the rules `pair`, `path` and `fill`."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from solver.engine.answers import BREADTHS
from solver.engine.model import FALSE, TRUE, Holds, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell

Side = tuple[Cell, Cell]
Ends = Mapping[Cell, str]


class _Paths(NamedTuple):
    steps: dict[Side, Lit]
    used: dict[Cell, Lit]


def links(model: Model, board: Board, ends: Ends, *, everywhere: bool) -> None:
    # Published paths fill the board and never turn straight back, and such paths are found far sooner.
    model.narrowed = not model.explaining and model.breadth == BREADTHS[0]
    steps, used = _paths(model, board, ends, taut=model.narrowed)
    for side, step in steps.items():
        model.mark(Atom("step", side), step)
    for cell in used if everywhere or model.narrowed else ():
        model.rule("fill", at=[cell]).all_of([used[cell]])
    if not model.explaining and not model.narrowed and (only := _only_way(model, board, ends)) is not None:
        model.define.any_of([TRUE if only else FALSE])
        model.define.all_of([steps[side] for side in only])

    def has_loop(holds: Holds) -> bool:
        groups = board.groups(board.cells, [side for side, step in steps.items() if not holds(step)])
        loops = [group for group in groups if len(group) > 1 and group.isdisjoint(ends)]
        for loop in loops:
            drawn = [step for side, step in steps.items() if side[0] in loop and holds(step)]
            model.rule("path").any_of([~step for step in drawn])
        return bool(loops)

    model.vetoes.append(has_loop)


def _paths(model: Model, board: Board, ends: Ends, *, taut: bool) -> _Paths:
    """Each cell carries the number of its pair in binary. Loops with no end on them are still allowed."""
    steps = {side: model.new() for side in board.sides}
    used = {cell: TRUE if cell in ends else model.new() for cell in sorted(board.cells)}
    names = sorted(set(ends.values()))
    bits = {cell: [model.new() for _ in range(max(len(names) - 1, 0).bit_length())] for cell in used}
    for cell, is_used in used.items():
        rule = model.rule("path", at=[cell])
        own = [steps[min(cell, near), max(cell, near)] for near in board.neighbours(cell)]
        if cell in ends:
            rule.exactly(1, own)
            number = names.index(ends[cell])
            model.clue("pair", cell).all_of(
                [bit if number >> n & 1 else ~bit for n, bit in enumerate(bits[cell])]
            )
            continue
        # Two steps or none, as clauses, from which the search learns more than from a sum.
        rule.none_of([*own, *bits[cell]], ~is_used)
        rule.any_of(own, is_used)
        for step in own:
            rule.any_of([other for other in own if other != step], is_used)
        for three in combinations(own, 3):
            rule.between(three, 0, 2)
    for (first, second), step in steps.items():
        rule = model.rule("path", at=(first, second))
        for here, there in zip(bits[first], bits[second], strict=True):
            rule.same(here, there, step)
    for a, b, c, d in board.windows:
        for some in combinations((steps[a, b], steps[a, c], steps[b, d], steps[c, d]), 3 if taut else 4):
            model.rule("path", at=(a, b, c, d)).any_of([~step for step in some])
    return _Paths(steps, used)


def _only_way(outer: Model, board: Board, ends: Ends) -> list[Side] | None:
    """The steps of the one possible solution, no steps if there is none, or None if neither was shown.

    Any solution can be pulled taut, and its corners then pushed down into unused cells. Each such move leaves
    a cell unused. So if just one solution allows no move, and it uses every cell, there is no other at all.
    """
    from solver.engine.cpsat import Search  # Slow to import.

    model = Model(outer.budget, outer.breadth)
    steps, used = _paths(model, board, ends, taut=True)
    for a, b, c, d in board.windows:
        model.define.any_of([used[d]], steps[a, b], steps[a, c])
        model.define.any_of([used[c]], steps[a, b], steps[b, d])
    found: list[list[Side]] = []

    def may_be_the_only_one(holds: Holds) -> bool:
        found.append([side for side, step in steps.items() if holds(step)])
        return len(found) == 1 and all(map(holds, used.values()))

    if not ends or Search(model).solutions(model.budget, may_be_the_only_one) != "exhausted":
        return None
    return found[0] if found else []
