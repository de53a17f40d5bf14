"""The reading beside the photo, where any cell can be tapped and changed."""

from functools import partial

import streamlit as st

from puzzlelens import wording
from puzzlelens.outputs import stem_of
from puzzlelens.page import editing, text
from puzzlelens.page.backdrop import close_up
from puzzlelens.page.board_view import board_view
from puzzlelens.page.choices import genre_choice, size_choice
from puzzlelens.page.desk import Desk
from puzzlelens.page.palette import palette
from puzzlelens.page.status_panel import status_panel
from puzzlelens.page.workspace import Workspace
from puzzlelens.saving import puzzle_text
from solver.board import SIDE_STEPS, Cell
from solver.boxes import regions_of
from solver.catalogue import genre_of
from solver.puzzle import Puzzle
from vision.drawing import notes

SIDES = ("Above", "Right", "Below", "Left")


def correct_tab(desk: Desk, board: Workspace) -> None:
    found, solved = board.found, desk.solved(board)
    shown = solved or found
    figures = [*notes.fault_figures(solved.conflict if solved else ()), *notes.doubt_figures(shown.doubts)]
    view = partial(
        board_view,
        desk,
        board,
        puzzle=shown.puzzle,
        figures=figures,
        overlay_label="Doubts and conflicts",
        on_tap=partial(setattr, board, "editing"),
        tappable=shown.puzzle.tokens,
        selected=board.editing,
    )
    *pictures, panel = st.columns(3 if found.reading else [3, 2], gap="medium")
    with pictures[0]:
        text.quiet(
            "As read. Tap a cell to change it." if found.reading else "Tap a cell to put a clue in it."
        )
        view("reading", clean=True, tallest=66)
    if found.reading:
        with pictures[1]:
            text.quiet("Your photo")
            view("photo", clean=False, tallest=66)
    with panel:
        status_panel(desk, board)
        _controls(desk, board, shown.puzzle)
    if board.editing in shown.puzzle.tokens and board.editing:
        dialog = st.dialog(
            wording.cell_name(board.editing).capitalize(), on_dismiss=partial(setattr, board, "editing", None)
        )
        dialog(_cell_editor)(desk, board, shown.puzzle, board.editing)


def _controls(desk: Desk, board: Workspace, puzzle: Puzzle) -> None:
    found = board.found
    page = desk.page_of(found)
    rows, columns = puzzle.board.height, puzzle.board.width

    def turn(quarters: int) -> None:
        board.edit(editing.turned(found, quarters, page), reshapes=True)

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Undo", icon=":material/undo:", on_click=board.undo, disabled=len(board.history) == 1)
        st.button("Turn left", icon=":material/rotate_left:", on_click=turn, args=(1,))
        st.button("Turn right", icon=":material/rotate_right:", on_click=turn, args=(3,))

    # The keys hold the values, so that undo puts the controls back too.
    first = genre_of(found.candidates[0])
    current = first.id if len(found.candidates) == 1 else first.family
    genre = genre_choice(f"genre-{board.id}-{current}", current)
    size = size_choice(f"size-{board.id}-{rows}-{columns}", current, rows, columns)
    if genre != current:
        changed = editing.with_genre(found, genre, page)
        board.edit(changed, reshapes=genre_of(changed.candidates[0]).family != first.family)
        st.rerun()
    with st.container(horizontal=True):
        if st.button("Change size", disabled=size == (rows, columns)):
            board.edit(editing.resized(found, *size, page), reshapes=True)
            st.rerun()
        name = f"{stem_of(found.origin, found.page)}.toml"
        st.download_button(
            "Puzzle file", lambda: puzzle_text(puzzle), name, icon=":material/download:", on_click="ignore"
        )


def _cell_editor(desk: Desk, board: Workspace, puzzle: Puzzle, cell: Cell) -> None:
    # A tap here runs only the dialog again, and the page behind it must follow.
    if board.editing is None:
        st.rerun()
    found = board.found
    doubt = next((doubt for doubt in found.doubts if doubt.cell == cell), None)
    if found.reading and (page := desk.page_of(found)):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            url = close_up(page.picture, found.reading.mesh, cell)
            st.html(f'<img class="close-up" alt="This cell in your photo" src="{url}">', width="content")
            text.quiet("Pick what is printed here." + (" The likeliest come first." if doubt else ""))
    size = (puzzle.board.height, puzzle.board.width)
    alphabet = [token for name in found.candidates for token in genre_of(name).layout.alphabet(*size)]
    likely = [doubt.read, *(token for token, _ in doubt.alternatives)] if doubt else []
    palette(
        f"palette-{board.id}",
        puzzle.genre,
        list(dict.fromkeys(likely + alphabet)),
        puzzle.tokens[cell],
        lambda token: board.edit(editing.with_token(found, cell, token)),
    )
    if regions := regions_of(puzzle):
        text.quiet("Or move this cell into a neighbour's region")
        with st.container(horizontal=True):
            for side, (down, right) in zip(SIDES, SIDE_STEPS, strict=True):
                row, column = near = (cell[0] + down, cell[1] + right)
                is_apart = near in puzzle.board.cells and regions[row][column] != regions[cell[0]][cell[1]]
                if st.button(side, disabled=not is_apart):
                    board.edit(editing.with_region_of(found, regions, cell, near))
                    st.rerun()
