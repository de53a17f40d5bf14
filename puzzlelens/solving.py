"""From a found puzzle to its solution."""

import threading
from collections.abc import Callable

from puzzlelens.records import NOT_OFFERED, Found, Solved
from solver.choose import solve_any
from solver.errors import InputError
from solver.marks import Marks
from solver.results import Result
from solver.validate import validate


def solve_found(
    found: Found,
    time_limit: float,
    on_first: Callable[[Marks], None] | None = None,
    cancel: threading.Event | None = None,
) -> Solved:
    refuse_untrusted(found)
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


def refuse_untrusted(found: Found) -> None:
    if found.problem:
        raise InputError(found.problem)
    if not found.reading:
        validate(found.puzzle)
