"""A start and a first step decide a walk as far as its first empty cell, so all walks can be tried."""

from itertools import accumulate
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle

WRAP = Option("wrap", "flag", "A step off one edge comes back in at the opposite edge", YES)
MAY_STOP = Option("may_stop", "flag", "The walk may stop anywhere, and need not jump", NO)


class Stop(NamedTuple):
    cell: Cell
    heading: Cell
    """Of the step away from it."""
    has_jumped: bool


def starts(puzzle: Puzzle, has_jumped: bool) -> list[Stop]:
    return [Stop(cell, heading, has_jumped) for cell in puzzle.clues for heading in SIDE_STEPS]


def after(puzzle: Puzzle, stop: Stop) -> Stop | None:
    """None where no number is printed."""
    (row, column), (down, right), board = stop.cell, stop.heading, puzzle.board
    cell = (row + down, column + right)
    if puzzle.option(WRAP) == YES:
        cell = (cell[0] % board.height, cell[1] % board.width)
    if cell not in puzzle.clues:
        return None
    return Stop(cell, (right, -down) if int(puzzle.clues[cell]) > 0 else (-right, down), stop.has_jumped)


def _leg(puzzle: Puzzle, start: Stop) -> list[Stop]:
    stops = {start.cell: start}
    stop = after(puzzle, start)
    while stop and stops.setdefault(stop.cell, stop) is stop:
        stop = after(puzzle, stop)
    return list(stops.values())


def best_walk(puzzle: Puzzle, budget: Budget) -> tuple[list[Stop], int]:
    """And how many numbers the longest walk collects."""
    may_stop, best, longest = puzzle.option(MAY_STOP) == YES, list[Stop](), 0
    firsts, seconds = ([_leg(puzzle, start) for start in starts(puzzle, jumped)] for jumped in (False, True))
    totals = [list(accumulate((int(puzzle.clues[s.cell]) for s in leg), initial=0)) for leg in firsts]
    record = None
    for first, so_far in zip(firsts, totals, strict=True):
        budget.check()
        emptied, longest = {stop.cell for stop in first}, max(longest, len(first))
        if may_stop or len(first) == len(puzzle.clues):
            length = max(range(1, len(so_far)), key=so_far.__getitem__) if may_stop else len(first)
            if record is None or so_far[length] > record:
                record, best = so_far[length], first[:length]
        for second, gains in zip(seconds, totals, strict=True):
            length = next((n for n, stop in enumerate(second) if stop.cell in emptied), len(second))
            longest = max(longest, len(first) + length)
            length = max(range(length + 1), key=gains.__getitem__) if may_stop else length
            if length and (record is None or so_far[-1] + gains[length] > record):
                record, best = so_far[-1] + gains[length], first + second[:length]
    return best, longest
