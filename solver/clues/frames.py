"""Empty boards that are to be filled with pieces, or cut into them."""

from dataclasses import dataclass

from solver.clues.grids import Squares, TwinSquares
from solver.puzzle.board import Board, Cell
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Puzzle


@dataclass(frozen=True)
class Frames(Squares):
    """One board of any outline, with nothing printed in it but voids."""

    ragged: bool = True
    is_sum: bool = False
    """It is printed as an addition, with a plus sign, and a line above the last row."""


@dataclass(frozen=True)
class TwinFrames(Frames, TwinSquares):
    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return EMPTY, VOID, OUTSIDE


@dataclass(frozen=True)
class ManyFrames(Frames):
    """Any number of them make the puzzle. They stand apart in its grid, with `-` between."""


def frames_of(puzzle: Puzzle) -> list[frozenset[Cell]]:
    """The cells of each, in reading order. Voids join the parts of a frame, but are left out of it."""
    board = puzzle.board
    whole = Board(board.height, board.width, board.cells | board.voids)
    return [cells for group in whole.groups(whole.cells) if (cells := group - board.voids)]
