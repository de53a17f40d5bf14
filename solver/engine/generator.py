"""Makes puzzles with exactly one solution: invent an answer, print every clue, then take clues away."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from solver.catalogue import all_genres, genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget, OutOfTime
from solver.engine.outlines import blank_puzzle
from solver.errors import InputError, PuzzleLensError
from solver.genre import Genre
from solver.puzzle.atoms import atoms_of, marks_of
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.silhouettes.laying import as_marks

Sparseness = Literal["easy", "medium", "sparse"]

_SHARE_OF_CELLS_KEPT: dict[Sparseness, float] = {"easy": 0.4, "medium": 0.28, "sparse": 0.0}
_SMALLEST_SIDE = 4
_CELLS_PER_VOID = 8
_MOST_DRAFTS = 200
# In deterministic seconds, so that a busy machine makes the same puzzle. A clue whose removal cannot be
# settled with this much stays.
_EFFORT_PER_PROOF = 2.0
# While the board is crowded, several clues can usually go with one proof.
_BATCH = 4


class GenerationError(PuzzleLensError):
    """No puzzle was made: time ran out, the work was cancelled, or the board is too cramped."""


def generate(
    genre_id: str,
    *,
    size: tuple[int, int] = (8, 8),
    seed: int = 0,
    ragged: bool = False,
    voids: int = 0,
    sparseness: Sparseness = "sparse",
    time_limit: float = 300.0,
    cancel: threading.Event | None = None,
) -> tuple[Puzzle, Marks]:
    """A puzzle of `size` (rows, columns) and its solution.

    The clock never shapes the puzzle: when `time_limit` passes, GenerationError is raised instead.
    """
    genre = genre_of(genre_id)
    if genre.draft is None:
        raise _not_generated(genre)
    if (ragged or voids) and not genre.layout.surface.ragged:
        raise InputError(f"a {genre.name} board has neither voids nor a ragged outline")
    if min(size) < _SMALLEST_SIDE or max(size) > genre.layout.max_size:
        raise InputError(f"each side must be from {_SMALLEST_SIDE} to {genre.layout.max_size} cells")
    if not 0 <= voids <= (most_voids := size[0] * size[1] // _CELLS_PER_VOID):
        raise InputError(f"a board of this size can have from 0 to {most_voids} voids")
    if sparseness not in _SHARE_OF_CELLS_KEPT:
        raise InputError(f"sparseness must be one of {', '.join(_SHARE_OF_CELLS_KEPT)}")

    random = Random(f"{genre.id} {seed}")
    budget = replace(Budget.of(time_limit, cancel), effort=_EFFORT_PER_PROOF)
    try:
        for _ in range(_MOST_DRAFTS):
            blank = blank_puzzle(genre.id, size, random, ragged=ragged, voids=voids)
            if len(blank.board.voids) < voids or not (draft := genre.draft(blank.board, random, budget)):
                continue
            thinner = _Thinner(blank.with_tokens(draft.clues), draft.solution, budget)
            if thinner.drop([]):
                fewest = round(_SHARE_OF_CELLS_KEPT[sparseness] * len(blank.board.cells))
                thinner.thin(list(draft.clues), fewest)
                # The draft's own marks may lack the optional ones, such as shading.
                work = _unprinted(thinner.puzzle, thinner.solution)
                solved = find_answers(thinner.puzzle, Budget(budget.deadline, cancel), limit=1, progress=work)
                budget.check()
                return thinner.puzzle, solved.found[0]
    except OutOfTime:
        raise GenerationError(
            "stopped before the puzzle was ready; allow more time or a smaller board"
        ) from None
    raise GenerationError("no puzzle was found for this board; try a larger one, or fewer voids")


def generate_figure(blank: Puzzle, seed: int, *, sliding: bool = False) -> tuple[Puzzle, Marks]:
    """A silhouette for the genre and the pieces of `blank`, and one way to make it."""
    genre = genre_of(blank.genre)
    if genre.laying is None or genre.laying.invent is None:
        raise _not_generated(genre)
    if genre.validate:
        genre.validate(blank)
    silhouette, arrangement = genre.laying.invent(blank, Random(f"{genre.id} {seed}"), sliding)
    solution = as_marks([silhouette.in_units(ring, 1) for ring in arrangement.pieces])
    return replace(blank, silhouette=silhouette.rescaled(1)), solution


def _not_generated(genre: Genre) -> InputError:
    offered = ", ".join(dict.fromkeys(other.family for other in all_genres() if other.can_generate))
    return InputError(f"{genre.name} puzzles cannot be generated; these can: {offered}")


def _unprinted(puzzle: Puzzle, solution: Marks) -> Marks:
    """A symbol is part of the answer only once it is no longer given."""
    return replace(solution, written=tuple(mark for mark in solution.written if mark[:2] not in puzzle.clues))


class _Thinner:
    def __init__(self, puzzle: Puzzle, solution: Marks, budget: Budget) -> None:
        self.puzzle, self.solution, self._budget = puzzle, solution, budget
        self._genre = genre_of(puzzle.genre)
        self._rivals: list[Marks] = []
        """Other solutions met so far. Checking one is far quicker than finding it again."""
        self._too_hard: set[tuple[Cell, ...]] = set()

    def thin(self, order: Sequence[Cell], fewest: int) -> None:
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            if fewest + len(batch) <= len(self.puzzle.clues) and 2 * start < len(order):
                self.drop(batch)
        # Where holes need numbers, losing one clue can make another needless, so go round until none goes.
        before = None
        while before != self.puzzle:
            before = self.puzzle
            for cell in order:
                if cell in self.puzzle.clues and len(self.puzzle.clues) > fewest:
                    self.drop([cell])

    def drop(self, cells: Sequence[Cell]) -> bool:
        """Take these clues away if the solution then stays the only one."""
        genre = self._genre
        thinner = self.puzzle.with_tokens(dict.fromkeys(cells, EMPTY))
        if tuple(cells) in self._too_hard or any(not genre.check(thinner, rival) for rival in self._rivals):
            return False
        if (solution := self._solution_of(thinner)) is None:
            return False
        answers = find_answers(thinner, self._budget, limit=2, known=_unprinted(thinner, solution))
        self._budget.check()
        if len(answers.found) > 1:
            self._rivals.append(answers.found[1])
        elif not answers.complete:
            self._too_hard.add(tuple(cells))
        else:
            self.puzzle, self.solution = thinner, solution
        return self.puzzle is thinner

    def _solution_of(self, thinner: Puzzle) -> Marks | None:
        """The same answer, if it still stands. What is not of its essence, such as a route, may change."""
        if not self._genre.check(thinner, self.solution):
            return self.solution
        essence = self._genre.essence(self.solution)
        if essence == atoms_of(self.solution):
            return None
        found = find_answers(thinner, self._budget, limit=1, progress=marks_of(essence)).found
        self._budget.check()
        return found[0] if found and self._genre.essence(found[0]) == essence else None
