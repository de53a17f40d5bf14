"""Solves a silhouette whose genre, and whose true shape, may be in doubt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from solver.catalogue import genre_of
from solver.clues.validate import validate
from solver.engine.budget import Budget
from solver.engine.results import Result, Status
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Attempt, Ring, Silhouette, area_of
from solver.silhouettes.pieces import piece_named

_STATUSES: dict[str, Status] = {"found": "solved", "timeout": "timeout"}
# "Impossible" may be said only when it holds for every candidate.
_PREFERENCE = ("found", "timeout", "none-found", "impossible")
# After a looser fit than this, another candidate may be the one that was meant.
_CLOSE_FIT = 0.99


@dataclass(frozen=True)
class Laid:
    puzzle: Puzzle
    """Under the chosen genre. If it is solved, it is measured in piece units."""
    result: Result
    tried: dict[str, Status]
    view: int
    """Which of the shapes was used."""


def as_marks(rings: Sequence[Ring]) -> Marks:
    """Pieces are the one kind of polygon whose corners are not whole numbers."""
    return Marks(polygons=cast(tuple[tuple[Cell, ...], ...], tuple(rings)))


def pieces_of(puzzle: Puzzle) -> tuple[str, ...]:
    laying = genre_of(puzzle.genre).laying
    return puzzle.pieces or (laying.pieces if laying else ())


def meant_by(genre_id: str, pieces: tuple[str, ...]) -> tuple[str, ...]:
    """The genres that an id stands for when it comes with these pieces."""
    laying = genre_of(genre_id).laying
    return laying.otherwise if laying and laying.otherwise and not pieces else (genre_id,)


def in_piece_units(puzzle: Puzzle) -> Puzzle:
    """Exact where the pieces fill the figure. The scale of a hull is known only once it is solved."""
    area = sum(area_of(piece_named(name).corners) for name in pieces_of(puzzle))
    return replace(puzzle, silhouette=puzzle.figure.rescaled(math.sqrt(puzzle.figure.area / area)))


def lay(puzzle: Puzzle, budget: Budget, placed: Sequence[Ring] = ()) -> Attempt:
    laying = genre_of(puzzle.genre).laying
    assert laying is not None
    return laying.lay(puzzle, budget, placed)


def _overlap(attempt: Attempt) -> float:
    return attempt.arrangement.overlap if attempt.arrangement else 0.0


def lay_any(puzzle: Puzzle, candidates: Sequence[str], shapes: Sequence[Silhouette], budget: Budget) -> Laid:
    """The candidate that fits best, in the first of `shapes`, all readings of one figure, that any fits."""
    tries = [
        (view, replace(puzzle, genre=genre, silhouette=shape, answer=None))
        for view, shape in enumerate(shapes)
        for genre in candidates
    ]
    attempts: list[tuple[Attempt, int, Puzzle]] = []
    for index, (view, variant) in enumerate(tries):
        validate(variant)
        # The likelier tries get more of the time, and what they leave goes to the rest.
        share = budget.seconds_left / min(len(tries) - index, 2)
        attempts.append((lay(variant, budget.at_most(share)), view, variant))
        best_overlap = max(_overlap(attempt) for attempt, _, _ in attempts)
        if best_overlap > (0 if variant.genre == candidates[-1] else _CLOSE_FIT):
            break
    attempts.sort(key=lambda each: (_PREFERENCE.index(each[0].ending), -_overlap(each[0])))
    tried: dict[str, Status] = {}
    for attempt, _, variant in attempts:
        tried.setdefault(variant.genre, _STATUSES.get(attempt.ending, "none"))
    best, view, variant = attempts[0]
    if best.arrangement is None:
        result = Result(tried[variant.genre], reason=best.reason, proved=best.ending == "impossible")
        return Laid(variant, result, tried, view)
    figure, unit = variant.figure, best.arrangement.scale
    solution = as_marks([figure.in_units(ring, unit) for ring in best.arrangement.pieces])
    result = Result("solved", solution, overlap=best.arrangement.overlap)
    return Laid(replace(variant, silhouette=figure.rescaled(unit)), result, tried, view)
