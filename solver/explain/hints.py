"""One step on from a person's own progress, with the clues and rules that force it."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import dist
from typing import Literal

from solver.catalogue import genre_of
from solver.clues.frames import Frames
from solver.engine.answers import find_answers
from solver.engine.best import find_best
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import OWN_MARKS, Model, Rule
from solver.engine.results import Broken
from solver.explain.conflict import every_clue, explaining_model, fewest_clues, with_their_stacks
from solver.explain.deduction import Deduction
from solver.explain.facts import Fact, facts_of
from solver.explain.frames import next_piece
from solver.explain.judge import judge, own_work
from solver.explain.mistakes import mistake_cells, mistake_message
from solver.explain.phrases import Phrases
from solver.explain.pointing import rings_of, ruled_out_by, rules_told, tint_of
from solver.explain.steps import Steps
from solver.explain.telling import tell
from solver.puzzle.atoms import Atom, cells_on, marks_of
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.places import Place, cells_at
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import DECIMALS, Point, Ring, area_of
from solver.silhouettes.laying import as_marks, pieces_of

_SECONDS_TO_DEDUCE = 4.0
_SECONDS_TO_SHORTEN = 2.0
_SECONDS_FOR_SEARCH = 10.0
# When a mark is known to be forced, the search only names its clues, which is not worth a long wait.
_SECONDS_TO_NAME_CLUES = 3.0
_NEAREST_CLUES = 3


@dataclass(frozen=True)
class Hint:
    kind: Literal["step", "choice", "mistake", "done", "stuck"]
    """`step` is forced. `choice` leads to a solution, but was not shown to be the only way.
    `stuck` means that the puzzle has no solution, or that time ran out."""
    message: str
    """Says where to look, and gives nothing away."""
    where: tuple[Cell, ...] = ()
    mark: Marks | None = None
    clues: tuple[Place, ...] = ()
    """The clues that, together with the progress so far, force the mark."""
    rules: tuple[str, ...] = ()
    """The names of the rules that force the mark, or that a mistake breaks."""
    reasons: tuple[str, ...] = ()
    """The same in words."""
    broken: tuple[Broken, ...] = ()
    explanation: str = ""
    """The reasoning, in one or two sentences."""
    working: tuple[str, ...] = ()
    """The steps that lead up to it, where there are more than it has room for."""
    outline: tuple[str, ...] = ()
    """In the place of a working that is too long to follow: what its first steps show, and then its last."""
    tint: tuple[Cell, ...] = ()
    """The box, line or cage that it speaks of."""
    rings: tuple[Place, ...] = ()
    """The clues and own marks to look at."""
    ruled_out: tuple[Cell, ...] = ()
    """Cells that the reasoning shows to be unshaded."""


def hint(
    puzzle: Puzzle, progress: Marks, *, time_limit: float = 60.0, cancel: threading.Event | None = None
) -> Hint:
    budget = Budget.of(time_limit, cancel)
    judgement = judge(puzzle, progress, time_limit=time_limit, cancel=cancel)
    genre = genre_of(puzzle.genre)
    if genre.scoring and judgement.verdict != "wrong" and (better := _towards_best(puzzle, progress, budget)):
        return better
    if judgement.verdict == "correct":
        return Hint("done", " ".join(filter(None, ("The puzzle is solved.", judgement.caveat))))
    if judgement.verdict == "wrong":
        fault = judgement.broken[-1] if judgement.broken[0].unfinished else judgement.broken[0]
        message = mistake_message(puzzle, judgement.mistakes, fault)
        where = mistake_cells(puzzle, judgement.mistakes) or fault.cells
        return Hint("mistake", message, where, rules=(fault.rule,), reasons=(fault.message,), broken=(fault,))
    if judgement.completion is None:
        return Hint("stuck", judgement.caveat or "", judgement.clash)

    if genre.laying:
        return _next_piece(puzzle, progress, judgement.completion)
    done, whole = (genre.atoms(own_work(puzzle, marks)) for marks in (progress, judgement.completion))
    if genre.layout.has(Frames):
        return _whole_piece(puzzle, done, judgement.completion, budget)
    missing = sorted(atom for atom in whole - done if atom.kind not in genre.optional_marks)
    with suppress(OutOfTime):
        if reasoned := _reasoned(puzzle, done, judgement.completion, budget):
            return reasoned
        if model := explaining_model(puzzle, budget):
            model.require(done)
            if forced := _deduced(puzzle, model, missing, whole) or _searched(
                puzzle, model, missing, _certain(puzzle, budget, done, judgement.completion)
            ):
                return forced
    return _choice(puzzle, missing[0])


def _choice(puzzle: Puzzle, atom: Atom) -> Hint:
    where = tuple(cell for cell in atom.cells if cell in puzzle.board.cells)
    explanation = "This leads to a solution, but it was not shown to be the only way."
    return Hint(
        "choice", f"One way to go on is {_near(where)}.", where, marks_of([atom]), explanation=explanation
    )


def _reasoned(puzzle: Puzzle, done: frozenset[Atom], completion: Marks, budget: Budget) -> Hint | None:
    """By the genre's own means, if it has any."""
    genre = genre_of(puzzle.genre)
    reason = genre.wording.reasoning
    if not (own := reason and reason(puzzle, marks_of(done), completion)):
        return None
    atom = Atom("written", (own.cell,), own.text)
    if own.is_by_trial and atom not in _certain(puzzle, budget, done, completion):
        return _choice(puzzle, atom)
    return Hint(
        "step",
        f"Look {_near(atom.cells)}.",
        atom.cells,
        marks_of([atom]),
        tuple(puzzle.clues),
        own.rules,
        tuple(genre.rule_texts[name] for name in own.rules),
        explanation=own.explanation,
        rings=own.rings,
    )


