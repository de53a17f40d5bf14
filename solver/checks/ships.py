"""Judges a shaded fleet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set

from solver.engine.results import Broken
from solver.puzzle.board import Board, Cell
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symbols import WATER
from solver.rules.ships_clues import LineCount, fleet_of

_GOES_ON: dict[str, tuple[set[Cell], ...]] = {
    "ship-single": (set(),),
    "ship-middle": ({(-1, 0), (1, 0)}, {(0, -1), (0, 1)}),
    "ship-n": ({(1, 0)},),
    "ship-e": ({(0, -1)},),
    "ship-s": ({(-1, 0)},),
    "ship-w": ({(0, 1)},),
}
"""The steps from a printed part to the neighbouring cells of its ship."""


def fleet_faults(
    puzzle: Puzzle, sea: Board, ship_cells: Set[Cell], counts: Iterable[LineCount] = ()
) -> list[Broken]:
    """Of the ships in `sea`. Printed parts that are not among `ship_cells` are passed over."""
    shaded = sea.cells & ship_cells
    broken = [
        Broken("touch", ((row, column), near), "These cells touch at a corner.")
        for row, column in sorted(shaded)
        for near in shaded & {(row + 1, column - 1), (row + 1, column + 1)}
    ]
    broken += _unlike_the_print(puzzle, sea, shaded)
    for end, line, wanted in counts:
        if (count := len(shaded.intersection(line))) != wanted:
            message = f"The ship cells in this line number {count}, not {wanted}."
            broken.append(Broken("count", (*line, end), message, unfinished=count < wanted))
    ships, fleet = sea.groups(shaded), fleet_of(puzzle)
    lengths = Counter(map(len, ships))
    for length in sorted(lengths.keys() | fleet.keys(), reverse=True):
        if lengths[length] != fleet[length]:
            cells = tuple(sorted(cell for ship in ships if len(ship) == length for cell in ship))
            message = f"Ships of length {length}: {lengths[length]} drawn, {fleet[length]} in the fleet."
            may_grow = length <= max(fleet) and (len(shaded) < sum(fleet.elements()) or not cells)
            broken.append(Broken("fleet", cells, message, may_grow or lengths[length] < fleet[length]))
    return broken


def _unlike_the_print(puzzle: Puzzle, sea: Board, shaded: frozenset[Cell]) -> Iterator[Broken]:
    for cell, token in puzzle.clues.items():
        if cell not in shaded:
            continue
        steps = {(row - cell[0], column - cell[1]) for row, column in shaded & set(sea.neighbours(cell))}
        if token == WATER:
            yield Broken("given", (cell,), "This cell is water.")
        elif steps not in _GOES_ON[token]:
            may_grow = any(steps < wanted for wanted in _GOES_ON[token])
            yield Broken("given", (cell,), "The ship does not match this printed part.", may_grow)
