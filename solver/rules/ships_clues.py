"""What the Battleships genres print, and how they word the rules that they share."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from solver.clues.banks import Fleet
from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import line_from
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symbols import SHIP_PARTS, WATER

RULES = {
    "fleet": "Place the listed ships along rows and columns. If none are listed, the fleet is taken to be "
    "one ship of four cells, two of three, three of two and four of one.",
    "touch": "Ships do not touch, even at a corner.",
    "count": "A number outside the grid counts the ship cells in its row or column. A line with no number "
    "may have any.",
    "given": "A printed part belongs to a ship just as it is drawn, and no ship lies on water.",
}
STANDARD_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
FLEET = Fleet("fleet")
SYMBOLS = (WATER, *SHIP_PARTS)

LineCount = tuple[Cell, list[Cell], int]
"""Where a number is printed, the cells that it counts along, and the number."""


def fleet_of(puzzle: Puzzle) -> Counter[int]:
    listed = puzzle.banks.get(FLEET.key)
    return Counter(map(int, filter(str.isdecimal, listed)) if listed else STANDARD_FLEET)


def counts_of(puzzle: Puzzle, sea: Board, ends: Iterable[Cell]) -> list[LineCount]:
    return [(end, line_from(end, sea), int(puzzle.outside[end])) for end in ends]


def printed_parts(puzzle: Puzzle) -> set[Cell]:
    return {cell for cell, token in puzzle.clues.items() if token != WATER}


def without_printed_parts(puzzle: Puzzle, marks: Marks) -> Marks:
    printed = printed_parts(puzzle)
    return replace(marks, shaded=tuple(cell for cell in marks.shaded if cell not in printed))
