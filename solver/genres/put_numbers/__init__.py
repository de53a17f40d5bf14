"""Put Numbers: lay pairs of digits so that each area holds one digit throughout."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from solver.checks.cells import filled_in, still_empty
from solver.clues.banks import Pairs
from solver.clues.borders import Areas
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.genres.put_numbers.pairing import can_be_paired
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.writing import candidates_of, write

RULES = {
    "cell": "Write one digit in each cell.",
    "given": "The printed digits stay as they are.",
    "area": "All the cells of an outlined area hold the same digit.",
    "pairs": "The digits are those of the listed pairs. Each pair is used once, in two cells side by side.",
}
ASSUMPTIONS = (
    "The pairs cover the grid, and do not overlap.",
    "A pair reads from left to right as it is listed, unless the option lets it be turned.",
)
TURNING = Option("turning", "flag", "Pairs may be turned, to read in any of the four directions", NO)
PAIRS = Pairs("pairs", ordered=True)
DIGITS = tuple("0123456789")
LARGEST_TURNING = 64
"""Cells. The checker has to search for a way to lay turned pairs."""

Pair = tuple[str, ...]


def pairs_of(puzzle: Puzzle) -> Counter[Pair]:
    """Those that may be turned have their smaller digit first."""
    arranged = sorted if puzzle.option(TURNING) == YES else list
    return Counter(tuple(arranged(entry.split("-"))) for entry in puzzle.banks.get(PAIRS.key, ()))


def areas_of(puzzle: Puzzle) -> list[list[Cell]]:
    areas = defaultdict(list)
    for r, labels in enumerate(puzzle.regions or ()):
        for c, label in enumerate(labels):
            areas[label].append((r, c))
    return list(areas.values())


def validate(puzzle: Puzzle) -> None:
    if not puzzle.banks.get(PAIRS.key):
        raise InputError('the key \'pairs\' is missing; list them, as in pairs = ["2-1", "4-4"]')
    for number, entry in enumerate(puzzle.banks[PAIRS.key], start=1):
        if not set(entry.split("-")) <= set(DIGITS):
            raise InputError(f"pairs, entry {number}: {entry!r} is not two single digits")
    if puzzle.option(TURNING) == YES and (size := len(puzzle.board.cells)) > LARGEST_TURNING:
        raise InputError(
            f"the board has {size} cells; the limit when pairs may be turned is {LARGEST_TURNING}"
        )


def impossible(puzzle: Puzzle) -> Broken | None:
    if (covered := 2 * pairs_of(puzzle).total()) != (size := len(puzzle.board.cells)):
        return Broken("pairs", (), f"The pairs cover {covered} cells, but the grid has {size}.")
    if puzzle.board.width % 2 and puzzle.option(TURNING) == NO:
        return Broken("pairs", (), f"Pairs that are not turned cannot fill a row of {puzzle.board.width}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, pairs = puzzle.board, pairs_of(puzzle)
    written = write(model, puzzle, DIGITS, candidates_of(model, puzzle, DIGITS), "cell")
    for area in areas_of(puzzle):
        rule = model.rule("area", at=area)
        for first, second in pairwise(area):
            for literals in zip(written[first], written[second], strict=True):
                rule.same(*literals)
    slots = [slot for row in board.rows for slot in zip(row[::2], row[1::2], strict=False)]
    if puzzle.option(TURNING) == YES:
        slots = [*board.sides, *((second, first) for first, second in board.sides)]
    rule = model.rule("pairs")
    putting: dict[tuple[Cell, str], list[Lit]] = defaultdict(list)
    for pair, number in pairs.items():
        places = {slot: model.new() for slot in slots if pair[0] != pair[1] or slot[0] < slot[1]}
        rule.exactly(number, places.values())
        for slot, place in places.items():
            for cell, digit in zip(slot, pair, strict=True):
                putting[cell, digit].append(place)
    supply = Counter(digit for pair in pairs.elements() for digit in pair)
    for index, digit in enumerate(DIGITS):
        for cell, held in written.items():
            rule.exactly(1, [~held[index], *putting[cell, digit]])
        # This follows from the above, but the search would be slow to find it out.
        rule.exactly(supply[digit], [held[index] for held in written.values()])


def _pair_faults(puzzle: Puzzle, values: Mapping[Cell, str]) -> list[Broken]:
    pairs = pairs_of(puzzle)
    drawn: dict[Pair, list[Cell]] = defaultdict(list)
    if puzzle.option(TURNING) == YES:
        if len(values) < len(puzzle.board.cells) or can_be_paired(puzzle.board, values, pairs):
            return []
        return [
            Broken("pairs", tuple(sorted(values)), "These digits cannot be divided into the listed pairs.")
        ]
    for (row, column), digit in sorted(values.items()):
        if column % 2 == 0 and (row, column + 1) in values:
            drawn[digit, values[row, column + 1]] += [(row, column), (row, column + 1)]
    return [
        Broken("pairs", tuple(cells), f"{'-'.join(pair)}: {len(cells) // 2} written, {pairs[pair]} listed.")
        for pair, cells in drawn.items()
        if len(cells) > 2 * pairs[pair]
    ]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, DIGITS, "cell")
    for area in areas_of(puzzle):
        if len({values[cell] for cell in area if cell in values}) > 1:
            broken.append(Broken("area", tuple(area), "This area holds different digits."))
    return broken + _pair_faults(puzzle, values) + still_empty(puzzle, values, "cell")


GENRES = (
    Genre(
        id="put-numbers",
        name="Put Numbers",
        section="Numbers",
        printed_as=("put numbers",),
        layout=Layout(Squares(max_size=16), Numbers(range(10)), Areas(), PAIRS, marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        options=(TURNING,),
        writable=lambda puzzle: DIGITS,
        validate=validate,
        impossible=impossible,
        # Outlines round the pairs are working, and no part of the answer.
        tidy=lambda puzzle, marks: replace(marks, walls=()),
    ),
)
