"""From a found puzzle and a person's work on it to a verdict or a hint."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import TYPE_CHECKING

from puzzlelens.actions.blanks import matched, page_of
from puzzlelens.actions.solving import refuse_untrusted, solve_found
from puzzlelens.results.records import Checked, Found, Hint, Solved, found_of
from puzzlelens.results.wording import genre_name, open_genre, suspicion_lines
from solver.catalogue import genre_of
from solver.clues.appearance import marks_words
from solver.clues.grids import Crossings, Figure, Hexagons, Squares
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.errors import InputError
from solver.explain import hints
from solver.explain.judge import Judgement, faults_of, judge, own_work
from solver.explain.work import kindest
from solver.puzzle.doubt import MarkDoubt
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, marks_from_steps, step_between, steps_of

if TYPE_CHECKING:
    from vision.input.page import Page

MOST_REREADINGS = 128
"""Every way to read seven doubtful strokes."""
MISREAD = "The puzzle as it was read has no solution, so the work was not judged. Compare it with the print."
FILLED_IN = "every cell is filled in, and all of it looks like print; if some is yours, mark it on the page"
_SECONDS_TO_REFUTE = 3.0
UNREADABLE_ANSWER = (
    "your entries are not read for this genre; type the answer in a puzzle file, or tap it in on the page"
)


def work_on(found: Found, page: Page | None = None) -> tuple[Marks, tuple[Step, ...]]:
    """What is typed in the file or drawn on the sheet, and the strokes that cannot be made out."""
    if not found.reading:
        return found.puzzle.answer or Marks(), ()
    if _has_readable_ink(found):
        from vision.answers.lines import read_answer

        answer = read_answer(page or page_of(found), found.reading)
        return answer.marks, tuple(step_between(*step) for step in answer.doubtful)
    if found.is_inked_over and not found.puzzle.answer:
        raise InputError(FILLED_IN if found.reading.reads_work else UNREADABLE_ANSWER)
    return found.puzzle.answer or Marks(), ()


def _has_readable_ink(found: Found) -> bool:
    """Only lines are read from a sheet, and only between square, ruled cells that are not full of print."""
    layout = genre_of(found.candidates[0]).layout
    is_ruled = not (
        layout.has(Figure, Hexagons, Crossings) or any(kind.unruled for kind in layout.all(Squares))
    )
    has_lines = not {"polygons", "paths"}.isdisjoint(layout.marks) and not marks_words(layout)
    return has_lines and is_ruled and not layout.surface.full


def settled(solved: Solved) -> Found:
    """The puzzle with the variant and the repairs that solving chose, so that it is not solved again."""
    found = solved.found
    reading = found.reading and replace(
        found.reading,
        puzzle=solved.puzzle,
        candidates=(solved.puzzle.genre,),
        doubts=(),
        suspected=None,
        views=(),
    )
    return replace(found, puzzle=solved.puzzle, reading=reading)


def blank_puzzle(found: Found, time_limit: float, cancel: threading.Event | None = None) -> Puzzle:
    genre_of(found.candidates[0]).refuse_if_pictures("checking of answers")
    return _settle(found, time_limit, cancel).puzzle


def check_found(
    found: Found,
    time_limit: float,
    *,
    answer: Marks | None = None,
    doubtful: Sequence[Step] = (),
    unsure: Sequence[MarkDoubt] = (),
    page: Page | None = None,
    blanks: Sequence[Puzzle] | None = None,
    cancel: threading.Event | None = None,
) -> Checked:
    """Without `answer`, judges the one in the file or on the sheet. `unsure` marks may be misread."""
    genre_of(found.candidates[0]).refuse_if_pictures("checking of answers")
    if blanks is not None:
        found = matched(found, page, blanks)
    refuse_untrusted(found)
    if answer is None:
        if found.reading and not (found.reading.reads_work or _has_readable_ink(found)):
            raise InputError(UNREADABLE_ANSWER)
        (answer, doubtful), unsure = work_on(found, page), found.work_doubts
    answers = list(islice(_rereadings(answer, doubtful), MOST_REREADINGS))
    chosen: Found | Solved = found
    # Most answers are right under the clues as read, and then there is nothing to solve.
    if _has_open_rules(found) or (right := _first_right(found.puzzle, answers)) is None:
        chosen = _settle(found, time_limit, cancel)
        right = _first_right(chosen.puzzle, answers)
    puzzle = chosen.puzzle
    answer, unsure = kindest(puzzle, right or answer, unsure, Budget.of(time_limit, cancel))
    judgement = judge(puzzle, answer, time_limit=time_limit, cancel=cancel)
    if judgement.verdict == "wrong" and doubtful:
        # Only what is plainly there can be a mistake.
        plain = _with_steps(answer, set(steps_of(answer)) - set(doubtful))
        if (lenient := judge(puzzle, plain, time_limit=time_limit, cancel=cancel)).verdict != "wrong":
            answer, judgement = plain, lenient
    if judgement.verdict == "wrong" and _is_misread(found, puzzle, Budget.of(time_limit, cancel)):
        judgement = Judgement("incomplete", caveat=MISREAD)
    caveats = [judgement.caveat] if judgement.caveat else []
    if len(found.candidates) > 1:
        caveats.append(f"{open_genre(found)}, so it was judged as {genre_name(puzzle.genre)}.")
    caveats += suspicion_lines(found)
    return Checked(
        found,
        puzzle,
        answer,
        judgement.verdict,
        judgement.broken,
        chosen.doubts,
        tuple(doubtful),
        tuple(caveats),
        judgement.mistakes,
        work_doubts=unsure,
    )


def hint_found(
    found: Found,
    time_limit: float,
    *,
    progress: Marks | None = None,
    unsure: Sequence[MarkDoubt] = (),
    page: Page | None = None,
    cancel: threading.Event | None = None,
) -> Hint:
    """Without `progress`, goes on from the work in the file or on the sheet."""
    genre_of(found.candidates[0]).refuse_if_pictures("hints")
    chosen = _settle(found, time_limit, cancel)
    doubtful: tuple[Step, ...] = ()
    if progress is None:
        (progress, doubtful), unsure = work_on(found, page), found.work_doubts
    progress, unsure = kindest(chosen.puzzle, progress, unsure, Budget.of(time_limit, cancel))
    given = hints.hint(chosen.puzzle, progress, time_limit=time_limit, cancel=cancel)
    if given.kind == "mistake" and _is_misread(found, chosen.puzzle, Budget.of(time_limit, cancel)):
        given = hints.Hint("stuck", MISREAD)
    return Hint(
        found_of(chosen),
        chosen.puzzle,
        progress,
        given.kind,
        given.message,
        given.where,
        given.mark,
        given.clues,
        given.reasons,
        chosen.doubts,
        doubtful,
        given.explanation or " ".join(given.reasons) or given.message,
        given.working,
        given.tint,
        given.rings,
        given.ruled_out,
        outline=given.outline,
        work_doubts=unsure,
    )


def _is_misread(found: Found, puzzle: Puzzle, budget: Budget) -> bool:
    """Printed puzzles have solutions, so work that clashes with one that has none is not to be blamed."""
    if not found.reading or found.reading.matched or puzzle.silhouette:
        return False
    answers = find_answers(puzzle, budget.at_most(_SECONDS_TO_REFUTE), limit=1)
    return answers.complete and not answers.found


def _settle(found: Found, time_limit: float, cancel: threading.Event | None) -> Found | Solved:
    """Solves only where the variant or a clue is in question."""
    refuse_untrusted(found)
    if found.puzzle.silhouette:
        return _settle_figure(found, time_limit, cancel)
    is_open = _has_open_rules(found) or found.doubts or found.suspected
    return solve_found(found, time_limit, cancel=cancel) if is_open else found


def _has_open_rules(found: Found) -> bool:
    return len(found.candidates) > 1 or len(genre_of(found.candidates[0]).readings(found.puzzle)) > 1


def _settle_figure(found: Found, time_limit: float, cancel: threading.Event | None) -> Found | Solved:
    """A typed figure keeps its own units, since a typed answer is in them."""
    if found.reading:
        return solve_found(found, time_limit, cancel=cancel)
    genre = (
        solve_found(found, time_limit, cancel=cancel).puzzle.genre
        if found.candidates[1:]
        else found.puzzle.genre
    )
    return replace(found, puzzle=replace(found.puzzle, genre=genre))


def _rereadings(answer: Marks, doubtful: Sequence[Step]) -> Iterator[Marks]:
    """The answer as read, then with ever more of its doubtful strokes read the other way."""
    yield answer
    for count in range(1, len(doubtful) + 1):
        for flipped in combinations(doubtful, count):
            yield _with_steps(answer, set(steps_of(answer)) ^ set(flipped))


def _with_steps(answer: Marks, steps: set[Step]) -> Marks:
    lines = marks_from_steps(steps)
    return replace(answer, polygons=lines.polygons, paths=lines.paths)


def _first_right(puzzle: Puzzle, answers: Sequence[Marks]) -> Marks | None:
    return next((answer for answer in answers if not faults_of(puzzle, own_work(puzzle, answer))), None)
