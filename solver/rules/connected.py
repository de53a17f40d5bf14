"""A chosen set of cells hangs together."""

from collections.abc import Callable, Collection, Mapping

from solver.engine.model import FALSE, TRUE, Holds, Lit, Rule
from solver.puzzle.board import Board, Cell

# Layers propagate best, but their number of variables grows with the cube of the reach.
_LONGEST_LAYERED_REACH = 16


def connected(
    rule: Rule, board: Board, chosen: Mapping[Cell, Lit], root: Cell, reach: int, *, spare: int = 0
) -> None:
    """Every chosen cell is within `reach` side steps of `root`, through chosen cells.

    `spare` is how many variables the caller can afford for layers of a longer reach than usual.
    """
    if reach <= _LONGEST_LAYERED_REACH or reach * len(chosen) // 2 <= spare:
        _by_layers(rule, board, chosen, root, reach)
    else:
        rooted(rule, board, chosen, {root: TRUE}, reach)


def _by_layers(rule: Rule, board: Board, chosen: Mapping[Cell, Lit], root: Cell, reach: int) -> None:
    """Layer n is where a walk of n steps can end. Walks may turn back, so the last two suffice."""
    before: dict[Cell, Lit] = {}
    layer = {root: chosen[root]}
    for _ in range(reach):
        before, layer = layer, {}
        for cell in sorted({near for last in before for near in board.neighbours(last) if near in chosen}):
            sources = [before[near] for near in board.neighbours(cell) if near in before]
            reached = layer[cell] = rule.model.new()
            rule.any_of([chosen[cell]], reached)
            rule.any_of(sources, reached)
            rule.none_of(sources, ~reached, chosen[cell])
    for cell, literal in chosen.items():
        rule.any_of([layer.get(cell, FALSE), before.get(cell, FALSE)], literal)


def rooted(
    rule: Rule, board: Board, chosen: Mapping[Cell, Lit], roots: Mapping[Cell, Lit], reach: int
) -> None:
    """Each chosen cell that is no root leans on a chosen neighbour of lower rank."""
    ranks = {cell: rule.model.new_rank(reach) for cell in chosen}
    for cell, literal in chosen.items():
        if (is_root := roots.get(cell, FALSE)) == TRUE:
            continue
        leans = {near: rule.model.new() for near in board.neighbours(cell) if near in chosen}
        rule.any_of([*leans.values(), is_root], literal)
        for near, lean in leans.items():
            rule.all_of([literal, chosen[near]], lean)
            rule.precedes(ranks[near], ranks[cell], lean)


def all_connected(rule: Rule, board: Board, chosen: Mapping[Cell, Lit]) -> None:
    """Where no cell is known to be chosen. The first that is, in reading order, serves as the root."""
    model, roots, earlier = rule.model, {}, FALSE
    for cell in sorted(chosen):
        roots[cell], so_far = ~earlier, model.new()
        model.define.any_of([earlier, chosen[cell]], so_far)
        model.define.none_of([earlier, chosen[cell]], ~so_far)
        earlier = so_far
    rooted(rule, board, chosen, roots, len(chosen))


def all_connected_of_size(rule: Rule, board: Board, chosen: Mapping[Cell, Lit], size: int) -> None:
    """Where the clues make `size` cells chosen, so that any smaller group has a chosen neighbour.

    Groups are many, so all but the smallest are stated when a candidate cuts them off.
    """
    if rule.model.explaining:
        return all_connected(rule, board, chosen)

    def around(group: Collection[Cell]) -> list[Lit]:
        beside = {near for cell in group for near in board.neighbours(cell)}.difference(group)
        return [chosen[cell] for cell in sorted(beside)]

    def is_split(holds: Holds) -> bool:
        groups = board.groups(cell for cell, literal in chosen.items() if holds(literal))
        for group in sorted(groups, key=len)[:-1]:
            rule.any_of(around(group), chosen[min(group)])
        return len(groups) > 1

    for group in (*((cell,) for cell in chosen), *board.sides):
        if len(group) < size:
            rule.any_of(around(group), *(chosen[cell] for cell in group))
    return rule.model.vetoes.append(is_split)


def within_reach(board: Board, root: Cell, reach: int, is_open: Callable[[Cell], bool]) -> dict[Cell, int]:
    """The cells that up to `reach` side steps through open cells lead to, with the fewest steps to each."""
    steps, found = {root: 0}, [root]
    for cell in found:
        for near in board.neighbours(cell) if steps[cell] < reach else ():
            if near not in steps and is_open(near):
                steps[near] = steps[cell] + 1
                found.append(near)
    return steps
