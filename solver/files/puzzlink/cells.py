"""Clues in cells: numbers, circles, trees and stones."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from solver.errors import InputError
from solver.files.puzzlink.codes import BITS, HEXADECIMAL, Code
from solver.files.puzzlink.part import PLAIN, Part, Spelling, Text, Unwritable, size_of, with_cells
from solver.puzzle.boxes import boxes
from solver.puzzle.puzzle import EMPTY, Grid, Puzzle
from solver.puzzle.tokens import CIRCLE


def spelt(table: Mapping[int, str]) -> Spelling:
    return Spelling(lambda puzzle: table)


@dataclass(frozen=True)
class Cells(Part):
    """A value for each cell, in reading order."""

    code: Code = HEXADECIMAL
    spelling: Spelling = PLAIN
    optional: bool = False
    """It comes last, and is left out if the board is empty."""
    holds = ("grid",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        if self.optional and not text.rest:
            return puzzle
        height, width = size_of(puzzle)
        return with_cells(puzzle, self.spelling.tokens(self.code.read(text, height * width), puzzle))

    def write(self, puzzle: Puzzle) -> str:
        values = self.spelling.values(list(puzzle.tokens.values()), puzzle)
        return "" if self.optional and set(values) == {None} else self.code.write(values)


@dataclass(frozen=True)
class Pairs(Part):
    """Labels that only say which cells belong together. A link has numbers for them."""

    lettered: bool = False
    """The site shows them as letters."""
    holds = ("grid",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        puzzle = Cells().read(text, puzzle)
        letters = {str(number): letter for number, letter in enumerate(ascii_uppercase, 1)}
        if self.lettered and letters.keys() >= set(puzzle.clues.values()):
            return puzzle.with_tokens({cell: letters[token] for cell, token in puzzle.clues.items()})
        return puzzle

    def write(self, puzzle: Puzzle) -> str:
        last = max((int(token) for token in puzzle.clues.values() if token.isdecimal()), default=0)
        numbers = {letter: str(number) for number, letter in enumerate(ascii_uppercase, last + 1)}
        return Cells().write(
            with_cells(puzzle, [numbers.get(token, token) for token in puzzle.tokens.values()])
        )


class Stones(Part):
    """White stones. A bit is set where there is none."""

    holds = ("grid",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        height, width = size_of(puzzle)
        return with_cells(puzzle, [EMPTY if bit else CIRCLE for bit in BITS.read(text, height * width)])

    def write(self, puzzle: Puzzle) -> str:
        return BITS.write(
            [int(not stone) for stone in spelt({1: CIRCLE}).values(list(puzzle.tokens.values()), puzzle)]
        )


class Boxes(Part):
    """A link does not spell out a Sudoku's boxes, and only at these sizes are they the same as ours."""

    SIDES = (4, 6, 9, 16, 25)
    holds = ("regions",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        if len(puzzle.grid) not in self.SIDES:
            raise InputError(f"a Sudoku in a link needs one of the sides {', '.join(map(str, self.SIDES))}")
        return puzzle

    def write(self, puzzle: Puzzle) -> str:
        side = len(puzzle.grid)
        if side not in self.SIDES or (puzzle.regions and _renamed(puzzle.regions) != _renamed(boxes(side))):
            raise Unwritable
        return ""


def _renamed(regions: Grid) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(label, len(numbers)) for row in regions for label in row]


def sudoku_symbols(puzzle: Puzzle) -> dict[int, str]:
    """A link has numbers from 1, whatever the print has."""
    from solver.genres.sudoku import symbols_of

    return dict(enumerate(symbols_of(puzzle), 1))