def _whole_piece(puzzle: Puzzle, done: frozenset[Atom], completion: Marks, budget: Budget) -> Hint:
    piece = next_piece(puzzle, done, completion, budget.at_most(_SECONDS_FOR_SEARCH))
    texts = genre_of(puzzle.genre).rule_texts
    return Hint(
        "step" if piece.is_forced else "choice",
        f"Look {_near(piece.cells)}.",
        piece.cells,
        marks_of(piece.mark - done),
        piece.clues,
        tuple(texts),
        tuple(texts.values()),
        explanation=piece.explanation,
        working=piece.working,
        rings=piece.clues,
    )


def _towards_best(puzzle: Puzzle, progress: Marks, budget: Budget) -> Hint | None:
    """In a scored puzzle little is forced, so the hint is a mark of the best answer that is still open."""
    genre, work = genre_of(puzzle.genre), own_work(puzzle, progress)
    assert genre.scoring is not None
    for best in find_best(puzzle, budget.at_most(_SECONDS_FOR_SEARCH), work).found:
        merit = genre.scoring.merit
        if genre.check(puzzle, work) or merit(puzzle, best) > merit(puzzle, work):
            missing = genre.atoms(own_work(puzzle, best)) - genre.atoms(work)
            needed = [atom for atom in missing if atom.kind not in genre.optional_marks]
            if needed and (why := genre.wording.next_stop):
                stop = min(needed, key=lambda atom: int(atom.text))
                return replace(_choice(puzzle, stop), explanation=why(puzzle, best, int(stop.text)))
            return _choice(puzzle, min(needed)) if needed else None
    return None


def _next_piece(puzzle: Puzzle, progress: Marks, completion: Marks) -> Hint:
    """The largest that is still to be laid, since it settles the most."""

    def middle(ring: Ring) -> Point:
        rows, columns = zip(*puzzle.figure.in_cells(ring), strict=True)
        return sum(rows) / len(ring), sum(columns) / len(ring)

    left: list[tuple[str, Ring]] = list(zip(pieces_of(puzzle), completion.polygons, strict=True))
    for placed in progress.polygons:
        left.remove(min(left, key=lambda piece: dist(middle(piece[1]), middle(placed))))
    name, ring = max(left, key=lambda piece: area_of(piece[1]))
    down, across = (
        int(3 * (at + 0.5) / side) for at, side in zip(middle(ring), puzzle.figure.size, strict=True)
    )
    part = f"{('top', '', 'bottom')[down]} {('left', '', 'right')[across]}".strip() or "middle"
    rounded = tuple((round(y, DECIMALS), round(x, DECIMALS)) for y, x in ring)
    kind = name.replace("-", " ") if name[0].isalpha() else "piece"
    why = "it is the last piece" if len(left) == 1 else "the largest pieces settle the most, so they go first"
    if left[1:] and all(other == name for other, _ in left):
        why = "the pieces that are left are alike, so any may go next"
    return Hint(
        "choice",
        f"Look at the {part} of the figure.",
        mark=as_marks([rounded]),
        reasons=(f"Lay a {kind} there.",),
        explanation=f"Lay a {kind} at the {part} of the figure: {why}.",
    )


