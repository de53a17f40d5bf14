"""Finds which marks of a wrong answer are the wrong ones: those that no solution has."""

from collections.abc import Sequence
from dataclasses import replace

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.best import find_nearest
from solver.engine.budget import Budget
from solver.engine.results import Broken
from solver.puzzle.atoms import Atom, cells_on, held_by, joined_groups, marks_of
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.laying import lay

_MOST_PLACES_NAMED = 3
_MOST_TRIED_ALONE = 100


def wrong_marks(
    puzzle: Puzzle, work: frozenset[Atom], solution: Marks | None, broken: Sequence[Broken], budget: Budget
) -> frozenset[Atom]:
    """Differing from one solution is no mistake, so others are sought until none has any of the suspects."""
    genre, suspects = genre_of(puzzle.genre), work
    while solution is not None:
        if not (suspects := suspects - held_by(genre.atoms(solution), suspects)):
            return suspects
        others = find_answers(puzzle, budget, limit=1, one_of=suspects)
        if others.complete and not others.found:
            return suspects
        solution = next(iter(others.found), None)
    # With no proof from the search, a mark may still break a rule all by itself.
    at_fault = {cell for fault in broken for cell in fault.cells}
    near = sorted(atom for atom in suspects if not at_fault.isdisjoint(atom.cells))[:_MOST_TRIED_ALONE]
    return frozenset(atom for atom in near if _breaks_a_rule(puzzle, marks_of([atom])))


def wrong_pieces(puzzle: Puzzle, marks: Marks, budget: Budget) -> Marks:
    """Those that cannot lie where they do, whatever is done with the others."""
    alone = [Marks(polygons=(piece,)) for piece in marks.polygons]
    wrong = [each for each in alone if _breaks_a_rule(puzzle, each)] or [
        each for each in alone if lay(puzzle, budget, each.polygons).ending == "impossible"
    ]
    return Marks(polygons=tuple(each.polygons[0] for each in wrong))


def _breaks_a_rule(puzzle: Puzzle, marks: Marks) -> bool:
    return any(not fault.unfinished for fault in genre_of(puzzle.genre).check(puzzle, marks))


def dead_ends(puzzle: Puzzle, work: frozenset[Atom], solution: Marks, budget: Budget) -> frozenset[Atom]:
    """Where no one mark is wrong: the groups of marks that do not go with the rest."""
    atoms = genre_of(puzzle.genre).atoms
    sound = held_by(atoms(solution), work)
    if 2 * len(sound) < len(work):
        # The work may be on its way to quite another solution.
        nearer = find_nearest(puzzle, budget.at_most(budget.seconds_left / 2), work).found
        sound = max([sound, *(held_by(atoms(other), work) for other in nearer)], key=len)
    groups = joined_groups(work - sound)
    if len(groups) > 1:
        groups = [
            group
            for group in groups
            if not find_answers(puzzle, budget, limit=1, progress=marks_of(sound | group)).found
        ] or groups
    return frozenset().union(*groups)


def within_reach(puzzle: Puzzle, marks: Marks) -> Marks:
    """Without lines that leave the board, which might take for ever to follow."""
    on_board = puzzle.board.cells.issuperset
    return replace(
        marks, polygons=tuple(filter(on_board, marks.polygons)), paths=tuple(filter(on_board, marks.paths))
    )


def mistake_cells(puzzle: Puzzle, mistakes: Marks) -> tuple[Cell, ...]:
    """Pieces of a silhouette lie in no cells."""
    return tuple(sorted(cell for cells in _places(puzzle, mistakes) for cell in cells))


def mistake_message(puzzle: Puzzle, mistakes: Marks, fault: Broken) -> str:
    """A wrong line is one mistake, however long. Where no mark is shown to be wrong, `fault` says where."""
    places = [_near(cells) for cells in _places(puzzle, mistakes) or [fault.cells]]
    if len(places) == 1:
        return f"There is a mistake {places[0]}."
    if len(places) > _MOST_PLACES_NAMED:
        return f"There are {len(places)} mistakes. The first is {places[0]}."
    return f"There are {len(places)} mistakes: {'; '.join(places)}."


def _places(puzzle: Puzzle, mistakes: Marks) -> list[tuple[Cell, ...]]:
    if puzzle.silhouette:
        return []
    groups = joined_groups(genre_of(puzzle.genre).atoms(mistakes))
    return sorted(filter(None, (cells_on(puzzle.board, group) for group in groups)))


def _near(cells: Sequence[Cell]) -> str:
    if not cells:
        return "in the answer"
    row, column = cells[0]
    return f"{'at' if len(cells) == 1 else 'around'} row {row + 1}, column {column + 1}"
