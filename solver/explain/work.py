"""Holds work that was read from a picture against a solution, so that nobody is blamed for a misreading."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.explain.judge import own_work
from solver.explain.mistakes import within_reach
from solver.puzzle.atoms import held_by, marks_of
from solver.puzzle.doubt import MarkDoubt
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

# A reading as sure as this may be set aside, but no other takes its place: that could hide a mistake.
_FIRM = 0.9


class Reread(NamedTuple):
    marks: Marks
    doubts: tuple[MarkDoubt, ...]
    """Those that are left for the person to settle."""


def kindest(puzzle: Puzzle, marks: Marks, doubts: Sequence[MarkDoubt], budget: Budget) -> Reread:
    """By the solution that holds as much of the work as can be relied on."""
    if not doubts:
        return Reread(marks, ())
    sure = marks_of(genre_of(puzzle.genre).atoms(marks) - {doubt.read for doubt in doubts})
    for progress in dict.fromkeys((marks, sure, Marks())):
        for solution in find_answers(puzzle, budget, limit=1, progress=own_work(puzzle, progress)).found:
            return beside(puzzle, marks, doubts, solution)
    return Reread(sure, tuple(doubts))


def beside(puzzle: Puzzle, marks: Marks, doubts: Sequence[MarkDoubt], solution: Marks) -> Reread:
    """Each doubtful mark is read so that it agrees with the solution, unless it is wrong every way."""
    if not doubts:
        return Reread(marks, ())
    atoms, solved = map(genre_of(puzzle.genre).atoms, (marks, solution))
    readings = frozenset(atom for doubt in doubts for atom in (doubt.read, *doubt.alternatives) if atom)
    right, left = held_by(solved, readings), []
    for doubt in doubts:
        taken = doubt.read
        # Repair may have found that it is print.
        is_clue = doubt.kind == "written" and doubt.cells[0] in puzzle.clues
        if is_clue:
            taken = None
        elif taken not in right and (fitting := [atom for atom in doubt.alternatives if atom in right]):
            taken = fitting[0] if doubt.confidence < _FIRM else None
        elif taken not in right and None in doubt.alternatives:
            taken = None
        atoms = atoms - {doubt.read} | ({taken} if taken else set())
        # A misread digit is hardly ever the right one by chance, as a misread cross may be.
        if not is_clue and not (doubt.kind == "written" and doubt.read in right):
            left.append(doubt)
    return Reread(marks_of(atoms), tuple(left))


def stray(puzzle: Puzzle, marks: Marks, solution: Marks) -> Marks:
    """The marks that the solution does not have."""
    atoms = genre_of(puzzle.genre).atoms
    work = atoms(own_work(puzzle, within_reach(puzzle, marks)))
    return marks_of(work - held_by(atoms(solution), work))
