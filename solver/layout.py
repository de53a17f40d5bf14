"""What a genre prints where. This picks the readers, validates typed files and fills the editor."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from solver.marks import MarkKind
from solver.puzzle import EMPTY, OUTSIDE, VOID


@dataclass(frozen=True)
class Layout:
    marks: tuple[MarkKind, ...]
    """The kinds of mark that an answer is made of."""
    max_size: int
    numbers: Literal["side", "area"] | None = None
    """Cells may hold a number from 1 up to the board's side, or up to its area."""
    circled: bool = False
    """A number may also stand in a circle, typed `(7)`."""
    letters_over: int | None = None
    """On boards with a longer side than this, cells may also hold 0 or a capital letter."""
    symbols: tuple[str, ...] = ()
    """`?`, and keys of `solver.symbols.SHAPES`."""
    ragged: bool = False
    """The board may have voids, cut-outs and any outline. Otherwise it is a full rectangle."""
    square: bool = False
    regions: bool = False
    dots: bool = False
    """Our own prints put a dot in the centre of empty cells."""

    def alphabet(self, height: int, width: int) -> tuple[str, ...]:
        """Every token that a cell of a board of this size may hold."""
        side = max(height, width)
        largest = {"side": side, "area": height * width, None: 0}[self.numbers]
        numbers = [str(number) for number in range(1, largest + 1)]
        lettered = self.letters_over is not None and side > self.letters_over
        return (
            EMPTY,
            *((VOID, OUTSIDE) if self.ragged else ()),
            *self.symbols,
            *numbers,
            *(f"({number})" for number in numbers if self.circled),
            *(("0", *ascii_uppercase[:side]) if lettered else ()),
        )
