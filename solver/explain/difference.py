"""Where two solutions of an ambiguous puzzle part ways."""

from solver.catalogue import genres_named
from solver.puzzle.atoms import cells_of
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


def difference(puzzle: Puzzle, first: Marks, second: Marks) -> tuple[Cell, ...]:
    """The cells of the marks that only one of them has. Empty when the genre counts the two as the same."""
    essence = genres_named(puzzle.genre)[0].essence
    return cells_of(essence(first) ^ essence(second))
