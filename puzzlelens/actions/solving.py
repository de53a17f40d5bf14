"""From a found puzzle to its solution."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from puzzlelens.results.records import NOT_OFFERED, Found, Solved
from solver.clues.validate import validate
from solver.engine.budget import Budget
from solver.engine.choose import solve_any
from solver.engine.looseness import is_wide_open
from solver.engine.results import Result
from solver.errors import InputError
from solver.puzzle.marks import Marks
from solver.silhouettes.laying import lay_any

WIDE_OPEN = (
    "no caption names the genre, and the clues settle so little that it probably has rules of its own; "
    f"such a puzzle {NOT_OFFERED}. To solve it by the usual rules, choose the genre (--genre)"
)


def solve_found(
    found: Found,
    time_limit: float,
    on_first: Callable[[Marks], None] | None = None,
    cancel: threading.Event | None = None,
) -> Solved:
    refuse_untrusted(found)
    budget = Budget.of(time_limit, cancel)
    if found.puzzle.silhouette:
        return _laid(found, budget)
    outcome = solve_any(
        found.puzzle,
        found.candidates,
        found.doubts,
        time_limit=time_limit,
        on_first=None if found.suspected else on_first,
        cancel=cancel,
    )
    result = outcome.result
    if found.suspected and result.status == "multiple":
        remedy = "if that is not this puzzle's name, choose the genre (--genre)"
        raise InputError(f'"{found.suspected}" {NOT_OFFERED}; {remedy}')
    unnamed = found.genre_source == "layout" and result.status == "multiple"
    if unnamed and result.solution and is_wide_open(outcome.puzzle, result.solution, budget):
        raise InputError(WIDE_OPEN)
    if found.suspected and result.status == "solved":
        # Only uniqueness would show that these are the puzzle's rules, and time ran out before that.
        result = Result("timeout", seconds=result.seconds)
    return Solved(
        found,
        outcome.puzzle,
        result.status,
        result.solution,
        result.second,
        result.conflict,
        outcome.doubts,
        outcome.tried,
        result.seconds,
        result.reason,
    )


def _laid(found: Found, budget: Budget) -> Solved:
    started, reading = time.monotonic(), found.reading
    others = reading.views if reading else ()
    laid = lay_any(
        found.puzzle, found.candidates, [found.puzzle.figure, *(shape for shape, _ in others)], budget
    )
    if reading and laid.view:
        shape, mesh = others[laid.view - 1]
        puzzle = replace(found.puzzle, silhouette=shape)
        found = replace(found, puzzle=puzzle, reading=replace(reading, puzzle=puzzle, mesh=mesh, views=()))
    result = laid.result
    return Solved(
        found,
        laid.puzzle,
        result.status,
        result.solution,
        tried=laid.tried,
        seconds=time.monotonic() - started,
        reason=result.reason,
        proved=result.proved,
        overlap=result.overlap,
    )


def refuse_untrusted(found: Found) -> None:
    if found.problem:
        raise InputError(found.problem)
    if not found.reading:
        validate(found.puzzle)
