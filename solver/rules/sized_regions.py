"""Numbers in cells, where each joined group of equal numbers has that many cells."""

from collections.abc import Collection, Mapping

from solver.engine.model import FALSE, Lit, Model
from solver.puzzle.board import Board, Cell
from solver.rules.connected import connected, within_reach

Sizes = Mapping[Cell, Mapping[int, Lit]]
"""For each cell, the numbers that it might hold."""


def sized_regions(model: Model, name: str, board: Board, sizes: Sizes, givens: Mapping[Cell, int]) -> None:
    """A region grows from each given number in it. One that has none grows from its first cell."""
    owners: dict[Cell, list[Lit]] = {cell: [] for cell in sizes}
    for root, size in givens.items():
        for cell, held in _given_region(model, name, board, sizes, root, size).items():
            owners[cell].append(held)
    free = {cell for cell in sizes if model.explaining or cell not in givens}
    for cell, literals in _other_regions(model, name, board, sizes, free).items():
        rule, has_given = model.rule(name, at=[cell]), model.new()
        rule.any_of(owners[cell], has_given)
        rule.none_of(owners[cell], ~has_given)
        rule.exactly(1, [has_given, *literals])


def _given_region(
    model: Model, name: str, board: Board, sizes: Sizes, root: Cell, size: int
) -> dict[Cell, Lit]:
    rule = model.clue(name, root)
    region = {cell: model.new() for cell in within_reach(board, root, size - 1, lambda at: size in sizes[at])}
    rule.all_of([region[root]])
    rule.exactly(size, region.values())
    connected(rule, board, region, root, size - 1)
    for cell, held in region.items():
        rule.all_of([sizes[cell][size]], held)
        for near in board.neighbours(cell):
            rule.any_of([region.get(near, FALSE)], held, sizes[near].get(size, FALSE))
    return region


def _other_regions(
    model: Model, name: str, board: Board, sizes: Sizes, free: Collection[Cell]
) -> dict[Cell, list[Lit]]:
    """For each free cell, a literal for each first cell that its region might have."""
    alike = _alike(model, board, sizes)
    firsts: dict[Cell, list[Lit]] = {cell: [] for cell in sorted(free)}
    ranks = {cell: model.new_rank(max(sizes[cell]) - 1) for cell in firsts}
    for root in firsts:
        rule, later = model.rule(name, at=[root]), {cell for cell in free if cell > root}
        steps = within_reach(board, root, max(sizes[root]) - 1, later.__contains__)
        region = {cell: model.new() for cell in steps}
        rule.none_of(region.values(), ~region[root])
        number = [(-size, holds) for size, holds in sizes[root].items()]
        rule.total([*((1, held) for held in region.values()), *number], 0, 0, region[root])
        for cell, held in region.items():
            firsts[cell].append(held)
            for near in board.neighbours(cell):
                rule.any_of([region.get(near, FALSE)], held, alike[cell, near])
        # Any other cell of such a region leans on a neighbour that is nearer to the first.
        leans = {near: model.new() for near in board.neighbours(root) if near in free}
        for held in firsts[root][:-1]:
            rule.any_of(list(leans.values()), held)
        for near, lean in leans.items():
            rule.all_of([alike[root, near], ~region[root]], lean)
            rule.precedes(ranks[near], ranks[root], lean)
    return firsts


def _alike(model: Model, board: Board, sizes: Sizes) -> dict[tuple[Cell, Cell], Lit]:
    """Whether two neighbours hold the same number, by either order of the two."""
    alike = {}
    for first, second in board.sides:
        same = alike[first, second] = alike[second, first] = model.new()
        for size in sorted({*sizes[first], *sizes[second]}):
            here, there = sizes[first].get(size, FALSE), sizes[second].get(size, FALSE)
            model.define.any_of([same], here, there)
            model.define.same(here, there, same)
    return alike
