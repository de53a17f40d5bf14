"""Walls as lines from corner to corner. One on the outline has a place beyond the board on one side."""

from solver.puzzle.board import SIDE_STEPS, Board, Cell
from solver.puzzle.strokes import Step, step_between


def sides_round(cell: Cell) -> list[Step]:
    return [step_between(cell, (cell[0] + down, cell[1] + right)) for down, right in SIDE_STEPS]


def all_sides(board: Board) -> list[Step]:
    """With those of the outline, in reading order."""
    return sorted({side for cell in board.cells for side in sides_round(cell)})


def ends_of(side: Step) -> Step:
    """Its two corners, each named by the cell whose top left it is. The side's first cell is to the left
    of an upright side, and above a level one."""
    (row, _), second = side
    return second, (second[0] + 1, second[1]) if row == second[0] else (second[0], second[1] + 1)


def corners_of(board: Board) -> Board:
    """The board whose cells are the corners of this one's."""
    corners = frozenset(corner for side in all_sides(board) for corner in ends_of(side))
    return Board(board.height + 1, board.width + 1, corners)
