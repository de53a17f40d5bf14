"""Tells a flawed puzzle from one whose clues were meant for stricter rules."""

from solver.catalogue import genre_of
from solver.engine.answers import BREADTHS
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import Model
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

# An author's slip leaves a few cells open. A missing rule leaves nearly all of them.
MAX_SHARED = 0.25


def is_wide_open(puzzle: Puzzle, solution: Marks, budget: Budget) -> bool:
    """Whether another solution shares hardly any of this one's writing."""
    from solver.engine.cpsat import Search

    genre = genre_of(puzzle.genre)
    written = sorted(atom for atom in genre.atoms(solution) if atom.kind == "written")
    if not written:
        return False
    model = Model(budget, BREADTHS[-1])
    found: list[bool] = []

    def stop(_: object) -> bool:
        found.append(True)
        return False

    try:
        genre.build(puzzle, model)
        model.define.between([model.marks[atom] for atom in written], 0, int(MAX_SHARED * len(written)))
        Search(model).solutions(budget, stop)
    except OutOfTime:
        return False
    return bool(found)
