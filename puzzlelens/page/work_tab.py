"""The visitor's own work: drawn by tapping, helped along by hints, and judged by the rules."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from puzzlelens.actions.checking import check_found, hint_found, settled, work_on
from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.page import text
from puzzlelens.page.blank_panel import blank_panel
from puzzlelens.page.board_view import board_view
from puzzlelens.page.desk import Desk
from puzzlelens.page.lists import bank_reminder
from puzzlelens.page.pad import Pad, Work
from puzzlelens.page.status_panel import status_panel
from puzzlelens.page.tools import WALL, open_cells, symbol_palette, tapped, tool_panel
from puzzlelens.page.waiting import still_waiting
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import pictures, wording
from puzzlelens.results.places import cell_name
from puzzlelens.results.records import Found
from solver.catalogue import layout_of
from solver.clues.appearance import marks_words
from solver.puzzle.marks import Marks
from vision.draw import notes
from vision.draw.figures import Figure
from vision.draw.marks import PEN, mark_figures

TONES: dict[str, text.Tone] = {
    **dict.fromkeys(("correct", "done"), "good"),
    **dict.fromkeys(("incomplete", "step", "choice"), "plain"),
    **dict.fromkeys(("wrong", "mistake"), "bad"),
    "stuck": "unsure",
}
WHERE, HINT, CHECK = "where", "hint", "check"


def work_tab(desk: Desk, board: Workspace) -> None:
    found, pad = board.found, board.pad
    shown = desk.solved(board) or found
    picture, panel = st.columns([3, 2], gap="large")
    figures: list[Figure] = []
    with panel:
        # First, so that on a phone it comes straight under the board.
        symbol_palette(board, shown.puzzle)
        if found.problem or (found.suspected and shown is found):
            status_panel(desk, board)
        elif _is_filled_in(desk, board):
            figures = _help(desk, board)
        tool = tool_panel(board)
        bank_reminder(shown.puzzle, pad.work.marks)
        _doubtful_strokes(pad)
        if found.reading:
            desk.clean = st.toggle("Clean board", desk.clean, key="clean")
            blank_panel(desk, board)
        if found.doubts:
            text.notice("unsure", "Check the reading", wording.reading_notes(shown, found))
    work, puzzle = pad.work, shown.puzzle
    own = [*mark_figures(puzzle, work.marks, PEN), *notes.doubtful_stroke_figures(work.doubtful)]
    with picture:
        board_view(
            desk,
            board,
            "work",
            puzzle,
            [*own, *figures, *notes.doubt_figures(shown.doubts, puzzle.board.tiling)],
            "Your work",
            clean=desk.clean,
            doubts=shown.doubts,
            on_tap=partial(tapped, pad, puzzle, tool),
            on_side=pad.wall if tool == WALL else None,
            tappable=open_cells(puzzle, tool),
            selected=pad.pen,
        )


def _is_filled_in(desk: Desk, board: Workspace) -> bool:
    """Starts the pad from what is on the sheet or in the file, once."""
    found, pad = board.found, board.pad
    if not pad.is_filled_in:
        task = desk.tasks.get(("ink", board.id, found.puzzle), lambda task: work_on(found))
        if still_waiting(desk.tasks, task, "Reading your answer…", "ink") and not task.error:
            return False
        if task.result and (task.result[0] or task.result[1]):
            marks, doubtful = task.result
            pad.history = [replace(_plus(Work(), marks, found), doubtful=frozenset(doubtful))]
            board.asked = None if desk.no_spoilers else (CHECK, _subject(board))
        pad.is_filled_in = True
    return True


def _plus(work: Work, marks: Marks, found: Found) -> Work:
    return work.plus(marks, as_words=marks_words(layout_of(found.puzzle)))


def _subject(board: Workspace) -> Hashable:
    found = board.found
    return found.puzzle, found.candidates, found.doubts, found.suspected, board.pad.work


def _ask(board: Workspace, question: str) -> None:
    board.asking = question


def _help(desk: Desk, board: Workspace) -> list[Figure]:
    """Shows the buttons and the answer to what was last asked. Returns what to draw for it."""
    # Callbacks run in no fixed order, so the last taps may have been taken in after the button.
    if board.asking:
        board.asked, board.asking, board.pad.pen = (board.asking, _subject(board)), None, None
    question = board.asked[0] if board.asked and board.asked[1] == _subject(board) else None
    with st.container(horizontal=True):
        st.button(
            "Hint",
            icon=":material/lightbulb:",
            type="secondary" if question else "primary",
            on_click=_ask,
            args=(board, WHERE),
        )
        st.button("Check my work", icon=":material/fact_check:", on_click=_ask, args=(board, CHECK))
    with st.container():
        if question == CHECK:
            return _verdict(desk, board)
        return _hint(desk, board, revealed=question == HINT) if question else []


def _settled(desk: Desk, board: Workspace) -> Found:
    """Reuses the solving that is already done to settle the variant and the repairs."""
    solved = desk.solved(board)
    return settled(solved) if solved else board.found


def _verdict(desk: Desk, board: Workspace) -> list[Figure]:
    found, work = _settled(desk, board), board.pad.work
    task = desk.tasks.get(
        (CHECK, _subject(board)),
        lambda task: check_found(
            found, TIME_LIMIT, answer=work.marks, doubtful=sorted(work.doubtful), cancel=task.cancel
        ),
    )
    if still_waiting(desk.tasks, task, "Checking…", CHECK) or (checked := task.result) is None:
        return []
    text.notice(
        TONES[checked.verdict],
        wording.verdict_line(checked),
        [
            *wording.broken_lines(checked.puzzle, checked.broken),
            *checked.caveats,
            *wording.option_lines(checked.puzzle),
        ],
    )
    faults = (cell for broken in checked.broken for cell in broken.cells)
    return notes.fault_figures(faults, checked.puzzle.board.tiling)


def _hint(desk: Desk, board: Workspace, *, revealed: bool) -> list[Figure]:
    found, pad = _settled(desk, board), board.pad
    progress = pad.work.marks
    task = desk.tasks.get(
        (HINT, _subject(board)),
        lambda task: hint_found(found, TIME_LIMIT, progress=progress, cancel=task.cancel),
    )
    if still_waiting(desk.tasks, task, "Looking for a hint…", HINT) or (hint := task.result) is None:
        return []
    text.notice(TONES[hint.kind], hint.message, wording.hint_lines(hint) if revealed or not hint.mark else ())

    def take(*, go_on: bool) -> None:
        pad.change(_plus(pad.work, hint.mark or Marks(), found))
        if go_on:
            _ask(board, WHERE)

    if hint.mark and not revealed:
        st.button("Show me", type="primary", on_click=_ask, args=(board, HINT))
    elif hint.mark:
        with st.container(horizontal=True):
            st.button("Next hint", type="primary", on_click=partial(take, go_on=True))
            st.button("Add it and carry on alone", on_click=partial(take, go_on=False))
    return pictures.hint_figures(hint, revealed=revealed)


def _doubtful_strokes(pad: Pad) -> None:
    if not pad.work.doubtful:
        return
    step = min(pad.work.doubtful)
    question = f"Did you draw a line from {cell_name(step[0])} to {cell_name(step[1])}?"
    text.notice(
        "unsure", f"{wording.counted(len(pad.work.doubtful), 'stroke')} could not be made out", [question]
    )
    with st.container(horizontal=True):
        st.button("Yes, it is there", on_click=partial(pad.settle, step, is_drawn=True))
        st.button("No", on_click=partial(pad.settle, step, is_drawn=False))
