"""A chosen set of cells hangs together."""

from collections.abc import Mapping

from solver.engine.model import FALSE, Lit, Rule
from solver.puzzle.board import Board, Cell

# Layers propagate best, but their number of variables grows with the cube of the reach.
_LONGEST_LAYERED_REACH = 16


def connected(rule: Rule, board: Board, chosen: Mapping[Cell, Lit], root: Cell, reach: int) -> None:
    """Every chosen cell is within `reach` side steps of `root`, through chosen cells."""
    if reach <= _LONGEST_LAYERED_REACH:
        _by_layers(rule, board, chosen, root, reach)
    else:
        _by_ranks(rule, board, chosen, root, reach)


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


def _by_ranks(rule: Rule, board: Board, chosen: Mapping[Cell, Lit], root: Cell, reach: int) -> None:
    """Each chosen cell but the root leans on a chosen neighbour of lower rank."""
    ranks = {cell: rule.model.new_rank(reach) for cell in chosen}
    for cell, literal in chosen.items():
        if cell == root:
            continue
        leans = {near: rule.model.new() for near in board.neighbours(cell) if near in chosen}
        rule.any_of(list(leans.values()), literal)
        for near, lean in leans.items():
            rule.all_of([literal, chosen[near]], lean)
            rule.precedes(ranks[near], ranks[cell], lean)
