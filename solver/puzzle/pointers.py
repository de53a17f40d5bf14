"""The lines that numbers with arrows look along, beside a board of hexagons."""

from collections.abc import Iterator

from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.margins import named
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import pointer


def pointed_lines(puzzle: Puzzle) -> Iterator[tuple[Cell, int, list[Cell]]]:
    """Each clue's place, its number, and the places along its arrow, on the board or not."""
    reach = range(1, max(puzzle.board.height, puzzle.board.width))
    for (row, column), token in puzzle.clues.items():
        if clue := pointer(token):
            number, (down, right) = clue
            yield (row, column), number, [(row + down * far, column + right * far) for far in reach]


def refuse_stray_pointers(puzzle: Puzzle) -> None:
    for clue, _, line in pointed_lines(puzzle):
        if puzzle.board.cells.isdisjoint(line):
            raise InputError(f"{named(clue, puzzle.board)}: {puzzle.clues[clue]} points at no cell")
