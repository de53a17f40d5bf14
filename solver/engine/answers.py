"""Lists a puzzle's distinct answers, each verified by the genre's own checker."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from solver.catalogue import genre_of
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import TRUE, Holds, Model
from solver.puzzle.atoms import Atom, marks_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

# A loose puzzle shows two answers among its small options long before all of them could be listed.
# The last breadth is enough for every polygon on a blank 20x20 board.
BREADTHS = (50_000, 700_000)
_NARROW_EFFORT = 3.0


@dataclass
class Answers:
    found: list[Marks] = field(default_factory=list)
    complete: bool = False
    """It is proved that there are no others."""
    effort: float = 0.0
    """CP-SAT's deterministic seconds."""


def find_answers(
    puzzle: Puzzle,
    budget: Budget,
    *,
    limit: int,
    progress: Marks | None = None,
    one_of: frozenset[Atom] = frozenset(),
    known: Marks | None = None,
    on_first: Callable[[Marks], None] | None = None,
) -> Answers:
    """Up to `limit` answers that hold every mark of `progress`, and some mark of `one_of` if it has any.

    `known` is a solution, which counts as the first. `on_first` runs on the caller's thread.
    """
    genre = genre_of(puzzle.genre)
    answers = Answers([] if known is None else [known])

    def announce() -> None:
        nonlocal on_first
        if on_first is not None and answers.found:
            callback, on_first = on_first, None
            callback(answers.found[0])

    try:
        for breadth in BREADTHS:
            model = Model(budget, breadth)
            genre.build(puzzle, model)
            model.require(genre.atoms(progress or Marks()))
            if one_of:
                model.define.any_of(list(model.literals_of(one_of).values()))
            brief = model.narrowed and breadth != BREADTHS[-1]
            effort = min(budget.effort, _NARROW_EFFORT) if brief else budget.effort
            _Collector(puzzle, model, answers, limit).run(replace(budget, effort=effort), announce)
            if len(answers.found) >= limit or not model.narrowed:
                break
    except OutOfTime:
        pass
    announce()
    return answers


def verified(puzzle: Puzzle, model: Model, holds: Holds) -> Marks:
    marks = marks_of(atom for atom, literal in model.marks.items() if holds(literal))
    if broken := genre_of(puzzle.genre).check(puzzle, marks):
        raise AssertionError(f"the model allowed what the checker refuses: {broken[0]}")
    return marks


class _Collector:
    def __init__(self, puzzle: Puzzle, model: Model, answers: Answers, limit: int) -> None:
        self._puzzle, self._model, self._answers, self._limit = puzzle, model, answers, limit
        self._genre = genre_of(puzzle.genre)
        self._essences: set[frozenset[Atom]] = set()
        self._stopped_at: Literal["repeat", "veto"] | None = None
        for marks in answers.found:
            self._rule_out(self._genre.essence(marks))

    def run(self, budget: Budget, meanwhile: Callable[[], None]) -> None:
        if self._model.is_settled:
            budget.check()
            self._visit(TRUE.__eq__)
            self._answers.complete = not self._model.narrowed
            return
        # OR-Tools takes 0.4 s to import, which commands that solve nothing should not pay.
        from solver.engine.cpsat import Search

        search = Search(self._model)
        try:
            while len(self._answers.found) < self._limit and search.effort < budget.effort:
                self._stopped_at = None
                if search.solutions(budget, self._visit, meanwhile) == "exhausted":
                    self._answers.complete = not self._model.narrowed
                    return
                if self._stopped_at is None:
                    return
                if self._stopped_at == "veto":
                    # Mending this candidate is quicker than building another, with faults of its own.
                    search.stay_near_last()
        finally:
            self._answers.effort += search.effort

    def _visit(self, holds: Holds) -> bool:
        model = self._model
        essence = frozenset(atom for atom, literal in model.answer.items() if holds(literal))
        if essence in self._essences or any(veto(holds) for veto in model.vetoes):
            # Going on would keep what the search has learnt, but a repeat comes with thousands like it.
            self._stopped_at = "repeat" if essence in self._essences else "veto"
            return False
        self._answers.found.append(verified(self._puzzle, model, holds))
        self._rule_out(essence)
        return len(self._answers.found) < self._limit

    def _rule_out(self, essence: frozenset[Atom]) -> None:
        """From the next search on. The one that is running does not see changes to the model."""
        self._essences.add(essence)
        answer = self._model.answer
        if essence <= answer.keys():
            self._model.define.any_of([~lit if atom in essence else lit for atom, lit in answer.items()])
