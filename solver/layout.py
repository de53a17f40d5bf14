"""What a genre prints where. This picks the readers, validates typed files and fills the editor."""

from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import Literal

from solver.marks import MarkKind
from solver.puzzle import EMPTY, OUTSIDE, SPLIT, VOID

LARGEST_SUM = 45
"""Of the digits from 1 to 9, and so of a clue in a split cell."""
LARGEST_PIPS = 18


@dataclass(frozen=True)
class Bank:
    """A list printed beside the board."""

    key: str
    """Its name in `Puzzle.banks`, in a puzzle file and in the JSON."""
    holds: Literal["lengths", "symbols", "pairs", "words"]
    """Entries look like `4` (drawn as a ship), `A` (printed as a range), `0-6` (a domino) or `OULU`."""


@dataclass(frozen=True)
class Layout:
    marks: tuple[MarkKind, ...]
    """The kinds of mark that an answer is made of."""
    max_size: int
    numbers: Literal["side", "area", "digits", "pips"] | None = None
    """Cells may hold a number from 1 up to the board's side, its area or 9, or from 0 as on a domino."""
    circled: bool = False
    """A number may also stand in a circle, typed `(7)`."""
    letters_over: int | None = None
    """On boards with a longer side than this, cells may also hold 0 or a capital letter."""
    letters: bool = False
    """Cells may hold any capital letter."""
    symbols: tuple[str, ...] = ()
    """`?`, and keys of `solver.symbols.SHAPES` or of `SHIP_PARTS`, or `WATER`."""
    split: bool = False
    """A void may be split by a diagonal, with a number on either side or on both."""
    ragged: bool = False
    """The board may have voids, cut-outs and any outline. Otherwise it is a full rectangle."""
    square: bool = False
    full: bool = False
    """Every cell holds a clue."""
    regions: bool = False
    margins: Literal["counts", "runs", "symbols"] | None = None
    """What stands at the ends of rows and columns: a number from 0, a stack of numbers, or one symbol."""
    banks: tuple[Bank, ...] = ()
    dots: bool = False
    """Our own prints put a dot in the centre of empty cells."""
    unruled: bool = False
    """The board is often printed with no rules between its cells."""
    silhouette: bool = False
    """A figure is printed, and no board."""

    def alphabet(self, height: int, width: int) -> tuple[str, ...]:
        """Every token that a cell of a board of this size may hold."""
        side = max(height, width)
        largest = {"side": side, "area": height * width, "digits": 9, "pips": LARGEST_PIPS, None: 0}
        numbers = [str(n) for n in range(0 if self.numbers == "pips" else 1, largest[self.numbers] + 1)]
        lettered = self.letters_over is not None and side > self.letters_over
        sums = ("", *map(str, range(1, LARGEST_SUM + 1))) if self.split else ()
        return (
            EMPTY,
            *((VOID, OUTSIDE) if self.ragged else ()),
            *self.symbols,
            *numbers,
            *(f"({number})" for number in numbers if self.circled),
            *(("0", *ascii_uppercase[:side]) if lettered else ()),
            *(ascii_uppercase if self.letters else ()),
            *(f"{down}{SPLIT}{across}" for down in sums for across in sums if down or across),
        )

    def margin_alphabet(self, length: int) -> tuple[str, ...]:
        """Every token that may stand at the end of a line of this many cells; `.` is none."""
        if self.margins == "symbols":
            return (EMPTY, *digits[1:], *ascii_uppercase)
        return (EMPTY, *(map(str, range(length + 1)) if self.margins else ()))
