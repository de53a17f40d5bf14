"""Hints for a silhouette, a piece at a time, and the choice of its genre and pieces."""

from dataclasses import replace
from functools import partial

import streamlit as st

from puzzlelens.actions.checking import check_found, hint_found, settled
from puzzlelens.actions.scanning import Wanted
from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.page import text
from puzzlelens.page.board_view import board_view
from puzzlelens.page.choices import figure_genre_choice
from puzzlelens.page.desk import Desk
from puzzlelens.page.status_panel import status_panel
from puzzlelens.page.waiting import still_waiting
from puzzlelens.page.work_tab import TONES
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import pictures, wording
from puzzlelens.results.records import Found, Hint
from solver.clues.validate import validate
from solver.errors import InputError
from solver.puzzle.marks import Marks
from solver.silhouettes.piece_sets import described
from vision.draw.marks import mark_figures
from vision.find.silhouettes.reader import with_pieces


def hints_tab(desk: Desk, board: Workspace) -> None:
    solved = desk.solved(board)
    # A typed answer is in the file's own units, which solving would change.
    found = settled(solved) if solved and board.found.reading else board.found
    given = found.puzzle.answer or Marks()
    laid = Marks(polygons=given.polygons + board.hinted.polygons)
    picture, panel = st.columns([3, 2], gap="large")
    with panel:
        if solved and solved.solution:
            _verdict(desk, found)
            _next_piece(desk, board, found, laid)
        else:
            status_panel(desk, board)
    with picture:
        figures = mark_figures(found.puzzle, laid)
        board_view(desk, board, "work", found.puzzle, figures, "Pieces so far", clean=desk.clean, found=found)


def _verdict(desk: Desk, found: Found) -> None:
    if found.puzzle.answer:
        task = desk.tasks.get(
            ("check", found.puzzle), lambda task: check_found(found, TIME_LIMIT, cancel=task.cancel)
        )
        if not still_waiting(desk.tasks, task, "Checking…", "check") and (checked := task.result):
            text.notice(TONES[checked.verdict], wording.verdict_line(checked), wording.check_notes(checked))


def _next_piece(desk: Desk, board: Workspace, found: Found, laid: Marks) -> None:
    task = desk.tasks.get(
        ("hint", found.puzzle, laid),
        lambda task: hint_found(found, TIME_LIMIT, progress=laid, cancel=task.cancel),
    )
    if still_waiting(desk.tasks, task, "Looking for a hint…", "hint") or (hint := task.result) is None:
        return

    def show(hint: Hint) -> None:
        board.hinted = Marks(polygons=board.hinted.polygons + (hint.mark or Marks()).polygons)

    text.notice(TONES[hint.kind], hint.message, () if hint.mark else hint.reasons)
    with st.container(horizontal=True):
        st.button("Place one piece", type="primary", on_click=show, args=(hint,), disabled=not hint.mark)
        st.button("Start again", on_click=setattr, args=(board, "hinted", Marks()), disabled=not board.hinted)


def pieces_tab(desk: Desk, board: Workspace) -> None:
    found, solved = board.found, desk.solved(board)
    puzzle = (solved or found).puzzle
    picture, panel = st.columns([3, 2], gap="large")
    with picture:
        text.quiet("The outline that was read" if found.reading else "The silhouette")
        traced = pictures.outline_figures(found.puzzle)
        board_view(desk, board, "reading", found.puzzle, traced, "Outline", clean=False)
    with panel:
        status_panel(desk, board)
        with st.form(f"pieces-{board.id}-{len(board.history)}", border=False):
            genre = figure_genre_choice(puzzle.genre)
            listed = described(puzzle.pieces) if puzzle.pieces else ""
            pieces = st.text_input(
                "Pieces, if not the genre's own", listed, max_chars=2000, placeholder="3 squares, 2 triangles"
            )
            step = st.number_input(
                "Step of rotation in degrees, for HullGrams", 1.0, 360.0, puzzle.step, 15.0, "%g"
            )
            flips = st.checkbox("Pieces may be turned over", puzzle.flips)
            if st.form_submit_button("Solve", type="primary"):
                _apply(board, partial(Wanted.of, genre, pieces.strip() or None, step), flips)
        st.button("Undo", icon=":material/undo:", on_click=board.undo, disabled=len(board.history) == 1)


def _apply(board: Workspace, wanted: partial[Wanted], flips: bool) -> None:
    found = board.found
    try:
        puzzle = wanted().applied_to(replace(found.puzzle, pieces=(), step=None, flips=flips))
        validate(puzzle)
    except InputError as error:
        text.notice("bad", "That cannot be used", [wording.sentence(str(error))])
        return
    reading = found.reading and with_pieces(found.reading, puzzle)
    board.edit(replace(found, puzzle=reading.puzzle if reading else puzzle, reading=reading))
    st.rerun()
