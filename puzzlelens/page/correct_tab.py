"""The reading beside the photo, where any clue or list can be tapped and changed."""

from functools import partial

import streamlit as st

from puzzlelens.files.outputs import stem_of
from puzzlelens.files.saving import puzzle_text
from puzzlelens.page import editing, text
from puzzlelens.page.blanks import size_of
from puzzlelens.page.board_view import board_view
from puzzlelens.page.choices import size_choice
from puzzlelens.page.clue_editors import clue_dialog
from puzzlelens.page.desk import Desk
from puzzlelens.page.ends import ends_of
from puzzlelens.page.genre_picker import genre_picker
from puzzlelens.page.honeycombs import places_round
from puzzlelens.page.lists import bank_dialog, bank_panel
from puzzlelens.page.options_panel import options_panel
from puzzlelens.page.status_panel import status_panel
from puzzlelens.page.typing_form import typing_form
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import wording
from solver.catalogue import genre_of, layout_of
from solver.clues.at_ends import AtEnds
from solver.clues.borders import Areas, Walls
from solver.clues.grids import Hexagons, TwinSquares
from solver.clues.in_cells import Letters, Pointers
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.files.board_file import aligned, grid_text
from solver.puzzle.places import NotCell
from solver.puzzle.puzzle import OUTSIDE, Entry, Puzzle
from solver.puzzle.strokes import Step
from vision.draw import notes
from vision.input.page import Page

CLUES, WALLS = "Clues", "Walls"


def correct_tab(desk: Desk, board: Workspace) -> None:
    found, solved = board.found, desk.solved(board)
    shown = solved or found
    puzzle, layout, tiling = shown.puzzle, layout_of(shown.puzzle), shown.puzzle.board.tiling
    conflict = solved.conflict if solved else ()
    figures = [*notes.fault_figures(conflict, tiling), *notes.doubt_figures(shown.doubts, tiling)]
    around = places_round(puzzle) if layout.has(Hexagons) else ends_of(puzzle)
    vacancies = notes.vacancy_figures((place for place in around if place not in puzzle.outside), tiling)
    is_fixed = layout.has(Hexagons, TwinSquares)
    cells = [cell for cell, token in puzzle.tokens.items() if token != OUTSIDE or not is_fixed]
    tool = layout.has(Walls) and st.segmented_control(
        "What a tap changes",
        [CLUES, WALLS],
        default=CLUES,
        required=True,
        key=f"taps-{board.id}",
        label_visibility="collapsed",
    )
    edits_walls = tool == WALLS

    def switch_wall(side: Step) -> None:
        board.edit(editing.with_wall_switched(board.found, side))

    view = partial(
        board_view,
        desk,
        board,
        puzzle=puzzle,
        doubts=shown.doubts,
        overlay_label="Doubts and conflicts",
        on_tap=partial(setattr, board, "editing"),
        on_entry=partial(setattr, board, "editing"),
        on_side=switch_wall if edits_walls else None,
        tappable=[*cells, *around],
        selected=board.editing,
    )
    *pictures, panel = st.columns(3 if found.reading else [3, 2], gap="medium")
    with pictures[0]:
        text.quiet("As read. " * bool(found.reading) + _how(layout, edits_walls=edits_walls))
        view("reading", figures=[*vacancies, *figures], clean=True, tallest=66)
    if found.reading:
        with pictures[1]:
            text.quiet("Your photo")
            view("photo", figures=figures, clean=False, tallest=66)
    with panel:
        status_panel(desk, board)
        options_panel(board)
        bank_panel(board, puzzle, shown.doubts)
        if layout.surface.full or layout.has(Letters):
            _rows(board, puzzle)
        if layout.has(Areas):
            _areas(board, puzzle)
        _controls(desk, board, puzzle)
    if isinstance(board.editing, Entry):
        bank_dialog(desk, board, puzzle, shown.doubts, board.editing.bank)
    elif board.editing and not isinstance(board.editing, NotCell):
        clue_dialog(desk, board, puzzle, board.editing)


def _how(layout: Layout, *, edits_walls: bool) -> str:
    if edits_walls:
        return "Tap the side between two cells to put a wall there, or to take it away."
    if layout.has(Hexagons):
        return (
            f"Tap a cell to change it, or a dotted place to add a cell{' or a clue' * layout.has(Pointers)}."
        )
    return f"Tap a cell{' or the end of a line' * layout.has(AtEnds)} to change it."


def _areas(board: Workspace, puzzle: Puzzle) -> None:
    with st.expander("Type the areas"):
        changed = typing_form(
            f"areas-{board.id}",
            "A row to a line. The cells of one area have the same label",
            aligned(puzzle.regions or ()),
            partial(editing.with_areas, board.found),
            lines=8,
        )
    if changed:
        board.edit(changed)
        st.rerun()


def _rows(board: Workspace, puzzle: Puzzle) -> None:
    """A grid with a clue in most cells is too much to tap in."""
    layout = layout_of(puzzle)
    with st.expander("Type the grid", expanded=layout.surface.full and not puzzle.clues):
        rows = "" if layout.surface.full and not puzzle.clues else grid_text(puzzle.grid, layout).rstrip()
        label = (
            "A row to a line"
            + ", with . for an empty cell" * (not layout.surface.full)
            + " and # for a black one" * layout.surface.ragged
        )
        changed = typing_form(
            f"rows-{board.id}", label, rows, partial(editing.with_rows, board.found), lines=8
        )
    if changed:
        sizes = {(each.board.height, each.board.width) for each in (puzzle, changed.puzzle)}
        board.edit(changed, reshapes=len(sizes) > 1)
        st.rerun()


def _controls(desk: Desk, board: Workspace, puzzle: Puzzle) -> None:
    found = board.found
    page = desk.page_of(found)
    rows, columns = size_of(puzzle)

    def turn(steps: int) -> None:
        board.edit(editing.turned(found, steps, page), reshapes=True)

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Undo", icon=":material/undo:", on_click=board.undo, disabled=len(board.history) == 1)
        if editing.can_turn(found):
            st.button("Turn left", icon=":material/rotate_left:", on_click=turn, args=(1,))
            st.button("Turn right", icon=":material/rotate_right:", on_click=turn, args=(-1,))

    _genre(board, page)
    # The key holds the size, so that undo puts the controls back too.
    key, can_resize = f"size-{board.id}-{rows}-{columns}", editing.can_resize(found)
    size = size_choice(key, found.candidates[0], rows, columns) if can_resize else (rows, columns)
    with st.container(horizontal=True):
        if can_resize and st.button("Change size", disabled=size == (rows, columns)):
            board.edit(editing.resized(found, *size, page), reshapes=True)
            st.rerun()
        name = f"{stem_of(found.origin, found.page)}.toml"
        st.download_button(
            "Puzzle file", puzzle_text(puzzle), name, icon=":material/download:", on_click="ignore"
        )


def _genre(board: Workspace, page: Page | None) -> None:
    found = board.found
    first = genre_of(found.candidates[0])
    is_open = found.turned_down or any(genre_of(name).family != first.family for name in found.candidates)
    current = None if is_open else first.id if len(found.candidates) == 1 else first.family
    label = "Choose the genre" if found.turned_down else f"Genre: {wording.candidate_names(found)}"
    genre = genre_picker(f"genre-{board.id}", label, current)
    if genre and genre != current:
        try:
            changed = editing.with_genre(found, genre, page)
        except InputError as error:
            text.notice("bad", "The genre was not changed", [str(error)])
            return
        board.edit(changed, reshapes=genre_of(changed.candidates[0]).family != first.family)
        st.rerun()
