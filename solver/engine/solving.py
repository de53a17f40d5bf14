"""Solves a puzzle of a known genre, and says how many solutions it has."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from solver.catalogue import genre_of
from solver.clues.validate import validate
from solver.engine.answers import find_answers
from solver.engine.best import find_best
from solver.engine.budget import Budget
from solver.engine.results import Result
from solver.explain.conflict import conflicting_clues, plain_fault
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


def solve(
    puzzle: Puzzle,
    *,
    time_limit: float = 60.0,
    on_first: Callable[[Marks], None] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Find a solution and prove it unique, or find a second. Cancelling counts as running out of time.

    `on_first` is called on this thread with the first solution, while the search goes on.
    """
    started = time.monotonic()
    validate(puzzle)
    budget = Budget.of(time_limit, cancel)
    result = settle(puzzle, budget, on_first)
    if result.status == "none":
        result = replace(result, conflict=conflicting_clues(puzzle, budget))
    return replace(result, seconds=time.monotonic() - started)


def settle(puzzle: Puzzle, budget: Budget, on_first: Callable[[Marks], None] | None = None) -> Result:
    """The status and solutions of a valid puzzle, with no explanation."""
    if fault := plain_fault(puzzle):
        return Result("none", reason=fault.message)
    if genre_of(puzzle.genre).scoring:
        best = find_best(puzzle, budget, on_first=on_first)
        if best.found:
            return Result("optimal" if best.complete else "solved", best.found[0])
        return Result("none" if best.complete else "timeout")
    answers = find_answers(puzzle, budget, limit=2, on_first=on_first)
    match answers.found:
        case [first, second]:
            return Result("multiple", first, second)
        case [only]:
            return Result("unique" if answers.complete else "solved", only)
        case _:
            return Result("none" if answers.complete else "timeout")
