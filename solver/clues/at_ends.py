"""Clues that stand outside the board, at the ends of its rows and columns."""

from dataclasses import dataclass
from string import ascii_uppercase, digits

from solver.clues.kind import Kind
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import COLOURS, IN, OUT

LARGEST_IN_TOTAL = 4
"""Of the numbers that a total adds up."""


@dataclass(frozen=True)
class AtEnds(Kind):
    def alphabet(self, length: int) -> tuple[str, ...]:
        """Every token that may stand at the end of a line of this many cells; `.` is none."""
        return EMPTY, *map(str, range(length + 1))


@dataclass(frozen=True)
class Counts(AtEnds):
    """One number, from 0."""


@dataclass(frozen=True)
class EndSymbols(AtEnds):
    """One letter or digit."""

    def alphabet(self, length: int) -> tuple[str, ...]:
        return EMPTY, *digits[1:], *ascii_uppercase


@dataclass(frozen=True)
class Arrows(AtEnds):
    """An arrow into the board or out of it."""

    def alphabet(self, length: int) -> tuple[str, ...]:
        return EMPTY, IN, OUT


@dataclass(frozen=True)
class Stacks(AtEnds):
    """Several clues may stand at one end of a line."""


@dataclass(frozen=True)
class Totals(Stacks):
    """A sum, and then a count."""

    def alphabet(self, length: int) -> tuple[str, ...]:
        return super().alphabet(length * LARGEST_IN_TOTAL)


@dataclass(frozen=True)
class Runs(Stacks):
    """The lengths of the runs in a line, above or to the left of an empty board."""


@dataclass(frozen=True)
class ColouredRuns(Runs):
    def alphabet(self, length: int) -> tuple[str, ...]:
        runs = (f"{run}{colour}" for colour in COLOURS[1:] for run in range(1, length + 1))
        return *super().alphabet(length), *runs
