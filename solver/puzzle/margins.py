"""Clues round a board. Each has the cell where it is printed, so doubts and rules can point at it.

The clue nearest the top of column 3 is at (-1, 3), and the one above that is at (-2, 3).
"""

from typing import Literal

from solver.puzzle.board import Board, Cell

Side = Literal["top", "bottom", "left", "right"]
SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")

Margin = tuple[tuple[str, ...], ...]
"""For each column or row, its clues on one side, from top to bottom or from left to right."""


def line_count(side: Side, board: Board) -> int:
    return board.width if side in ("top", "bottom") else board.height


def place(side: Side, line: int, board: Board, depth: int = 1) -> Cell:
    """The cell `depth` steps beyond this end of a column or row."""
    if side in ("top", "bottom"):
        return (-depth if side == "top" else board.height - 1 + depth, line)
    return (line, -depth if side == "left" else board.width - 1 + depth)


def locate(cell: Cell, board: Board) -> tuple[Side, int, int] | None:
    """The side, line and depth of a cell in a margin. None on the board, and off its corners."""
    row, column = cell
    if 0 <= column < board.width and not 0 <= row < board.height:
        return ("top", column, -row) if row < 0 else ("bottom", column, row - board.height + 1)
    if 0 <= row < board.height and not 0 <= column < board.width:
        return ("left", row, -column) if column < 0 else ("right", row, column - board.width + 1)
    return None


def stack_of(side: Side, line: int, count: int, board: Board) -> tuple[Cell, ...]:
    """The cells of this many clues at one end of a line, nearest first."""
    return tuple(place(side, line, board, depth) for depth in range(1, count + 1))


def line_from(end: Cell, board: Board) -> list[Cell]:
    """The row or column that a clue in a margin looks along, nearest cell first."""
    row, column = end
    line = board.rows[row] if 0 <= row < board.height else board.columns[column]
    return line if min(end) < 0 else line[::-1]


def named(cell: Cell, board: Board) -> str:
    """A place on the board or round it, for a message. Rows and columns count from 1."""
    if where := locate(cell, board):
        side, line, _ = where
        return f"{side}, {'column' if side in ('top', 'bottom') else 'row'} {line + 1}"
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def places_of(side: Side, margin: Margin, board: Board) -> dict[Cell, str]:
    return {
        place(side, line, board, len(clues) - index if side in ("top", "left") else index + 1): token
        for line, clues in enumerate(margin)
        for index, token in enumerate(clues)
    }
