"""The extra rules that a Sudoku may have. They combine freely."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, product
from math import isqrt

from solver.clues.kind import Kind
from solver.clues.on_lines import OnEdges
from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.places import Marking, MarkingName, cells_at, short_name
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT

DIAGONALS = Option("diagonals", "flag", "Each long diagonal has every number once", NO, is_extra=True)
ANTIKNIGHT = Option("antiknight", "flag", "Cells a knight's move apart differ", NO, is_extra=True)
ALL_DOTS = Option("all_dots", "flag", "Every possible dot is given", NO, is_extra=True)
OPTIONS = (DIAGONALS, ANTIKNIGHT, ALL_DOTS)
DOTS = OnEdges(CIRCLE, SPOT)
KEYS: dict[MarkingName, str] = {
    "extra region": "extra_regions",
    "odd": "odd",
    "even": "even",
    "thermometer": "thermometers",
}
"""What a puzzle file and the JSON call each sort of marking."""
PARITIES: tuple[MarkingName, ...] = ("odd", "even")

RULES = {
    "diagonal": "Each of the two long diagonals has every number once.",
    "extra region": "Each shaded region has every number once.",
    "odd": "A cell with a grey circle holds an odd number.",
    "even": "A cell with a grey square holds an even number.",
    "white dot": "The numbers on either side of a white dot differ by 1.",
    "black dot": "Of the numbers on either side of a black dot, one is twice the other.",
    "no dot": "Neighbours with no dot do not differ by 1. Nor is one twice the other, if any dot is black.",
    "thermometer": "The numbers along a thermometer rise from its bulb.",
    "antiknight": "Cells a knight's move apart hold different numbers.",
}
DOT_RULES = {CIRCLE: "white dot", SPOT: "black dot"}
_FLAG_RULES = {DIAGONALS: "diagonal", ANTIKNIGHT: "antiknight", ALL_DOTS: "no dot"}


@dataclass(frozen=True)
class ExtraRules(Kind):
    """Dots are in `Puzzle.edges`, grey print is in `Puzzle.markings`, and the rest are options."""

    def validate(self, puzzle: Puzzle) -> None:
        DOTS.validate(puzzle)
        for marking in sorted(puzzle.markings, key=cells_at):
            key = KEYS[marking.name]
            if not marking.cells:
                raise InputError(f"{key}: an entry has no cells")
            if off := [cell for cell in marking.cells if cell not in puzzle.board.cells]:
                raise InputError(f"{key}: {short_name(off[0])} is not on the board")
            if marking.name == "thermometer":
                _require_path(marking.cells)
        for names, fault in ((PARITIES, "both odd and even"), (("extra region",), "in two extra regions")):
            tally = Counter(cell for each in puzzle.markings if each.name in names for cell in each.cells)
            if twice := [cell for cell, count in tally.items() if count > 1]:
                raise InputError(f"{short_name(min(twice))} is {fault}")


def _require_path(cells: tuple[Cell, ...]) -> None:
    where = f"thermometers: the one from {short_name(cells[0])}"
    if len(cells) < 2:
        raise InputError(f"{where} needs a second cell")
    if len(set(cells)) < len(cells):
        raise InputError(f"{where} passes through a cell twice")
    for first, second in pairwise(cells):
        if max(abs(first[0] - second[0]), abs(first[1] - second[1])) > 1:
            raise InputError(f"{where} jumps from {short_name(first)} to {short_name(second)}")


def require_whole_regions(puzzle: Puzzle) -> None:
    """Apart from `validate`, so that a region can be saved while it is being drawn."""
    for region in markings_of(puzzle, "extra region"):
        if (count := len(region.cells)) != (side := puzzle.board.height):
            raise InputError(
                f"the extra region at {short_name(region.cells[0])} has {count} cells; it needs {side}"
            )


def markings_of(puzzle: Puzzle, *names: MarkingName) -> list[Marking]:
    return sorted((marking for marking in puzzle.markings if marking.name in names), key=cells_at)


def is_on(puzzle: Puzzle, option: Option) -> bool:
    return puzzle.option(option) == YES


def rules_in(puzzle: Puzzle) -> dict[str, str]:
    """Those of `RULES` that this puzzle has."""
    names = {
        *(rule for option, rule in _FLAG_RULES.items() if is_on(puzzle, option)),
        *(marking.name for marking in puzzle.markings),
        *(DOT_RULES.get(token) for token in puzzle.edges.values()),
    }
    return {name: text for name, text in RULES.items() if name in names}


def diagonals_of(puzzle: Puzzle) -> list[list[Cell]]:
    """Both, or none."""
    side = puzzle.board.height
    both = [[(n, n) for n in range(side)], [(n, side - 1 - n) for n in range(side)]]
    return both if is_on(puzzle, DIAGONALS) else []


def numbers_for(symbols: tuple[str, ...]) -> range:
    """What each symbol counts as. Letters count on from the digits."""
    first = int(symbols[0] != "0")
    return range(first, first + len(symbols))


def readings_of_dots(puzzle: Puzzle) -> tuple[Puzzle, ...]:
    """Publishers differ on whether every possible dot is given, and dots alone do not say."""
    if not puzzle.edges or ALL_DOTS.key in puzzle.options:
        return (puzzle,)
    return tuple(replace(puzzle, options={**puzzle.options, ALL_DOTS.key: flag}) for flag in (NO, YES))


def windows(side: int) -> frozenset[Marking]:
    """The extra regions of a Windoku: boxes with one line of cells between them and round them."""
    box = isqrt(side)
    spans = [range(start, start + box) for start in range(1, side - box, box + 1) if box * box == side]
    return frozenset(
        Marking.of("extra region", product(rows, columns)) for rows in spans for columns in spans
    )
