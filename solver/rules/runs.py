"""Puzzles whose clues are the lengths of the shaded runs in each row and column."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from solver.checks.cells import shaded_off_board
from solver.clues.at_ends import Runs
from solver.clues.grids import Squares
from solver.clues.layout import Layout
from solver.engine.model import Model, Rule
from solver.engine.results import Broken
from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.margins import Side, stack_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import number_in

LAYOUT = Layout(Squares(max_size=100), Runs(), marks=("shaded",))
_SIDES: dict[str, tuple[Side, Side]] = {"row": ("left", "right"), "column": ("top", "bottom")}

Lengths = tuple[int, ...]


class Line(NamedTuple):
    name: str
    """`row` or `column`."""
    cells: list[Cell]
    runs: Lengths
    clues: tuple[Cell, ...]
    """Where the runs are printed."""

    def rule(self, model: Model) -> Rule:
        return model.clue(self.name, self.clues[0]) if self.clues else model.rule(self.name, self.cells)


@lru_cache(maxsize=4096)
def _lengths(stack: tuple[str, ...]) -> Lengths:
    return tuple(length for token in stack if (length := number_in(token)))


def _side_of(puzzle: Puzzle, name: str) -> Side:
    """The clues of a puzzle that has been turned are at the far end."""
    near, far = _SIDES[name]
    return far if any(getattr(puzzle, far) or ()) else near


def lines_of(puzzle: Puzzle) -> list[Line]:
    """Rows, then columns."""
    lines = []
    for name, all_cells in (("row", puzzle.board.rows), ("column", puzzle.board.columns)):
        side = _side_of(puzzle, name)
        for number, cells in enumerate(all_cells):
            stack = puzzle.margins[side][number] if side in puzzle.margins else ()
            lines.append(Line(name, cells, _lengths(stack), stack_of(side, number, len(stack), puzzle.board)))
    return lines


def validate(puzzle: Puzzle) -> None:
    for name, sides in _SIDES.items():
        if not any(side in puzzle.margins for side in sides):
            raise InputError(f"the key {sides[0]!r} is missing; it holds the runs of each {name}")
        if all(any(puzzle.margins.get(side, ())) for side in sides):
            raise InputError(f"give the runs of each {name} once, under {sides[0]!r}")
        for number, stack in enumerate(puzzle.margins.get(_side_of(puzzle, name), ()), start=1):
            if len(stack) > 1 and "0" in stack:
                raise InputError(f"{name} {number}: 0 means an empty {name}, so it stands alone")


def impossible(puzzle: Puzzle) -> Broken | None:
    totals = []
    for name, room in (("row", len(puzzle.grid[0])), ("column", len(puzzle.grid))):
        side = _side_of(puzzle, name)
        totals.append(0)
        for number, runs in enumerate(map(_lengths, getattr(puzzle, side) or ())):
            totals[-1] += (total := sum(runs))
            if total + len(runs) - 1 > room:
                clues = stack_of(side, number, len(runs), puzzle.board)
                return Broken(name, clues, f"The runs of {name} {number + 1} do not fit in it.")
    if totals[0] != totals[1]:
        return Broken("row", (), f"The rows' runs add up to {totals[0]}, but the columns' to {totals[1]}.")
    return None


def check(arranged: Callable[[Sequence[int]], Sequence[int]], puzzle: Puzzle, marks: Marks) -> list[Broken]:
    """Two lists of runs agree when they are the same once `arranged`."""
    broken = shaded_off_board(puzzle, marks, "row")
    shaded = set(marks.shaded)
    for name, cells, runs, clues in lines_of(puzzle):
        drawn = [len(list(run)) for is_shaded, run in groupby(map(shaded.__contains__, cells)) if is_shaded]
        if arranged(drawn) != arranged(runs):
            may_grow = sum(drawn) < sum(runs) and max(drawn, default=0) <= max(runs)
            has, needs = (" ".join(map(str, lengths)) or "none" for lengths in (drawn, runs))
            message = f"The runs in this {name} are: {has}. Its clue asks for: {needs}."
            broken.append(Broken(name, (*cells, *clues), message, unfinished=may_grow))
    return broken
