"""Square Numbers: a grey cell compares the two digits above it with the two below."""

from collections.abc import Sequence
from itertools import product

from solver.checks.cells import filled_in, repeats
from solver.clues.grids import Squares
from solver.clues.in_cells import GreyNumbers, Numbers, Symbols
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import GREY, is_grey, number_in
from solver.rules.latin import once_each
from solver.rules.writing import candidates_of, write

RULES = {
    "cell": "Write a digit from 1 to 9 in each white cell.",
    "given": "The printed digits stay as they are.",
    "once": "Each digit is used once, unless the option lets digits repeat.",
    "difference": "Add the digits at the two upper corners of a grey cell, and those at its two lower "
    "corners. Its number is the difference between the sums.",
}
ASSUMPTIONS = ("There are nine white cells, one for each digit.", "Either sum may be the larger.")
REPEATS = Option("repeats", "flag", "Digits may repeat, in any number of white cells", NO)
DIGITS = tuple("123456789")


def whites_of(puzzle: Puzzle) -> list[Cell]:
    return sorted(cell for cell in puzzle.board.cells if not is_grey(puzzle.tokens[cell]))


def differences_of(puzzle: Puzzle) -> dict[Cell, int]:
    numbers = {cell: number_in(token) for cell, token in puzzle.clues.items() if is_grey(token)}
    return {cell: number for cell, number in numbers.items() if number is not None}


def _corners(cell: Cell) -> list[Cell]:
    """The upper two, then the lower two."""
    return [(cell[0] + down, cell[1] + right) for down, right in product((-1, 1), repeat=2)]


def validate(puzzle: Puzzle) -> None:
    whites = set(whites_of(puzzle))
    for cell in differences_of(puzzle):
        if not whites.issuperset(_corners(cell)):
            raise InputError(
                f"{named(cell, puzzle.board)}: a number on grey needs a white cell at each corner"
            )


def impossible(puzzle: Puzzle) -> Broken | None:
    if puzzle.option(REPEATS) == NO and (count := len(whites_of(puzzle))) != len(DIGITS):
        return Broken("once", (), f"The digits from 1 to 9 need nine white cells, but the grid has {count}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    whites, candidates = whites_of(puzzle), candidates_of(model, puzzle, DIGITS)
    written = write(model, puzzle, DIGITS, {cell: candidates[cell] for cell in whites}, "cell")
    if puzzle.option(REPEATS) != YES:
        once_each(model.rule("once"), written, whites, len(DIGITS))
    sums: dict[Cell, dict[int, Lit]] = {}
    for (row, column), difference in differences_of(puzzle).items():
        for r in (row - 1, row + 1):
            if (r, column) not in sums:
                sums[r, column] = _sums(model, written[r, column - 1], written[r, column + 1])
        rule = model.clue("difference", (row, column))
        upper, lower = sums[row - 1, column], sums[row + 1, column]
        for own, other in ((upper, lower), (lower, upper)):
            for total, literal in own.items():
                rule.any_of([other.get(total + way * difference, FALSE) for way in (-1, 1)], literal)


def _sums(model: Model, first: Sequence[Lit], second: Sequence[Lit]) -> dict[int, Lit]:
    """For each total, that two cells add up to it."""
    sums = {total: model.new() for total in range(2, 2 * len(DIGITS) + 1)}
    model.define.exactly(1, sums.values())
    for own, other in ((first, second), (second, first)):
        by_digit = dict(enumerate(other, start=1))
        for (digit, held), (total, meant) in product(enumerate(own, start=1), sums.items()):
            model.define.same(meant, by_digit.get(total - digit, FALSE), held)
    return sums


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    held, broken = filled_in(puzzle, marks, DIGITS, "cell")
    whites = whites_of(puzzle)
    if puzzle.option(REPEATS) != YES:
        broken += repeats(held, whites, "once", "grid")
    for cell, difference in differences_of(puzzle).items():
        digits = [int(held[corner]) for corner in _corners(cell) if corner in held]
        if len(digits) == 4 and abs((upper := sum(digits[:2])) - (lower := sum(digits[2:]))) != difference:
            message = f"The sums are {upper} and {lower}, which do not differ by {difference}."
            broken.append(Broken("difference", (cell, *_corners(cell)), message))
    if blank := tuple(cell for cell in whites if cell not in held):
        broken.append(Broken("cell", blank, "Some cells are still empty.", unfinished=True))
    return broken


GENRES = (
    Genre(
        id="square-numbers",
        name="Square Numbers",
        section="Numbers",
        printed_as=("square numbers",),
        layout=Layout(
            Squares(max_size=15, ragged=True),
            Symbols((GREY,)),
            Numbers(),
            GreyNumbers(range(17)),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        options=(REPEATS,),
        writable=lambda puzzle: DIGITS,
        validate=validate,
        impossible=impossible,
    ),
)
