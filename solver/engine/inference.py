"""Tells a board's genre by solving it. Under the wrong rules, clues hardly ever leave just one solution."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.clues.validate import is_valid
from solver.engine.budget import Budget
from solver.engine.results import Result
from solver.engine.solving import settle
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

# Seconds for each, in turn. Wrong rules can take long to refute, and must not hold up the right ones.
_ROUNDS = (1.0, 6.0)
_UNSETTLED = ("solved", "timeout")


class Trials(NamedTuple):
    unique: list[tuple[Puzzle, Result]]
    """Of several that have the same solution, only the first."""
    unsettled: list[Puzzle]
    """Time ran out on these, so any of them may have one solution too."""


def try_each(puzzles: Sequence[Puzzle], budget: Budget) -> Trials:
    started = time.monotonic()
    waiting = list(filter(is_valid, puzzles))
    results: dict[Puzzle, Result] = {}
    for seconds in _ROUNDS:
        for index, puzzle in enumerate(waiting):
            share = min(seconds, budget.seconds_left / (len(waiting) - index))
            results[puzzle] = settle(puzzle, budget.at_most(share))
        # Once one is proved, only a rival that has a solution is worth the wait.
        is_proved = any(result.status == "unique" for result in results.values())
        open_ = ("solved",) if is_proved else _UNSETTLED
        waiting = [puzzle for puzzle, result in results.items() if result.status in open_]
    unique: dict[Marks | None, tuple[Puzzle, Result]] = {}
    for puzzle, result in results.items():
        if result.status == "unique":
            unique.setdefault(result.solution, (puzzle, replace(result, seconds=time.monotonic() - started)))
    return Trials(list(unique.values()), [each for each in results if results[each].status in _UNSETTLED])
