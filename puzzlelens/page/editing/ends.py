"""The ends of rows and columns, as places to tap. Each is named by the cell just beyond the board."""

from solver.catalogue import layout_of
from solver.clues.at_ends import AtEnds, Runs, Stacks
from solver.clues.grids import TwinSquares
from solver.puzzle.board import Cell
from solver.puzzle.margins import SIDES, Side, line_count, line_from, locate, place, stack_of
from solver.puzzle.puzzle import Puzzle

TOTALS = ("the sum", "the number of blocks")
"""Nearest the board first."""
NEAR_SIDES: dict[Side, Side] = {"top": "top", "bottom": "top", "left": "left", "right": "left"}


def ends_of(puzzle: Puzzle) -> list[Cell]:
    """Wherever a clue may stand. A line's stack is printed at one of its ends only."""
    layout, board = layout_of(puzzle), puzzle.board
    sides = SIDES if layout.has(AtEnds) else ()
    if layout.has(Stacks):
        used = {NEAR_SIDES[side]: side for side, margin in puzzle.margins.items() if any(margin)}
        usual: tuple[Side, Side] = ("top", "left") if layout.has(Runs) else ("bottom", "right")
        sides = tuple(used.get(NEAR_SIDES[side], side) for side in usual)
    ends = (place(side, line, board) for side in sides for line in range(line_count(side, board)))
    # No clue stands over the gap between twins.
    return [end for end in ends if not layout.has(TwinSquares) or line_from(end, board)]


def end_at(puzzle: Puzzle, cell: Cell) -> tuple[Side, int] | None:
    """The side and the line. Beyond a board that has no margins there are only places for more cells."""
    where = locate(cell, puzzle.board) if layout_of(puzzle).has(AtEnds) else None
    return where and where[:2]


def stack_cells(puzzle: Puzzle, cell: Cell) -> tuple[Cell, ...]:
    """An end takes as much room as the longest stack on its side. A cell on the board is just itself."""
    if not (where := end_at(puzzle, cell)):
        return (cell,)
    side, line = where
    return stack_of(side, line, max([1, *map(len, puzzle.margins.get(side, ()))]), puzzle.board)
