"""From a found puzzle and a person's work on it to a verdict or a hint."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from puzzlelens.records import Checked, Found, Hint, Solved
from puzzlelens.solving import refuse_untrusted, solve_found
from puzzlelens.wording import genre_name
from solver import hints
from solver.catalogue import genre_of
from solver.errors import InputError
from solver.judge import judge, own_work
from solver.marks import Marks
from solver.puzzle import Puzzle
from solver.strokes import Step
from vision.page import Page

UNREADABLE_ANSWER = (
    "handwriting is not read for this genre; type the answer in a puzzle file, or tap it in on the page"
)


def work_on(found: Found, page: Page | None = None) -> tuple[Marks, tuple[Step, ...]]:
    """What is typed in the file or drawn on the sheet, and the strokes that cannot be made out."""
    if not found.reading:
        return found.puzzle.answer or Marks(), ()
    if found.drawn_on:
        raise InputError(UNREADABLE_ANSWER)
    return Marks(), ()


def _has_readable_ink(found: Found) -> bool:
    return False


def settled(solved: Solved) -> Found:
    """The puzzle with the variant and the repairs that solving chose, so that it is not solved again."""
    found = solved.found
    reading = found.reading and replace(
        found.reading, puzzle=solved.puzzle, candidates=(solved.puzzle.genre,), doubts=()
    )
    return replace(found, puzzle=solved.puzzle, reading=reading)


def blank_puzzle(found: Found, time_limit: float, cancel: threading.Event | None = None) -> Puzzle:
    return _settle(found, time_limit, cancel).puzzle


def check_found(
    found: Found,
    time_limit: float,
    *,
    answer: Marks | None = None,
    doubtful: Sequence[Step] = (),
    page: Page | None = None,
    blanks: Sequence[Puzzle] | None = None,
    cancel: threading.Event | None = None,
) -> Checked:
    """Without `answer`, judges the one in the file or on the sheet."""
    if blanks is not None:
        found = _matched(found, page, blanks)
    refuse_untrusted(found)
    if answer is None:
        if found.reading and not _has_readable_ink(found):
            raise InputError(UNREADABLE_ANSWER)
        answer, doubtful = work_on(found, page)
    # Most answers are right as read, and then there is nothing to solve.
    is_plain = len(found.candidates) == 1 and not found.doubts
    chosen = found if is_plain or _holds(found, answer) else _settle(found, time_limit, cancel)
    puzzle = chosen.puzzle
    judgement = judge(puzzle, answer, time_limit=time_limit, cancel=cancel)
    caveats = [judgement.caveat] if judgement.caveat else []
    if len(found.candidates) > 1:
        caveats.append(f"No variant is named, so it was judged as {genre_name(puzzle.genre)}.")
    return Checked(
        found,
        puzzle,
        answer,
        judgement.verdict,
        judgement.broken,
        chosen.doubts,
        tuple(doubtful),
        tuple(caveats),
    )


def hint_found(
    found: Found,
    time_limit: float,
    *,
    progress: Marks | None = None,
    page: Page | None = None,
    cancel: threading.Event | None = None,
) -> Hint:
    """Without `progress`, goes on from the work in the file or on the sheet."""
    chosen = _settle(found, time_limit, cancel)
    progress, doubtful = work_on(found, page) if progress is None else (progress, ())
    given = hints.hint(chosen.puzzle, progress, time_limit=time_limit, cancel=cancel)
    return Hint(
        found,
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
    )


def _settle(found: Found, time_limit: float, cancel: threading.Event | None) -> Found | Solved:
    """Solves only where the variant or a clue is in question."""
    refuse_untrusted(found)
    return (
        solve_found(found, time_limit, cancel=cancel) if len(found.candidates) > 1 or found.doubts else found
    )


def _holds(found: Found, answer: Marks) -> bool:
    if len(found.candidates) > 1:
        return False
    return not genre_of(found.puzzle.genre).check(found.puzzle, own_work(found.puzzle, answer))


def _matched(found: Found, page: Page | None, blanks: Sequence[Puzzle]) -> Found:
    for blank in blanks:
        if (blank.grid, blank.regions) == (found.puzzle.grid, found.puzzle.regions) and not found.reading:
            return replace(found, puzzle=replace(found.puzzle, genre=blank.genre))
    raise InputError("it matches none of the blank puzzles")
