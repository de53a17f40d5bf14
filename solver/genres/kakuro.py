"""Kakuro, or Cross Sums."""

from collections import deque
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers, SplitCells
from solver.clues.layout import Layout
from solver.engine.model import TRUE, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import SPLIT, Puzzle
from solver.rules.latin import Candidates, candidates_of, write
from solver.rules.slots import Direction, stretches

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
        if total is not None and not _digit_sets(len(cells), total):
            return Broken("sum", (clue,), f"No {len(cells)} different digits add up to {total}.")
        totals[direction] += total or 0
    if totals["across"] != totals["down"] and all(run.total for run in runs):
        return Broken(
            "sum", (), "The sums across come to {across}, but those down to {down}.".format(**totals)
        )
    return None


@cache
def _digit_sets(length: int, total: int) -> tuple[int, ...]:
    """As bits, with the digit 1 lowest."""
    sets = (indices for indices in combinations(range(9), length) if sum(indices) + length == total)
    return tuple(sum(1 << index for index in indices) for indices in sets)


def _narrow(options: list[int], digit_sets: Sequence[int]) -> tuple[list[int], list[int]]:
    """The candidates of a run's cells, and the sets of digits, that agree with each other."""
    placed = anywhere = twice = 0
    for digits in options:
        twice |= anywhere & digits
        anywhere |= digits
        if not digits & (digits - 1):
            placed |= digits
    kept, usable, needed = [], 0, anywhere
    for chosen in digit_sets:
        if chosen & anywhere == chosen and chosen & placed == placed:
            free = chosen & ~placed
            for digits in options:
                if not digits & free and digits & (digits - 1):
                    break
            else:
                kept.append(chosen)
                usable |= free
                needed &= chosen
    lone = needed & ~twice & usable
    return [
        (digits & lone or digits & usable) if digits & (digits - 1) else digits for digits in options
    ], kept


def _eliminate(candidates: Candidates, runs: Sequence[Run], digit_sets: list[Sequence[int]]) -> None:
    crossing: dict[Cell, list[int]] = {cell: [] for cell in candidates}
    for index, run in enumerate(runs):
        for cell in run.cells:
            crossing[cell].append(index)
    waiting, is_waiting = deque(range(len(runs))), [True] * len(runs)
    while waiting:
        index = waiting.popleft()
        is_waiting[index] = False
        cells = runs[index].cells
        after, digit_sets[index] = _narrow([candidates[cell] for cell in cells], digit_sets[index])
        for cell, digits in zip(cells, after, strict=True):
            if digits != candidates[cell]:
                candidates[cell] = digits
                for other in crossing[cell]:
                    if not is_waiting[other]:
                        is_waiting[other] = True
                        waiting.append(other)


def build(puzzle: Puzzle, model: Model) -> None:
    runs = runs_of(puzzle)
    summed = [run for run in runs if run.total is not None]
    digit_sets: list[Sequence[int]] = [_digit_sets(len(run.cells), run.total or 0) for run in summed]
    candidates = candidates_of(model, puzzle, DIGITS)
    if not model.explaining:
        _eliminate(candidates, summed, digit_sets)
    written = write(model, puzzle, DIGITS, candidates, "cell")
    for run in runs:
        if run.total is None or model.explaining:
            rule = model.rule("repeat", at=run.cells)
            for places in zip(*(written[cell] for cell in run.cells), strict=True):
                rule.at_most_one(places)
    for run, sets in zip(summed, digit_sets, strict=True):
        # With one set left, and a single digit of it in every cell, there is nothing more to say.
        options = [candidates[cell] for cell in run.cells]
        if len(sets) == 1 and sum(options) == sets[0] and all(d.bit_count() == 1 for d in options):
            continue
        rule = model.clue("sum", run.clue)
        chosen = {digits: model.new() if len(sets) > 1 else TRUE for digits in sets}
        rule.exactly(1, chosen.values())
        # A digit stands in one cell of the run, unless the chosen set lacks it.
        for index, places in enumerate(zip(*(written[cell] for cell in run.cells), strict=True)):
            rule.exactly(1, [*places, *(lit for digits, lit in chosen.items() if not digits >> index & 1)])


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
        validate=validate,
        impossible=impossible,
    ),
)
