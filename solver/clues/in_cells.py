"""Clues that stand in cells."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from solver.clues.kind import Kind
from solver.puzzle.puzzle import SPLIT
from solver.puzzle.tiling import HEX_DIRECTIONS
from solver.puzzle.tokens import on_grey

DIGITS = range(1, 10)
PIPS = range(19)
LARGEST_SUM = sum(DIGITS)
"""Of a clue in a split cell."""


@dataclass(frozen=True)
class InCells(Kind):
    """Its clues are tokens of the grid, which every layer knows by their spelling."""


@dataclass(frozen=True)
class Symbols(InCells):
    names: tuple[str, ...]
    """`?`, single letters, and the names of pictures."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return self.names


@dataclass(frozen=True)
class Numbers(InCells):
    allowed: range | Literal["side", "area"] = DIGITS
    """These, or from 1 to the board's longer side or its area."""
    circled: bool = False
    """A number may also stand in a circle, typed `(7)`."""
    letters_over: int | None = None
    """On boards with a longer side than this, cells may also hold 0 or a capital letter."""
    zero_for_ten: bool = False
    """A board with a side of ten may keep to single digits, and so hold 0."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        side = max(height, width)
        largest = side if self.allowed == "side" else height * width
        numbers = list(map(str, self.allowed if isinstance(self.allowed, range) else range(1, largest + 1)))
        is_lettered = self.letters_over is not None and side > self.letters_over
        return (
            *numbers,
            *(f"({number})" for number in numbers if self.circled),
            *(("0", *ascii_uppercase[:side]) if is_lettered else ()),
            *(("0",) if self.zero_for_ten and side == 10 else ()),
        )


@dataclass(frozen=True)
class BlackNumbers(Numbers):
    """Numbers that are printed white on black cells, and typed plain."""


@dataclass(frozen=True)
class SignedNumbers(InCells):
    """Such as `3` and `-12`, but not 0. An answer may write the same number over one, and mean it."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return tuple(f"{sign}{number}" for sign in ("", "-") for number in range(1, 100))


@dataclass(frozen=True)
class GreyNumbers(InCells):
    """Numbers in grey cells, typed `[7]`."""

    allowed: range

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return tuple(map(on_grey, self.allowed))


@dataclass(frozen=True)
class Letters(InCells):
    """Any capital letter. Where words are listed, those of other alphabets too."""

    blank: str = ""
    """The letters that a blank cell stands for, if any."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return tuple(ascii_uppercase)


@dataclass(frozen=True)
class Pointers(InCells):
    """Numbers beside the board, each with an arrow along a line of hexagons, typed `3se`."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return tuple(f"{length}{way}" for length in range(max(height, width) + 1) for way in HEX_DIRECTIONS)


@dataclass(frozen=True)
class SplitCells(InCells):
    """Voids that a diagonal splits, with a number on either side or on both."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        sums = ("", *map(str, range(1, LARGEST_SUM + 1)))
        return tuple(f"{down}{SPLIT}{across}" for down in sums for across in sums if down or across)
