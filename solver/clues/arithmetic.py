"""What puzzles of digits and sums print."""

from dataclasses import dataclass

from solver.clues.banks import Bank
from solver.clues.grids import Squares
from solver.clues.in_cells import InCells
from solver.puzzle.claims import is_claim


@dataclass(frozen=True)
class LongDivision(Squares):
    """A box for each digit, laid out as in `solver.puzzle.long_division`."""

    ragged: bool = True


@dataclass(frozen=True)
class Segments(Squares):
    """Each cell with a clue is a segment of a digit, as in `solver.puzzle.segments`. Others are paper."""


@dataclass(frozen=True)
class Claims(InCells):
    """Such as `x+r>7`, spelt as in `solver.puzzle.claims`."""

    def spells(self, token: str) -> bool:
        return is_claim(token)


@dataclass(frozen=True)
class DigitStrings(Bank):
    """Rows of digits, such as `159347279137`."""

    pattern = "[0-9]{3,60}"
    wanted = "a row of 3 to 60 digits"
