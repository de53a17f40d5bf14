"""Compares the answers that a genre's model finds with those that its checker passes."""

from itertools import product

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.puzzle.marks import Marks


def by_checker(puzzle, candidates):
    """The right answers. No part of one may be called a mistake."""
    check = genre_of(puzzle.genre).check
    right = {marks for marks in candidates if not check(puzzle, marks)}
    for marks, part in product(right, (slice(1), slice(1, None), slice(None, None, 2))):
        begun = Marks(shaded=marks.shaded[part], written=marks.written[part])
        assert all(fault.unfinished for fault in check(puzzle, begun))
    return right


def by_model(puzzle):
    answers = find_answers(puzzle, Budget.of(60), limit=10_000)
    assert answers.complete
    return set(answers.found)


def agree(cases):
    """For pairs of a puzzle and all that could be marked on it."""
    solved = 0
    for puzzle, candidates in cases:
        right = by_checker(puzzle, candidates)
        assert by_model(puzzle) == right, puzzle
        assert not (right and genre_of(puzzle.genre).impossible(puzzle))
        solved += bool(right)
    assert solved >= 5
