"""The product's way in: solves a reading whose variant, and some of whose cells, may be in doubt."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import log

from solver.catalogue import genre_of, genres_named
from solver.clues.validate import is_valid, validate
from solver.engine.budget import Budget
from solver.engine.repair import alternatives, repaired, rereadings
from solver.engine.results import Result, Status
from solver.engine.solving import settle
from solver.errors import InputError
from solver.explain.conflict import conflicting_clues
from solver.puzzle.doubt import Doubt
from solver.puzzle.marks import Marks
from solver.puzzle.places import NotCell, Place
from solver.puzzle.puzzle import Puzzle

# `none` comes last: it may be said only when it holds for every candidate.
_PREFERENCE: tuple[Status, ...] = ("unique", "optimal", "solved", "multiple", "timeout", "none")
# Once one variant has given an answer, nobody wants to wait long for the others.
_SECONDS_FOR_A_RIVAL = 5.0
# A puzzle that is printed wrong should be reported before the whole time limit has gone by.
_SECONDS_FOR_REPAIR = 20.0
# Most rereadings of a puzzle with totals fall to mere counting, at a hundredth of the cost of a search.
_MOST_REREADINGS = 50_000
_MOST_SEARCHES = 5000
# At odds this short the picture hardly prefers the reading, so "no solution" would be the bolder claim.
_TOSS_UP_ODDS = 2.0


@dataclass(frozen=True)
class Outcome:
    puzzle: Puzzle
    """With the chosen genre, and with any repairs made."""
    result: Result
    doubts: tuple[Doubt, ...]
    tried: dict[str, Status]
    """How `puzzle` fared under each candidate whose layout it fits."""
    rivals: dict[str, Marks] = field(default_factory=dict)
    """Other genres under which it has one solution, but a different one. The status is then `multiple`."""


def solve_any(
    puzzle: Puzzle,
    candidates: Sequence[str],
    doubts: Sequence[Doubt] = (),
    *,
    time_limit: float = 60.0,
    on_first: Callable[[Marks], None] | None = None,
    cancel: threading.Event | None = None,
) -> Outcome:
    """Solve under whichever candidate (genre or family) gives one solution, repairing doubts if none does.

    `on_first` gets a provisional solution: a repair or another variant may still replace it.
    Raises InputError if the puzzle fits no candidate, however its doubts are read.
    """
    started = time.monotonic()
    budget = Budget.of(time_limit, cancel)
    genres = list(dict.fromkeys(g.id for name in candidates or [puzzle.genre] for g in genres_named(name)))
    looser = [genre for index, genre in enumerate(genres) if genre_of(genre).loosens in genres[:index]]
    genres = [genre for genre in genres if genre not in looser]
    as_read = puzzle
    puzzle, results = _try_readings(as_read, genres, budget, on_first if len(genres) == 1 else None)
    if looser and all(result.status == "none" for result in results.values()):
        # A misread puzzle often has solutions under looser rules. Only a unique one speaks for those rules.
        fallback = _try_genres(puzzle, looser, budget.at_most(_SECONDS_FOR_A_RIVAL))
        results |= {genre: result for genre, result in fallback.items() if result.status == "unique"}
    outcome = _best(puzzle, results, doubts) if results else None

    statuses = {result.status for result in results.values()}
    if not statuses & {"unique", "optimal", "solved"}:
        # A variant that could not be settled for one reading would only hold up the others.
        settled = [genre for genre in genres if genre not in results or results[genre].status != "timeout"]
        repairing = budget.at_most(_SECONDS_FOR_REPAIR)
        outcome = _repair(as_read, settled, doubts, repairing, insoluble=statuses == {"none"}) or outcome
    if outcome is None:
        family = genre_of(genres[0]).family
        validate(replace(puzzle, genre=family if len(genres) > 1 else genres[0]))
        raise InputError(f"the clues fit none of {', '.join(genres)}")

    outcome = _account_for_entries(outcome, budget)
    result = outcome.result
    if result.status == "none":
        result = replace(result, conflict=conflicting_clues(outcome.puzzle, budget))
    if on_first is not None and len(genres) > 1 and result.solution is not None:
        on_first(result.solution)
    return replace(outcome, result=replace(result, seconds=time.monotonic() - started))


def _try_readings(
    puzzle: Puzzle, genres: Sequence[str], budget: Budget, on_first: Callable[[Marks], None] | None = None
) -> tuple[Puzzle, dict[str, Result]]:
    """The loosest reading of the rules, unless it has several solutions and a stricter one has just one."""
    loosest, *stricter = genre_of(genres[0]).readings(puzzle)
    results = _try_genres(loosest, genres, budget, None if stricter else on_first)
    for reading in stricter if any(result.status == "multiple" for result in results.values()) else ():
        others = _try_genres(reading, genres, budget)
        if any(result.status == "unique" for result in others.values()):
            return reading, others
    return loosest, results


def _try_genres(
    puzzle: Puzzle, genres: Sequence[str], budget: Budget, on_first: Callable[[Marks], None] | None = None
) -> dict[str, Result]:
    """Each gets an equal share of the time left. Those that ran out then share what the others saved."""
    puzzles = {genre: variant for genre in genres if is_valid(variant := replace(puzzle, genre=genre))}
    results: dict[str, Result] = {}
    shares: dict[str, float] = {}
    for _ in range(2):
        waiting = [g for g in puzzles if g not in results or results[g].status in ("timeout", "solved")]
        for index, genre in enumerate(waiting):
            share = budget.seconds_left / (len(waiting) - index)
            if any(result.status == "unique" for result in results.values()):
                share = min(share, _SECONDS_FOR_A_RIVAL)
            if genre not in results or share > shares[genre]:
                result = settle(puzzles[genre], budget.at_most(share), on_first)
                if genre not in results or result.status != "timeout":
                    results[genre], shares[genre] = result, share
    return results


def _best(puzzle: Puzzle, results: dict[str, Result], doubts: Sequence[Doubt]) -> Outcome:
    chosen = min(results, key=lambda genre: _PREFERENCE.index(results[genre].status))
    result = results[chosen]
    essence = genre_of(chosen).essence
    rivals = {
        genre: other.solution
        for genre, other in results.items()
        if other.status == "unique" and other.solution is not None and result.solution is not None
        if essence(other.solution) != essence(result.solution)
    }
    if rivals:
        result = Result("multiple", result.solution, next(iter(rivals.values())))
    tried = {genre: other.status for genre, other in results.items()}
    return Outcome(replace(puzzle, genre=chosen), result, tuple(doubts), tried, rivals)


def _repair(
    puzzle: Puzzle, genres: Sequence[str], doubts: Sequence[Doubt], budget: Budget, *, insoluble: bool
) -> Outcome | None:
    """The likeliest rereading with one solution. Failing that, a toss-up that makes the puzzle soluble."""
    searches, ambiguous = 0, None
    toss_ups = [{cell: token} for cost, cell, token in alternatives(doubts) if cost < log(_TOSS_UP_ODDS)]
    for changes in islice(rereadings(doubts), _MOST_REREADINGS):
        if not budget.seconds_left or searches == _MOST_SEARCHES:
            break
        reread = puzzle.with_tokens(changes)
        if all(genre_of(genre).impossible(reread) for genre in genres):
            continue
        searches += 1
        reread, results = _try_readings(reread, genres, budget)
        statuses = {result.status for result in results.values()}
        if statuses & {"unique", "optimal"}:
            return _best(reread, results, repaired(doubts, changes))
        if statuses & {"solved", "timeout"}:
            # This reading may be the right one, so a less likely one must not be offered in its place.
            break
        if insoluble and ambiguous is None and "multiple" in statuses and changes in toss_ups:
            ambiguous = _best(reread, results, repaired(doubts, changes))
    return ambiguous


def _account_for_entries(outcome: Outcome, budget: Budget) -> Outcome:
    """Reread each doubtful cell that alone keeps a listed entry out of the solution."""
    unaccounted = genre_of(outcome.puzzle.genre).unaccounted
    if unaccounted is None or outcome.result.status != "unique":
        return outcome
    puzzle, left = outcome.puzzle, unaccounted(outcome.puzzle)
    changes: dict[Place, str] = {}
    for _, cell, token in alternatives(outcome.doubts):
        if left and budget.seconds_left and not isinstance(cell, NotCell) and cell not in changes:
            reread = puzzle.with_tokens({cell: token})
            if (fewer := unaccounted(reread)) < left and is_valid(reread):
                puzzle, left, changes[cell] = reread, fewer, token
    if changes and (result := settle(puzzle, budget)).status == "unique":
        return replace(outcome, puzzle=puzzle, result=result, doubts=repaired(outcome.doubts, changes))
    return outcome