def _deduced(puzzle: Puzzle, model: Model, missing: Sequence[Atom], whole: frozenset[Atom]) -> Hint | None:
    """The marks that follow most easily with no search. `whole` is an answer."""
    facts = facts_of(model, unspoken_gaps=genre_of(puzzle.genre).wording.unspoken_gaps)
    goals = dict.fromkeys(model.marks[atom] for atom in missing)
    untrue = [~literal if atom in whole else literal for atom, literal in model.marks.items()]
    try:
        proof = Deduction(model, facts, model.budget.at_most(_SECONDS_TO_DEDUCE)).easiest(goals, untrue)
    except OutOfTime:
        model.budget.check()
        return None
    if proof is None:
        return None
    mark = frozenset(atom for atom in missing if model.marks[atom] in proof.goals)
    steps = Steps(proof.causes, facts).leading_to(proof.goals)
    if len(mark) > len(steps[-1].found):
        # Marks may share a literal, or have none of their own.
        steps[-1].found = [Fact(atom, True) for atom in sorted(mark)]
    words = Phrases(puzzle, genre_of(puzzle.genre), model, facts)
    working, outline, explanation = tell(steps, words)
    clues = [rule.clue for rule in proof.rules if rule.clue is not None]
    return replace(
        _step(puzzle, mark, clues, rules_told(steps) or proof.rules),
        explanation=explanation,
        working=working,
        outline=outline,
        tint=tint_of(steps, words),
        rings=with_their_stacks(puzzle, rings_of(proof, steps, words)),
        ruled_out=ruled_out_by(steps, words),
    )


def _certain(puzzle: Puzzle, budget: Budget, done: frozenset[Atom], completion: Marks) -> frozenset[Atom]:
    """The essence of `completion`, if no other answer holds the marks so far.

    A model pruned by its clues proves this many times faster than one that can name them.
    """
    budget = budget.at_most(_SECONDS_FOR_SEARCH)
    answers = find_answers(puzzle, budget, limit=2, progress=marks_of(done), known=completion)
    is_the_only_one = answers.complete and len(answers.found) == 1
    return genre_of(puzzle.genre).essence(completion) if is_the_only_one else frozenset()


def _searched(puzzle: Puzzle, model: Model, missing: Sequence[Atom], certain: frozenset[Atom]) -> Hint | None:
    """When nothing follows simply: a mark near the clues, proved by CP-SAT, and the clues that it needs."""
    printed = every_clue(puzzle, model)
    clued = {cell for clue in printed for cell in cells_at(clue)}

    def remoteness(atom: Atom) -> float:
        return sum(sorted(dist(atom.cells[0], cell) for cell in clued)[:_NEAREST_CLUES])

    forced = [atom for atom in missing if atom in certain]
    budget = model.budget.at_most(_SECONDS_TO_NAME_CLUES if forced else _SECONDS_FOR_SEARCH)
    for atom in sorted(forced or missing, key=remoteness):
        clues = fewest_clues(model, budget, printed, ~model.marks[atom], patience=_SECONDS_TO_SHORTEN)
        if clues is None and forced:
            clues = printed
        if clues is not None:
            # CP-SAT names only clues, so any of the rules that hold all over the board may play a part.
            rules = {c.rule for c in model.counts if c.rule.clue is None or c.rule.clue in clues}
            step = _step(puzzle, frozenset({atom}), clues, list(rules))
            found = Phrases(puzzle, genre_of(puzzle.genre), model, {}).state([Fact(atom, True)])
            explanation = f"No short chain of reasoning was found here. Trying every case shows that {found}."
            return replace(step, explanation=explanation, rings=step.clues)
        budget.check()
    return None


def _step(puzzle: Puzzle, mark: frozenset[Atom], clues: Sequence[Place], rules: Sequence[Rule]) -> Hint:
    texts = genre_of(puzzle.genre).rules_of(puzzle)
    used = {rule.name for rule in rules} - {OWN_MARKS}
    names = tuple(name for name in texts if name in used)
    where = cells_on(puzzle.board, mark)
    reasons = tuple(texts[name] for name in names)
    cited = with_their_stacks(puzzle, clues)
    return Hint("step", f"Look {_near(where)}.", where, marks_of(mark), cited, names, reasons)


def _near(cells: Sequence[Cell]) -> str:
    if not cells:
        return "in the answer"
    row, column = cells[0]
    return f"{'at' if len(cells) == 1 else 'around'} row {row + 1}, column {column + 1}"
