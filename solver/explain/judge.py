"""Judges a person's answer, whole or in part, by the rules and not against a key."""

import threading
from dataclasses import dataclass, field, replace
from typing import Literal

from solver.catalogue import genre_of
from solver.clues.in_cells import SignedNumbers
from solver.clues.validate import validate
from solver.engine.answers import find_answers
from solver.engine.best import find_best
from solver.engine.budget import Budget
from solver.engine.results import Broken
from solver.explain.mistakes import dead_ends, within_reach, wrong_marks, wrong_pieces
from solver.files import typed
from solver.puzzle.atoms import Atom, atoms_of, cells_of, cells_on, marks_of, whole_lines
from solver.puzzle.board import Cell
from solver.puzzle.crosses import filled_cells, with_crosses
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import marks_from_steps, steps_of
from solver.silhouettes.laying import as_marks, lay

Verdict = Literal["correct", "incomplete", "wrong"]

DEAD_END = "dead-end"
"""The rule named for marks that break nothing yet, but belong to no solution."""
CROSSED = "crossed"
"""And for a cross in a cell that is filled."""

# On a sheet this near to full, what is left unmet explains the mistake. Earlier it is just work to do.
_NEARLY_FINISHED = 2 / 3
_SECONDS_TO_NARROW_DOWN = 5.0
_SECONDS_TO_COMPARE = 10.0
_CLUES_NAMED = 2
_CANNOT_FINISH = "The puzzle cannot be finished with these marks."
_NO_SOLUTION = "No rule is broken so far, but the puzzle itself has no solution. Check its clues."


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    broken: tuple[Broken, ...] = ()
    remaining: tuple[Broken, ...] = ()
    """What an incomplete answer has still to satisfy."""
    caveat: str | None = None
    """Why an incomplete answer is not known to lead to a solution, or how a correct one scores."""
    completion: Marks | None = None
    """A solution that holds every mark of an incomplete answer. A spoiler."""
    clash: tuple[Cell, ...] = ()
    """Where the clues break a rule by themselves."""
    mistakes: Marks = field(default_factory=Marks)
    """The marks of a wrong answer that no solution has. None, if it is only together that they fail."""


def judge(
    puzzle: Puzzle, marks: Marks, *, time_limit: float = 60.0, cancel: threading.Event | None = None
) -> Judgement:
    validate(puzzle)
    budget = Budget.of(time_limit, cancel)
    genre = genre_of(puzzle.genre)
    made, marks = marks, own_work(puzzle, marks)
    unmet = faults_of(puzzle, marks)
    if not unmet and not genre.impossible(puzzle):
        return Judgement("correct", caveat=_standing(puzzle, marks, budget))
    if broken := tuple(fault for fault in unmet if not fault.unfinished):
        # What the clues break by themselves is no fault of the answer's.
        if not genre.laying and (clash := _clash(puzzle)):
            return Judgement("incomplete", caveat=_clash_caveat(puzzle, clash), clash=clash.cells)
        return Judgement("wrong", broken, mistakes=_mistakes(puzzle, made, marks, broken, budget))

    if genre.laying:
        return _judge_pieces(puzzle, marks, unmet, budget)
    if fault := genre.impossible(puzzle):
        return Judgement("incomplete", remaining=unmet, caveat=f"{_NO_SOLUTION} {fault.message}")
    onward = find_answers(puzzle, budget, limit=1, progress=marks)
    if onward.found:
        return Judgement("incomplete", remaining=unmet, completion=onward.found[0])
    if not onward.complete:
        caveat = "No rule is broken so far, but time ran out before the work was shown to lead anywhere."
        return Judgement("incomplete", remaining=unmet, caveat=caveat)
    afresh = find_answers(puzzle, budget, limit=1) if marks else onward
    if afresh.complete and not afresh.found:
        return Judgement("incomplete", remaining=unmet, caveat=_NO_SOLUTION)

    work, narrowing = genre.atoms(marks), budget.at_most(_SECONDS_TO_NARROW_DOWN)
    if not afresh.found:
        return Judgement("wrong", (Broken(DEAD_END, cells_on(puzzle.board, work), _CANNOT_FINISH),))
    solution = afresh.found[0]
    wrong = _as_made(puzzle, made, wrong_marks(puzzle, work, solution, (), narrowing))
    stray = wrong or dead_ends(puzzle, work, solution, budget.at_most(_SECONDS_TO_NARROW_DOWN))
    dead_end = Broken(DEAD_END, cells_on(puzzle.board, stray), _CANNOT_FINISH)
    drawn, needed = (
        sum(atom.kind not in (*genre.optional_marks, "crossed") for atom in atoms)
        for atoms in (work, genre.atoms(own_work(puzzle, solution)))
    )
    faults = (*unmet, dead_end) if drawn >= _NEARLY_FINISHED * needed else (dead_end,)
    return Judgement("wrong", faults, mistakes=marks_of(wrong))


