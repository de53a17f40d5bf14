"""What a genre prints where. This picks the readers, validates typed files and fills the editor."""

from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import Literal

from solver.puzzle.marks import MarkKind
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID
from solver.puzzle.tiling import HEX_DIRECTIONS
from solver.puzzle.tokens import COLOURS, IN, OUT, on_grey

LARGEST_SUM = 45
"""Of the digits from 1 to 9, and so of a clue in a split cell."""
LARGEST_PIPS = 18
TWIN_GAP = 2
"""Columns between two boards that make one puzzle."""
LARGEST_IN_TOTAL = 4
"""Of the numbers that a total at the end of a line adds up."""


@dataclass(frozen=True)
class Bank:
    """A list printed beside the board."""

    key: str
    """Its name in `Puzzle.banks`, in a puzzle file and in the JSON."""
    holds: Literal["lengths", "symbols", "pairs", "words", "crossings"]
    """Entries look like `4` (drawn as a ship), `A` (printed as a range), `0-6` (a domino), `OULU` or
    `OULU@LUMI`."""
    ordered: bool = False
    """A pair is not the same either way round."""


@dataclass(frozen=True)
class Layout:
    marks: tuple[MarkKind, ...]
    """The kinds of mark that an answer is made of."""
    max_size: int
    numbers: Literal["side", "area", "digits", "pips"] | range | None = None
    """Cells may hold these, or a number from 1 to the board's side, its area or 9, or a domino's pips."""
    circled: bool = False
    """A number may also stand in a circle, typed `(7)`."""
    on_grey: range | None = None
    """These numbers may stand in a grey cell, typed `[7]`."""
    pointers: bool = False
    """Numbers stand beside the board, each with an arrow along a line of hexagons, typed `3se`."""
    letters_over: int | None = None
    """On boards with a longer side than this, cells may also hold 0 or a capital letter."""
    letters: bool = False
    """Cells may hold any capital letter."""
    symbols: tuple[str, ...] = ()
    """`?`, single letters, and the names of pictures."""
    split: bool = False
    """A void may be split by a diagonal, with a number on either side or on both."""
    ragged: bool = False
    """The board may have voids, cut-outs and any outline. Otherwise it is a full rectangle."""
    square: bool = False
    full: bool = False
    """Every cell holds a clue."""
    hexagonal: bool = False
    crossings: bool = False
    """The cells are the crossings of the printed lines, as on a Go board."""
    twin: bool = False
    """Two boards of one size make the puzzle. They stand side by side in its grid, with `-` between."""
    regions: bool = False
    """As many as the board has rows, each of that many cells. They are boxes unless the puzzle says."""
    areas: bool = False
    """Heavy lines mark off regions of any size."""
    walls: bool = False
    """Heavy lines stand between some cells."""
    margins: Literal["counts", "runs", "colours", "totals", "symbols", "arrows"] | None = None
    """What stands at the ends of rows and columns: a number from 0, a stack of numbers, one of coloured
    numbers, a sum and then a count, one symbol, or an arrow in or out."""
    writes_over: bool = False
    """The answer is written in cells that hold a clue."""
    banks: tuple[Bank, ...] = ()
    dots: bool = False
    """Our own prints put a dot in the centre of empty cells."""
    unruled: bool = False
    """The board is often printed with no rules between its cells."""
    silhouette: bool = False
    """A figure is printed, and no board."""

    @property
    def stacked(self) -> bool:
        """Several clues may stand at one end of a line."""
        return self.margins in ("runs", "colours", "totals")

    @property
    def has_runs(self) -> bool:
        """Stacks of any depth stand at one end of each line, and the board is empty."""
        return self.margins in ("runs", "colours")

    @property
    def has_words(self) -> bool:
        """Words are listed, and they and the cells may be in any alphabet."""
        return any(bank.holds in ("words", "crossings") for bank in self.banks)

    @property
    def has_text(self) -> bool:
        """Numbers or letters may be printed on the board or at the ends of its lines."""
        on_board = self.numbers or self.letters or self.split or any(len(name) == 1 for name in self.symbols)
        return bool(on_board) or self.margins not in (None, "arrows")

    def alphabet(self, height: int, width: int) -> tuple[str, ...]:
        """Every token that a cell of a board of this size may hold, but for letters of other alphabets."""
        side = max(height, width)
        largest = {"side": side, "area": height * width, "digits": 9, "pips": LARGEST_PIPS, None: 0}
        allowed = self.numbers
        if not isinstance(allowed, range):
            allowed = range(0 if allowed == "pips" else 1, largest[allowed] + 1)
        numbers = list(map(str, allowed))
        lettered = self.letters_over is not None and side > self.letters_over
        sums = ("", *map(str, range(1, LARGEST_SUM + 1))) if self.split else ()
        return (
            EMPTY,
            *((VOID, OUTSIDE) if self.ragged else ()),
            *((OUTSIDE,) if self.twin else ()),
            *self.symbols,
            *numbers,
            *(f"({number})" for number in numbers if self.circled),
            *map(on_grey, self.on_grey or ()),
            *(f"{length}{way}" for length in range(side + 1) for way in HEX_DIRECTIONS if self.pointers),
            *(("0", *ascii_uppercase[:side]) if lettered else ()),
            *(ascii_uppercase if self.letters else ()),
            *(f"{down}{SPLIT}{across}" for down in sums for across in sums if down or across),
        )

    def margin_alphabet(self, length: int) -> tuple[str, ...]:
        """Every token that may stand at the end of a line of this many cells; `.` is none."""
        if self.margins == "symbols":
            return (EMPTY, *digits[1:], *ascii_uppercase)
        if self.margins == "arrows":
            return (EMPTY, IN, OUT)
        largest = length * LARGEST_IN_TOTAL if self.margins == "totals" else length
        colours = COLOURS[1:] if self.margins == "colours" else ()
        return (
            EMPTY,
            *(map(str, range(largest + 1)) if self.margins else ()),
            *(f"{run}{colour}" for colour in colours for run in range(1, length + 1)),
        )
