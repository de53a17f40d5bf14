"""Settles an option that the print does not show, by trying its values."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle

# A checker has no budget of its own.
_SECONDS_FOR_A_CHECK = 10.0
_settled: WeakKeyDictionary[Puzzle, dict[str, str]] = WeakKeyDictionary()


def first_solvable(puzzle: Puzzle, option: Option, values: Sequence[str], budget: Budget | None) -> str:
    """The first value that is not shown to leave the puzzle without a solution, or else the last."""
    settled = _settled.setdefault(puzzle, {})
    if option.key in settled:
        return settled[option.key]
    budget = budget or Budget.of(_SECONDS_FOR_A_CHECK)
    for value in values[:-1]:
        answers = find_answers(
            replace(puzzle, options={**puzzle.options, option.key: value}), budget, limit=1
        )
        if answers.found:
            return settled.setdefault(option.key, value)
        if not answers.complete:
            return value
    return settled.setdefault(option.key, values[-1])
