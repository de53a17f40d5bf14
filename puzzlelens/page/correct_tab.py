"""The reading beside the photo, where any clue or list can be tapped and changed."""

from functools import partial

import streamlit as st

from puzzlelens import wording
from puzzlelens.outputs import stem_of
from puzzlelens.page import editing, text
from puzzlelens.page.board_view import board_view
from puzzlelens.page.choices import genre_change, size_choice
from puzzlelens.page.clue_editors import clue_dialog
from puzzlelens.page.desk import Desk
from puzzlelens.page.ends import ends_of
from puzzlelens.page.lists import bank_dialog, bank_panel
from puzzlelens.page.status_panel import status_panel
from puzzlelens.page.typing_form import typing_form
from puzzlelens.page.workspace import Workspace
from puzzlelens.saving import puzzle_text
from solver.catalogue import genre_of
from solver.puzzle import Entry, Puzzle
from vision.drawing import notes
from vision.drawing.board import layout_of


def correct_tab(desk: Desk, board: Workspace) -> None:
    found, solved = board.found, desk.solved(board)
    shown = solved or found
    figures = [*notes.fault_figures(solved.conflict if solved else ()), *notes.doubt_figures(shown.doubts)]
    puzzle, ends = shown.puzzle, ends_of(shown.puzzle)
    vacancies = notes.vacancy_figures(end for end in ends if end not in puzzle.outside)
    view = partial(
        board_view,
        desk,
        board,
        puzzle=puzzle,
        doubts=shown.doubts,
        overlay_label="Doubts and conflicts",
        on_tap=partial(setattr, board, "editing"),
        on_entry=partial(setattr, board, "editing"),
        tappable=[*puzzle.tokens, *ends],
        selected=board.editing,
    )
    *pictures, panel = st.columns(3 if found.reading else [3, 2], gap="medium")
    with pictures[0]:
        places = "a cell or the end of a line" if ends else "a cell"
        text.quiet(
            f"As read. Tap {places} to change it." if found.reading else f"Tap {places} to put a clue there."
        )
        view("reading", figures=[*vacancies, *figures], clean=True, tallest=66)
    if found.reading:
        with pictures[1]:
            text.quiet("Your photo")
            view("photo", figures=figures, clean=False, tallest=66)
    with panel:
        status_panel(desk, board)
        bank_panel(board, puzzle, shown.doubts)
        if layout_of(puzzle).full:
            _rows(board, puzzle)
        _controls(desk, board, puzzle)
    if isinstance(board.editing, Entry):
        bank_dialog(desk, board, puzzle, shown.doubts, board.editing.bank)
    elif board.editing:
        clue_dialog(desk, board, puzzle, board.editing)


def _rows(board: Workspace, puzzle: Puzzle) -> None:
    """A grid with a clue in every cell is too much to tap in."""
    with st.expander("Type the grid", expanded=not puzzle.clues):
        rows = "\n".join(map(" ".join, puzzle.grid)) if puzzle.clues else ""
        changed = typing_form(
            f"rows-{board.id}", "A row to a line", rows, partial(editing.with_rows, board.found), lines=8
        )
    if changed:
        sizes = {(each.board.height, each.board.width) for each in (puzzle, changed.puzzle)}
        board.edit(changed, reshapes=len(sizes) > 1)
        st.rerun()


def _controls(desk: Desk, board: Workspace, puzzle: Puzzle) -> None:
    found = board.found
    page = desk.page_of(found)
    rows, columns = puzzle.board.height, puzzle.board.width

    def turn(quarters: int) -> None:
        board.edit(editing.turned(found, quarters, page), reshapes=True)

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Undo", icon=":material/undo:", on_click=board.undo, disabled=len(board.history) == 1)
        if editing.can_turn(found):
            st.button("Turn left", icon=":material/rotate_left:", on_click=turn, args=(1,))
            st.button("Turn right", icon=":material/rotate_right:", on_click=turn, args=(3,))

    # The keys hold the values, so that undo puts the controls back too.
    first = genre_of(found.candidates[0])
    is_open = found.turned_down or any(genre_of(name).family != first.family for name in found.candidates)
    current = None if is_open else first.id if len(found.candidates) == 1 else first.family
    placeholder = "Choose one" if found.turned_down else wording.candidate_names(found)
    genre = genre_change(f"genre-{board.id}-{current}", current, placeholder)
    size = size_choice(f"size-{board.id}-{rows}-{columns}", first.id, rows, columns)
    if genre and genre != current:
        changed = editing.with_genre(found, genre, page)
        board.edit(changed, reshapes=genre_of(changed.candidates[0]).family != first.family)
        st.rerun()
    with st.container(horizontal=True):
        if st.button("Change size", disabled=size == (rows, columns)):
            board.edit(editing.resized(found, *size, page), reshapes=True)
            st.rerun()
        name = f"{stem_of(found.origin, found.page)}.toml"
        st.download_button(
            "Puzzle file", puzzle_text(puzzle), name, icon=":material/download:", on_click="ignore"
        )