def faults_of(puzzle: Puzzle, work: Marks) -> tuple[Broken, ...]:
    """What `own_work` breaks or leaves unmet. The genres know nothing of crosses."""
    faults = tuple(genre_of(puzzle.genre).check(puzzle, replace(work, crossed=())))
    both = tuple(sorted(filled_cells(work).intersection(work.crossed)))
    return (*faults, Broken(CROSSED, both, "A cell is both filled and crossed out.")) if both else faults


def _mistakes(puzzle: Puzzle, made: Marks, work: Marks, broken: tuple[Broken, ...], budget: Budget) -> Marks:
    """Of work that breaks a rule."""
    genre, budget = genre_of(puzzle.genre), budget.at_most(_SECONDS_TO_NARROW_DOWN)
    if genre.laying:
        return wrong_pieces(puzzle, work, budget)
    solutions = [] if genre.impossible(puzzle) else find_answers(puzzle, budget, limit=1).found
    atoms = genre.atoms(within_reach(puzzle, work))
    wrong = wrong_marks(puzzle, atoms, next(iter(solutions), None), broken, budget)
    return marks_of(_as_made(puzzle, made, wrong))


def _as_made(puzzle: Puzzle, made: Marks, wrong: frozenset[Atom]) -> frozenset[Atom]:
    """Without marks that only follow from the person's own, as one letter of a cipher fills many cells."""
    touched = set(cells_of(atoms_of(within_reach(puzzle, made))))
    return frozenset(atom for atom in wrong if not touched.isdisjoint(atom.cells)) or wrong


def _clash(puzzle: Puzzle) -> Broken | None:
    faults = genre_of(puzzle.genre).check(puzzle, Marks())
    return next((fault for fault in faults if not fault.unfinished), None)


def _clash_caveat(puzzle: Puzzle, clash: Broken) -> str:
    clues = [named(cell, puzzle.board) for cell in clash.cells if cell in puzzle.printed][:_CLUES_NAMED]
    where = f" Check {' and '.join(clues)}." if clues else ""
    return f"The clues clash, so the puzzle itself has no solution. {clash.message}{where}"


def _standing(puzzle: Puzzle, marks: Marks, budget: Budget) -> str | None:
    """How an answer to a scored puzzle compares with the best."""
    if (scoring := genre_of(puzzle.genre).scoring) is None:
        return None
    score, best = scoring.score(puzzle, marks), find_best(puzzle, budget.at_most(_SECONDS_TO_COMPARE))
    own = f"It comes to {score} {scoring.unit}{'s' * (score != 1)}"
    if best.found and scoring.merit(puzzle, best.found[0]) > scoring.merit(puzzle, marks):
        return f"{own}, but {scoring.score(puzzle, best.found[0])} is possible."
    return f"{own}, and {'nothing is better' if best.complete else 'nothing better was found in time'}."


def _judge_pieces(puzzle: Puzzle, marks: Marks, unmet: tuple[Broken, ...], budget: Budget) -> Judgement:
    """Pieces that break no rule so far. Finding no way on is a mistake only where it is a proof."""
    onward = lay(puzzle, budget, marks.polygons)
    if onward.arrangement:
        return Judgement("incomplete", remaining=unmet, completion=as_marks(onward.arrangement.pieces))
    if marks and onward.ending == "impossible" and lay(puzzle, budget).arrangement:
        wrong = wrong_pieces(puzzle, marks, budget.at_most(_SECONDS_TO_NARROW_DOWN))
        return Judgement("wrong", (Broken(DEAD_END, (), _CANNOT_FINISH),), mistakes=wrong)
    return Judgement("incomplete", remaining=unmet, caveat=onward.reason)


def own_work(puzzle: Puzzle, marks: Marks) -> Marks:
    """The marks as they look on paper: strokes that close up are polygons, and copied clues add nothing."""
    tokens = ((r, c, typed.token(text.strip())) for r, c, text in marks.written)
    genre = genre_of(puzzle.genre)
    copied = {} if genre.layout.has(SignedNumbers) else puzzle.clues
    written = tuple((r, c, text) for r, c, text in tokens if copied.get((r, c)) != text)
    signs = genre.cross_signs(puzzle)
    marks = with_crosses(replace(marks, written=written), signs)
    # Beside the board, a cross only ticks a clue off.
    crossed = tuple(cell for cell in marks.crossed if signs and cell in puzzle.board.cells)
    marks = replace(genre.tidy(puzzle, replace(marks, crossed=())), crossed=crossed)
    if genre.atoms is whole_lines:
        return marks
    points = {point for stroke in (*marks.polygons, *marks.paths) for point in stroke}
    # Taking lines apart would lose one that is a mere dot, and go on and on with one far off the board.
    has_dot = any(len(set(stroke)) < 2 for stroke in (*marks.polygons, *marks.paths))
    if not marks.paths or has_dot or not points <= puzzle.board.cells:
        return marks
    lines = marks_from_steps(steps_of(marks))
    return replace(marks, polygons=lines.polygons, paths=lines.paths)
