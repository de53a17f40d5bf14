"""Finds the best of a puzzle's answers: by its score, or by how like a person's work it is."""

import time
from collections.abc import Callable
from contextlib import suppress

from solver.catalogue import genre_of
from solver.engine.answers import BREADTHS, Answers, verified
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import FALSE, Holds, Model
from solver.puzzle.atoms import Atom, held_by
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

# The very first answer to a scored puzzle is not worth showing.
_SECONDS_BEFORE_SHOWING = 1.5


def find_best(
    puzzle: Puzzle,
    budget: Budget,
    progress: Marks | None = None,
    on_first: Callable[[Marks], None] | None = None,
) -> Answers:
    """The best answer found that holds every mark of `progress`. `complete` says that none is better."""
    genre, answers = genre_of(puzzle.genre), Answers()
    scoring = genre.scoring
    assert scoring is not None
    due = time.monotonic() + _SECONDS_BEFORE_SHOWING

    def announce(at_once: bool = False) -> None:
        nonlocal on_first
        if on_first is not None and answers.found and (at_once or time.monotonic() > due):
            callback, on_first = on_first, None
            callback(answers.found[0])

    with suppress(OutOfTime):
        model = Model(budget, BREADTHS[-1])
        genre.build(puzzle, model)
        model.require(genre.atoms(progress or Marks()))
        _improve(puzzle, model, answers, lambda marks: scoring.merit(puzzle, marks), announce)
    announce(at_once=True)
    return answers


def find_nearest(puzzle: Puzzle, budget: Budget, work: frozenset[Atom]) -> Answers:
    """The answer found that holds the most of `work`."""
    genre, answers = genre_of(puzzle.genre), Answers()
    with suppress(OutOfTime):
        model = Model(budget, BREADTHS[0])
        genre.build(puzzle, model)
        model.merit = [(1, literal) for literal in model.literals_of(work).values() if literal != FALSE]
        _improve(puzzle, model, answers, lambda marks: len(held_by(genre.atoms(marks), work)))
    return answers


def _improve(
    puzzle: Puzzle,
    model: Model,
    answers: Answers,
    merit: Callable[[Marks], int],
    meanwhile: Callable[[], None] = lambda: None,
) -> None:
    from solver.engine.cpsat import Search  # Slow to import.

    was_vetoed = True

    def visit(holds: Holds) -> bool:
        nonlocal was_vetoed
        if was_vetoed := any(veto(holds) for veto in model.vetoes):
            return False
        answers.found = [max([*answers.found, verified(puzzle, model, holds)], key=merit)]
        return True

    search = Search(model, maximising=True)
    while was_vetoed:
        was_vetoed = False
        answers.complete = (
            search.solutions(model.budget, visit, meanwhile) == "exhausted" and not model.narrowed
        )
