"""From a found puzzle to its solution."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens.results.records import Found, Solved
from solver.catalogue import genre_of, genres_named
from solver.clues.borders import Boxes
from solver.clues.validate import validate
from solver.engine.budget import Budget
from solver.engine.choose import solve_any
from solver.engine.looseness import is_wide_open
from solver.engine.matches import Match
from solver.engine.results import Result, Status
from solver.errors import InputError
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.laying import lay_any

if TYPE_CHECKING:
    from vision.reading import Reading


def solve_found(
    found: Found,
    time_limit: float,
    on_first: Callable[[Marks], None] | None = None,
    cancel: threading.Event | None = None,
) -> Solved:
    refuse_untrusted(found)
    budget = Budget.of(time_limit, cancel)
    if match := genres_named(found.puzzle.genre)[0].match:
        return _matched(found, match(found.puzzle))
    if found.puzzle.silhouette:
        return _laid(found, budget)
    if found.reading and found.reading.proof and found.reading.proof[0] == found.puzzle:
        return _as_proved(found, found.reading.proof[1], on_first)
    is_suspect = bool(found.suspected or (found.reading and found.reading.unexplained))
    outcome = solve_any(
        found.puzzle,
        found.candidates,
        found.doubts,
        time_limit=time_limit,
        on_first=None if is_suspect else on_first,
        cancel=cancel,
    )
    result = outcome.result
    if found.reading and result.status == "multiple" and result.solution:
        _refuse_other_rules(found.reading, outcome.puzzle, result.solution, budget)
    if is_suspect and result.status == "solved":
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


def _as_proved(found: Found, result: Result, on_first: Callable[[Marks], None] | None) -> Solved:
    if on_first and result.solution is not None:
        on_first(result.solution)
    return Solved(
        found,
        found.puzzle,
        result.status,
        result.solution,
        doubts=found.doubts,
        tried={found.puzzle.genre: result.status},
        seconds=result.seconds,
    )


def _refuse_other_rules(reading: Reading, puzzle: Puzzle, solution: Marks, budget: Budget) -> None:
    """A printed puzzle with several solutions is flawed, unless something points to a further rule."""
    from vision import problems

    genre = genre_of(puzzle.genre)
    if reading.unexplained:
        raise InputError(str(problems.Unexplained(genre.name, reading.unexplained)))
    if reading.suspected:
        raise InputError(str(problems.Suspected(reading.suspected)))
    # Only givens can be left out, so only where they are the sole clues does their lack mean anything.
    if (
        reading.genre_source == "layout"
        and genre.layout.has(Boxes)
        and is_wide_open(puzzle, solution, budget)
    ):
        raise InputError(str(problems.WideOpen()))


def _matched(found: Found, match: Match) -> Solved:
    status: Status = "solved" if match.marks else "none"
    return Solved(
        found,
        found.puzzle,
        status,
        match.marks,
        doubts=match.doubts(found.puzzle.pictures),
        tried={found.puzzle.genre: status},
        reason=match.reason,
        proved=False,
        margin=match.margin,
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
