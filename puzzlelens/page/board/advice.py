"""Hints and verdicts on a person's work."""

from dataclasses import replace

from puzzlelens.actions.checking import check_found, hint_found, settled
from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.page.board.figures import Json
from puzzlelens.page.board.replies import TONES, Reply, action, meanwhile
from puzzlelens.page.editing.keys import key_of
from puzzlelens.page.editing.work_entries import ON, entries_of, marks_in, steps_in
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.drafts import Draft
from puzzlelens.page.state.location import number_in
from puzzlelens.page.state.tasks import Task
from puzzlelens.results import pictures, wording
from puzzlelens.results.hint_wording import hint_lines
from puzzlelens.results.places import cell_name
from puzzlelens.results.records import Checked, Found, Hint, Solved
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import Step
from vision.draw import notes
from vision.draw.marks import mark_figures

WHERE, HINT, EVERY_STEP, CHECK = "where", "hint", "every step", "check"


def questions(pad: Draft) -> list[Json]:
    return [action("Hint", pad, ask=WHERE, primary=True), action("Check my work", pad, ask=CHECK)]


def answer(desk: Desk, found: Found, solved: Solved | None, pad: Draft) -> Reply | None:
    """To what was last asked. The solving that is done already settles the variant and the repairs."""
    found = settled(solved) if solved else found
    marks, doubtful = marks_in(found.puzzle, pad.entries), steps_in(pad.entries, "doubt")
    cancel = action("Cancel", pad, ask="")
    if pad.asked == CHECK:
        checking = _checking(desk, found, marks, doubtful)
        return _verdict(checking.result, pad) if checking.result else meanwhile(checking, "Checking…", cancel)
    if pad.asked:
        hinting = _hinting(desk, found, marks)
        return (
            _hint(hinting.result, pad)
            if hinting.result
            else meanwhile(hinting, "Looking for a hint…", cancel)
        )
    return None


def doubtful_stroke(pad: Draft) -> Reply | None:
    if not (steps := steps_in(pad.entries, "doubt")):
        return None
    doubt, line = key_of("doubt", *steps[0]), key_of("line", *steps[0])
    return Reply(
        "unsure",
        f"{wording.counted(len(steps), 'stroke')} could not be made out",
        [f"Did you draw a line from {cell_name(steps[0][0])} to {cell_name(steps[0][1])}?"],
        [
            action("Yes, it is there", pad, {doubt: None, line: ON}),
            action("No", pad, {doubt: None, line: None}),
        ],
        notes.doubtful_stroke_figures(steps),
    )


def next_piece(desk: Desk, solved: Solved, pad: Draft) -> Reply:
    """The browser only counts the taps, so however quickly they come, each places another piece."""
    # A typed answer is in the file's own units, which solving would change.
    found = settled(solved) if solved.found.reading else solved.found
    laid, count = found.puzzle.answer or Marks(), number_in(pad.entries.get("pieces", ""), 0)
    task = _hinting(desk, found, laid)
    while count and task.result and task.result.mark:
        laid, count = Marks(polygons=laid.polygons + task.result.mark.polygons), count - 1
        task = _hinting(desk, found, laid)
    hint, figures = task.result, mark_figures(found.puzzle, laid)
    if hint is None:
        return replace(meanwhile(task, "Looking for a hint…"), figures=figures)
    return Reply(
        TONES[hint.kind], hint.message, [hint.explanation] if hint.mark else hint.reasons, figures=figures
    )


def typed_verdict(desk: Desk, found: Found) -> list[Reply]:
    """On the pieces that a puzzle file lays."""
    checked = _checking(desk, found, found.puzzle.answer, []).result if found.puzzle.answer else None
    return (
        [Reply(TONES[checked.verdict], wording.verdict_line(checked), wording.check_notes(checked))]
        if checked
        else []
    )


def _subject(found: Found, marks: Marks) -> tuple[object, ...]:
    return found.puzzle, found.candidates, found.doubts, found.work_doubts, found.suspected, marks


def _checking(desk: Desk, found: Found, marks: Marks, doubtful: list[Step]) -> Task[Checked]:
    return desk.tasks.get(
        (CHECK, _subject(found, marks), *doubtful),
        lambda task: check_found(
            found, TIME_LIMIT, answer=marks, doubtful=doubtful, unsure=found.work_doubts, cancel=task.cancel
        ),
    )


def _hinting(desk: Desk, found: Found, marks: Marks) -> Task[Hint]:
    return desk.tasks.get(
        (HINT, _subject(found, marks)),
        lambda task: hint_found(
            found, TIME_LIMIT, progress=marks, unsure=found.work_doubts, cancel=task.cancel
        ),
    )


def _verdict(checked: Checked, pad: Draft) -> Reply:
    # Doubtful strokes are asked about one at a time.
    lines = wording.check_notes(replace(checked, doubtful_strokes=()))
    figures = pictures.mistake_figures(checked)
    return Reply(TONES[checked.verdict], wording.verdict_line(checked), lines, questions(pad), figures)


def _hint(hint: Hint, pad: Draft) -> Reply:
    is_revealed, actions = pad.asked in (HINT, EVERY_STEP), questions(pad)
    if hint.mark and is_revealed:
        marks = entries_of(hint.puzzle, hint.mark)
        actions = [
            action("Next hint", pad, marks, ask=WHERE, primary=True),
            action("Add it and go on alone", pad, marks),
        ]
        if hint.outline and pad.asked == HINT:
            actions.append(action("Show every step", pad, ask=EVERY_STEP))
    elif hint.mark:
        actions[0] = action("Show me", pad, ask=HINT, primary=True)
    lines = hint_lines(hint, every_step=pad.asked == EVERY_STEP) if is_revealed or not hint.mark else ()
    return Reply(
        TONES[hint.kind], hint.message, lines, actions, pictures.hint_figures(hint, revealed=is_revealed)
    )
