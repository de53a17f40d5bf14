"""What a puzzle is played on."""

from dataclasses import dataclass

from solver.clues.kind import Kind
from solver.errors import InputError
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Grid

TWIN_GAP = 2
"""Columns between two boards that make one puzzle."""


@dataclass(frozen=True)
class Surface(Kind):
    max_size: int = 0
    ragged: bool = False
    """The board may have voids, cut-outs and any outline. Otherwise it is a full rectangle."""
    square: bool = False
    full: bool = False
    """Every cell holds a clue."""
    written_over: bool = False
    """The answer is written in cells that hold a clue."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return (EMPTY, VOID, OUTSIDE) if self.ragged else (EMPTY,)


@dataclass(frozen=True)
class Squares(Surface):
    dots: bool = False
    """Empty cells are printed with a dot in the centre."""
    unruled: bool = False
    """The board is often printed with no grid lines."""


@dataclass(frozen=True)
class TwinSquares(Squares):
    """Two boards of one size make the puzzle. They stand side by side in its grid, with `-` between."""

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return EMPTY, OUTSIDE


@dataclass(frozen=True)
class Dots(Squares):
    """A dot stands at each corner of each cell. Walls join the dots, along the outline too."""


@dataclass(frozen=True)
class Islands(Squares):
    """Each clue stands in a circle, and is typed plain. Nothing else need be printed."""


@dataclass(frozen=True)
class Hexagons(Surface):
    ragged: bool = True


@dataclass(frozen=True)
class Crossings(Surface):
    """The cells are the crossings of the printed lines, as on a Go board."""


@dataclass(frozen=True)
class Figure(Surface):
    """A silhouette is printed, and no board."""


def require_width(grid: Grid, width: int, prefix: str) -> None:
    for number, row in enumerate(grid, start=1):
        if len(row) != width:
            raise InputError(
                f"{prefix}row {number}, column {min(len(row), width) + 1}: "
                f"this row has {len(row)} cells; it needs {width}"
            )
