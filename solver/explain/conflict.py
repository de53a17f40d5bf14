"""Finds a few clues that are enough for a contradiction.

Deleting a clue can make a puzzle harder to satisfy: a Tangram hole needs its number. So clues are never
deleted here. Their rules are switched off in one model, which can only add solutions.
"""

from collections.abc import Collection
from contextlib import suppress

from solver.catalogue import genre_of
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.explain.propagation import Propagation
from solver.puzzle.margins import locate
from solver.puzzle.marks import Marks
from solver.puzzle.places import NotCell, Place, in_order, only_cells
from solver.puzzle.puzzle import Puzzle

_CONFLICT_SECONDS = 4.0
# Beyond this a model that is not pruned by its clues takes longer to build than anyone would wait.
_EXPLAINING_BREADTH = 150_000


def explaining_model(puzzle: Puzzle, budget: Budget) -> Model | None:
    """A model whose clues can be switched off, or None if the board is too large for one."""
    model = Model(budget, _EXPLAINING_BREADTH, explaining=True)
    genre_of(puzzle.genre).build(puzzle, model)
    return None if model.narrowed else model


def plain_fault(puzzle: Puzzle) -> Broken | None:
    """A rule that the clues break by themselves."""
    genre = genre_of(puzzle.genre)
    return genre.impossible(puzzle) or next(
        (b for b in genre.check(puzzle, Marks()) if not b.unfinished), None
    )


def conflicting_clues(puzzle: Puzzle, budget: Budget) -> tuple[Place, ...]:
    """For a puzzle with no solution. Empty if time ran out first, or if no few clues are at fault."""
    if fault := plain_fault(puzzle):
        return (*(cell for cell in fault.cells if cell in puzzle.printed), *fault.clues)
    budget = budget.at_most(_CONFLICT_SECONDS)
    with suppress(OutOfTime):
        if model := explaining_model(puzzle, budget):
            rules = Propagation(model.counts, budget).contradiction()
            if rules is None:
                return with_their_stacks(puzzle, fewest_clues(model, budget, every_clue(puzzle, model)) or ())
            clues = in_order(rule.clue for rule in rules if rule.clue is not None)
            fewer = fewest_clues(model, budget, clues)
            return with_their_stacks(puzzle, clues if fewer is None else fewer)
    return ()


def every_clue(puzzle: Puzzle, model: Model) -> tuple[Place, ...]:
    return in_order([*puzzle.printed, *(clue for clue in model.clues if isinstance(clue, NotCell))])


def with_their_stacks(puzzle: Puzzle, clues: Collection[Place]) -> tuple[Place, ...]:
    """The numbers stacked at one end of a line act as one clue, which a model names by one of them."""
    ends = {cell: where[:2] for cell in puzzle.outside if (where := locate(cell, puzzle.board))}
    named = {ends[cell] for cell in only_cells(clues) if cell in ends}
    return in_order([*clues, *(cell for cell, end in ends.items() if end in named)])


def fewest_clues(
    model: Model, budget: Budget, clues: Collection[Place], *assumed: Lit, patience: float = _CONFLICT_SECONDS
) -> tuple[Place, ...] | None:
    """Some of `clues` that rule `assumed` out, or None. Needless ones are dropped for `patience` seconds."""
    from solver.engine.cpsat import Search  # Slow to import.

    search = Search(model)
    needed = None
    with suppress(OutOfTime):
        needed = search.refute(budget, clues, *assumed)
        budget = budget.at_most(patience)
        for clue in in_order(needed or ()):
            if needed and clue in needed:
                fewer = search.refute(budget, needed - {clue}, *assumed)
                needed = needed if fewer is None else fewer
    return None if needed is None else in_order(needed)
