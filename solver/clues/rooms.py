"""Numbered rooms in a maze."""

from solver.clues.on_lines import OnCorners
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle


class Rooms(OnCorners):
    """Each number stands in the middle of an open room of 2x2 cells."""

    def __init__(self) -> None:
        super().__init__(*map(str, range(1, 100)))

    def _require_known(self, token: str, where: str) -> None:
        if token not in self.names:
            raise InputError(f"{where}: {token!r} is not a room's number, from 1 to {self.names[-1]}")


def check_rooms(puzzle: Puzzle) -> None:
    """Raises InputError unless the rooms are whole, apart and empty."""
    taken = set(puzzle.clues)
    for corner, number in puzzle.corners.items():
        cells = set(corner.cells)
        if not cells <= puzzle.board.cells:
            raise InputError(f"room {number} is not all on the board; its number goes where four cells meet")
        if cells & taken:
            raise InputError(f"room {number} shares a cell with an arrow or with another room")
        if any(map(cells.issuperset, puzzle.walls)):
            raise InputError(f"room {number} has a wall inside it")
        taken |= cells
