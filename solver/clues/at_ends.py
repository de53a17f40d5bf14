"""Clues that stand outside the board, at the ends of its rows and columns."""

from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import ClassVar

from solver.clues.kind import Kind
from solver.errors import InputError
from solver.puzzle.margins import line_count, named, place
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import COLOURS, IN, OUT

LARGEST_IN_TOTAL = 4
"""Of the numbers that a total adds up."""


@dataclass(frozen=True)
class AtEnds(Kind):
    wanted: ClassVar[str] = ""
    """What a clue is, for a message, unless it is a number."""

    def alphabet(self, length: int) -> tuple[str, ...]:
        """Every token that may stand at the end of a line of this many cells; `.` is none."""
        return EMPTY, *map(str, range(length + 1))

    def validate(self, puzzle: Puzzle) -> None:
        board = puzzle.board
        for side, margin in puzzle.margins.items():
            lines, length = ("columns", board.height) if side in ("top", "bottom") else ("rows", board.width)
            if len(margin) != (needed := line_count(side, board)):
                raise InputError(f"{side} has {len(margin)} entries; the board has {needed} {lines}")
            alphabet = set(self.alphabet(length)) - {EMPTY}
            wanted = self.wanted or f"a number from 0 to {len(alphabet) - 1}"
            for line, tokens in enumerate(margin):
                end = place(side, line, board)
                if len(tokens) > 1 and not isinstance(self, Stacks):
                    raise InputError(f"{named(end, board)}: there is room for one clue only")
                if stray := [token for token in tokens if token not in alphabet]:
                    raise InputError(f"{named(end, board)}: {stray[0]!r} is not {wanted}")


@dataclass(frozen=True)
class Counts(AtEnds):
    """One number, from 0."""


@dataclass(frozen=True)
class StrokeCounts(Counts):
    """Of strokes, which may run along each side of a cell and across it too."""

    def alphabet(self, length: int) -> tuple[str, ...]:
        return super().alphabet(2 * length + 1)


@dataclass(frozen=True)
class EndSymbols(AtEnds):
    """One letter or digit."""

    wanted = "a letter or a digit"

    def alphabet(self, length: int) -> tuple[str, ...]:
        return EMPTY, *digits[1:], *ascii_uppercase


@dataclass(frozen=True)
class Arrows(AtEnds):
    """An arrow into the board or out of it."""

    wanted = "in or out"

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
    wanted = "a length and a colour, such as 3red"

    def alphabet(self, length: int) -> tuple[str, ...]:
        runs = (f"{run}{colour}" for colour in COLOURS[1:] for run in range(1, length + 1))
        return *super().alphabet(length), *runs
