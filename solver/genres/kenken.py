"""KenKen, or Calcudoku: a Latin square whose cages each make a number."""

from collections.abc import Iterator, Sequence
from math import prod

from solver.checks.latin import filled_without_repeats
from solver.clues.cages import Arithmetic, Cages
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.arithmetic import operation
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.places import Cage
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.arithmetic import can_make, making
from solver.rules.latin import latin_square, lines_of, numbers_to

RULES = {
    "cell": "Write a number in each empty cell, from 1 to the width of the board.",
    "given": "The printed numbers stay as they are.",
    "row": "Each row has every number once.",
    "column": "Each column has every number once.",
    "cage": "The numbers in a cage make the number in its label, by the operation that the label shows. "
    "They may repeat within the cage.",
}
ASSUMPTIONS = (
    "A label with no sign allows any one of the four operations.",
    "Subtraction and division start from the largest number in the cage, however many it has.",
    "A cage with no label, and a cell in no cage, may hold anything.",
)
SIGNS = "+-x/"


def targets_of(puzzle: Puzzle) -> Iterator[tuple[Cage, int, str]]:
    """Each cage that has a label, with its number and the signs that it allows."""
    for cage, label in puzzle.cages.items():
        if label != EMPTY:
            yield cage, int(label.rstrip(SIGNS)), label[-1] if label[-1] in SIGNS else SIGNS


def impossible(puzzle: Puzzle) -> Broken | None:
    side = puzzle.board.height
    for cage, target, signs in targets_of(puzzle):
        if not can_make(len(cage.cells), side, target, signs):
            message = f"Numbers from 1 to {side} cannot make {puzzle.cages[cage]} in a cage of this size."
            return Broken("cage", cage.cells, message, clues=(cage,))
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    side = puzzle.board.height
    cages = (
        making(model.clue("cage", cage), cage.cells, side, target, signs)
        for cage, target, signs in targets_of(puzzle)
    )
    latin_square(model, puzzle, numbers_to(side), lines_of(puzzle.board), *cages)


def _makes(numbers: Sequence[int], target: int, sign: str) -> bool:
    *others, largest = sorted(numbers)
    return {
        "+": sum(numbers) == target,
        "-": largest - sum(others) == target,
        "x": prod(numbers) == target,
        "/": largest == target * prod(others),
    }[sign]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    values, broken = filled_without_repeats(puzzle, marks, numbers_to(board.height), lines_of(board))
    for cage, target, signs in targets_of(puzzle):
        numbers = [int(values[cell]) for cell in cage.cells if cell in values]
        if len(numbers) == len(cage.cells) and not any(_makes(numbers, target, sign) for sign in signs):
            message = f"This cage does not make {puzzle.cages[cage]}."
            broken.append(Broken("cage", cage.cells, message, clues=(cage,)))
    return broken


GENRES = (
    Genre(
        id="kenken",
        name="KenKen",
        section="Popular",
        printed_as=("kenken", "ken ken", "calcudoku", "tomtom", "tom tom", "mathdoku", "kendoku"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=12, square=True),
            Numbers("side"),
            Cages("heavy", Arithmetic()),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"cage": operation}),
        assumptions=ASSUMPTIONS,
        impossible=impossible,
    ),
)
