"""The check of a grid that is filled with no symbol twice in a group."""

from collections.abc import Collection, Iterable

from solver.checks.cells import filled_in, repeats, still_empty
from solver.engine.results import Broken
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


def filled_without_repeats(
    puzzle: Puzzle, marks: Marks, symbols: Collection[str], groups: Iterable[tuple[str, list[Cell]]]
) -> tuple[dict[Cell, str], list[Broken]]:
    """What each cell holds, and the faults under the rules `cell`, `given` and each group's own."""
    values, broken = filled_in(puzzle, marks, symbols, "cell")
    for name, cells in groups:
        broken += repeats(values, cells, name, name)
    return values, broken + still_empty(puzzle, values, "cell")
