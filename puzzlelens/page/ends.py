"""The ends of rows and columns, as places to tap. Each is named by the cell just beyond the board."""

from solver.board import Cell
from solver.margins import SIDES, Side, line_count, locate, place, stack_of
from solver.puzzle import Puzzle
from vision.drawing.board import layout_of

NEAR_SIDES: dict[Side, Side] = {"top": "top", "bottom": "top", "left": "left", "right": "left"}


def ends_of(puzzle: Puzzle) -> list[Cell]:
    """Wherever a clue may stand. A line's runs are printed at one of its ends only."""
    margins, board = layout_of(puzzle).margins, puzzle.board
    sides = SIDES if margins else ()
    if margins == "runs":
        used = {NEAR_SIDES[side]: side for side, margin in puzzle.margins.items() if any(margin)}
        sides = (used.get("top", "top"), used.get("left", "left"))
    return [place(side, line, board) for side in sides for line in range(line_count(side, board))]


def stack_cells(puzzle: Puzzle, cell: Cell) -> tuple[Cell, ...]:
    """An end takes as much room as the longest stack on its side. A cell on the board is just itself."""
    if not (where := locate(cell, puzzle.board)):
        return (cell,)
    side, line, _ = where
    return stack_of(side, line, max([1, *map(len, puzzle.margins.get(side, ()))]), puzzle.board)
