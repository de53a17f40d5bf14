"""Kakuro, or Cross Sums."""

from functools import lru_cache
from typing import NamedTuple

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers, SplitCells
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.tellers.arithmetic import different_sum
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import SPLIT, Puzzle
from solver.rules.slots import Direction, stretches
from solver.rules.sums import different_with_sum, sets_with_sum
from solver.rules.writing import Condition, fill

RULES = {
    "cell": "Write a digit from 1 to 9 in each white cell.",
    "given": "The printed digits stay as they are.",
    "sum": "A number above a diagonal is the sum of the run of white cells to its right, and one below a "
    "diagonal is the sum of the run beneath it. A run with no number may have any sum.",
    "repeat": "No digit comes twice in a run.",
}
DIGITS = tuple("123456789")


class Run(NamedTuple):
    direction: Direction
    cells: list[Cell]
    clue: Cell
    total: int | None


@lru_cache(maxsize=8)
def _stretches(board: Board) -> list[tuple[Direction, list[Cell], Cell]]:
    """Each with the cell before it. Rereadings of one puzzle mostly share their board."""
    return [
        (way, cells, (cells[0][0] - (way == "down"), cells[0][1] - (way == "across")))
        for way, cells in stretches(board)
    ]


def runs_of(puzzle: Puzzle) -> list[Run]:
    runs = []
    for direction, cells, clue in _stretches(puzzle.board):
        down, split, across = puzzle.tokens.get(clue, "").partition(SPLIT)
        total = down if direction == "down" else across
        runs.append(Run(direction, cells, clue, int(total) if split and total.isdecimal() else None))
    return runs


def validate(puzzle: Puzzle) -> None:
    board = puzzle.board
    for (row, column), token in puzzle.clues.items():
        down, split, across = token.partition(SPLIT)
        for total, first, way in ((down, (row + 1, column), "below"), (across, (row, column + 1), "beside")):
            if split and total and first not in board.cells:
                raise InputError(
                    f"{named((row, column), board)}: the sum {total} has no white cell {way} it; "
                    "sums are typed down/across"
                )


def impossible(puzzle: Puzzle) -> Broken | None:
    runs = runs_of(puzzle)
    totals = {"across": 0, "down": 0}
    for direction, cells, clue, total in runs:
        if len(cells) > len(DIGITS):
            return Broken("repeat", (clue, *cells), f"A run of {len(cells)} cells must repeat a digit.")
        if total is not None and not sets_with_sum(len(cells), len(DIGITS), total):
            return Broken("sum", (clue,), f"No {len(cells)} different digits add up to {total}.")
        totals[direction] += total or 0
    if totals["across"] != totals["down"] and all(run.total for run in runs):
        return Broken(
            "sum", (), "The sums across come to {across}, but those down to {down}.".format(**totals)
        )
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    conditions: list[Condition] = []
    for _, cells, clue, total in runs_of(puzzle):
        rules = model.rule("repeat", at=cells), model.clue("sum", clue)
        conditions += different_with_sum(*rules, cells, len(DIGITS), total)
    fill(model, puzzle, DIGITS, conditions)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, DIGITS, "cell")
    for _, cells, clue, total in runs_of(puzzle):
        broken += repeats(values, cells, "repeat", "run")
        digits = [int(values[cell]) for cell in cells if cell in values]
        empty = len(cells) - len(digits)
        if total is not None and not empty <= total - sum(digits) <= 9 * empty:
            outcome = "can no longer add up to" if empty else f"adds up to {sum(digits)}, not"
            broken.append(Broken("sum", (*cells, clue), f"This run {outcome} {total}."))
    return broken + still_empty(puzzle, values, "cell")


GENRES = (
    Genre(
        id="kakuro",
        name="Kakuro",
        section="Classics",
        printed_as=("kakuro", "cross sums", "cross sum", "kakro"),
        known_by_layout=True,
        layout=Layout(Squares(max_size=50, ragged=True), Numbers(), SplitCells(), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"sum": different_sum}),
        validate=validate,
        impossible=impossible,
    ),
)
