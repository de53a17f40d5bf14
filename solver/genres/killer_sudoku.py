"""Killer Sudoku: a Sudoku with the sums of cages."""

from dataclasses import replace

from solver.checks.cells import repeats
from solver.checks.extras import extra_faults
from solver.checks.latin import filled_without_repeats
from solver.clues import extras
from solver.clues.borders import Boxes
from solver.clues.cages import Cages, Number
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.arithmetic import different_sum, remainder
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.places import Cage
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.extras import obey_extra_rules
from solver.rules.latin import groups_of, latin_square, numbers_to, require_equal_regions
from solver.rules.sums import different_with_sum, remainders, sets_with_sum

RULES = {
    "cell": "Write a number in each empty cell: on a board nine wide, a digit from 1 to 9.",
    "given": "The printed numbers stay as they are.",
    "row": "Each row has every number once.",
    "column": "Each column has every number once.",
    "region": "Each box or outlined region has every number once.",
    "sum": "The numbers in a cage add up to its label.",
    "repeat": "No number comes twice in a cage.",
}
ASSUMPTIONS = ("Cages need not cover the board. One with no label may have any sum, but repeats no number.",)


def sums_of(puzzle: Puzzle) -> dict[Cage, int]:
    return {cage: int(label) for cage, label in puzzle.cages.items() if label != EMPTY}


def validate(puzzle: Puzzle) -> None:
    require_equal_regions(puzzle)
    extras.require_whole_regions(puzzle)


def impossible(puzzle: Puzzle) -> Broken | None:
    side, sums = puzzle.board.height, sums_of(puzzle)
    for cage in puzzle.cages:
        if (count := len(cage.cells)) > side:
            return Broken(
                "repeat", cage.cells, f"A cage of {count} cells must repeat a number.", clues=(cage,)
            )
        if cage in sums and not sets_with_sum(count, side, sums[cage]):
            message = (
                f"Different numbers from 1 to {side} cannot add up to {sums[cage]} in a cage of this size."
            )
            return Broken("sum", cage.cells, message, clues=(cage,))
    total, whole = sum(sums.values()), side * sum(range(side + 1))
    if total != whole and sum(len(cage.cells) for cage in sums) == side * side:
        return Broken("sum", (), f"The cages add up to {total}, but a full board adds up to {whole}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    side, sums, groups = puzzle.board.height, sums_of(puzzle), groups_of(puzzle)
    conditions = list(remainders(model, groups, {cage.cells: total for cage, total in sums.items()}))
    for cage in puzzle.cages:
        rules = model.clue("repeat", cage), model.clue("sum", cage)
        conditions += different_with_sum(*rules, cage.cells, side, sums.get(cage))
    written = latin_square(model, puzzle, numbers_to(side), groups, *conditions)
    obey_extra_rules(model, puzzle, written, numbers_to(side))


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    side, sums = puzzle.board.height, sums_of(puzzle)
    values, broken = filled_without_repeats(puzzle, marks, numbers_to(side), groups_of(puzzle))
    for cage in puzzle.cages:
        broken += [replace(fault, clues=(cage,)) for fault in repeats(values, cage.cells, "repeat", "cage")]
        numbers = [int(values[cell]) for cell in cage.cells if cell in values]
        empty = len(cage.cells) - len(numbers)
        if cage in sums and not empty <= sums[cage] - sum(numbers) <= side * empty:
            outcome = "can no longer add up to" if empty else f"adds up to {sum(numbers)}, not"
            broken.append(Broken("sum", cage.cells, f"This cage {outcome} {sums[cage]}.", clues=(cage,)))
    return broken + extra_faults(puzzle, values, numbers_to(side))


GENRES = (
    Genre(
        id="killer-sudoku",
        name="Killer Sudoku",
        section="Popular",
        printed_as=("killer sudoku", "killer su doku", "sumdoku", "killer"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=9, square=True),
            Numbers("side"),
            Boxes(),
            Cages("dashed", Number()),
            extras.ExtraRules(),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"sum": different_sum, **dict.fromkeys(("row", "column", "region"), remainder)}),
        assumptions=ASSUMPTIONS,
        options=extras.OPTIONS,
        readings=extras.readings_of_dots,
        validate=validate,
        impossible=impossible,
    ),
)
