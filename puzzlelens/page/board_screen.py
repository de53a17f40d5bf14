"""One board: its solution, hints and the visitor's work, or its reading."""

import streamlit as st

from puzzlelens.page import text
from puzzlelens.page.blanks import size_of
from puzzlelens.page.correct_tab import correct_tab
from puzzlelens.page.desk import Desk, OpenFile, Sheet
from puzzlelens.page.figure_tabs import hints_tab, pieces_tab
from puzzlelens.page.solution_tab import solution_tab
from puzzlelens.page.work_tab import work_tab
from puzzlelens.page.workspace import CORRECT, SOLUTION, WORK, Workspace
from puzzlelens.results import wording
from solver.catalogue import genres_named, layout_of
from solver.clues.grids import Hexagons, TwinSquares
from solver.puzzle.puzzle import Puzzle

TABS = {SOLUTION: solution_tab, WORK: work_tab, CORRECT: correct_tab}
FIGURE_TABS = {SOLUTION: solution_tab, WORK: hints_tab, CORRECT: pieces_tab}
FIGURE_LABELS = {WORK: "Hints", CORRECT: "Genre & pieces"}


def board_screen(desk: Desk, file: OpenFile, sheet: Sheet, board: Workspace) -> None:
    modes = [mode for mode in TABS if mode != SOLUTION or not desk.no_spoilers]
    mode = board.mode if board.mode in modes else WORK
    key = f"mode-{board.id}-{len(modes)}"
    # The control is only ever read: a value sent to it can arrive after the visitor's click, and undo it.
    if st.session_state.get(key, mode) != mode:
        mode = board.mode = st.session_state[key]

    found = board.found
    solved = desk.solved(board)
    puzzle = (solved or found).puzzle
    headline, *details = [puzzle.title or "Unknown genre"] if found.turned_down else wording.names_of(puzzle)
    details += [] if puzzle.silhouette else [_size(puzzle)]
    text.title(headline, " · ".join([*details, wording.place_of(found)]))
    tabs, labels = (FIGURE_TABS, FIGURE_LABELS) if puzzle.silhouette else (TABS, {})

    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "View",
            modes,
            default=mode,
            required=True,
            format_func=lambda mode: labels.get(mode, mode),
            key=key,
            label_visibility="collapsed",
        )
        with st.popover("Rules", icon=":material/menu_book:", type="tertiary"):
            genre = genres_named(puzzle.genre)[0]
            text.points(genre.name, genre.rule_texts.values())
            if genre.assumptions:
                text.points("Assumed, where the published rules are silent", genre.assumptions)
        if file.source.document:
            label = "All pages" if file.source.page_count > 1 else "Whole page"
            st.button(
                label,
                icon=":material/zoom_out_map:",
                type="tertiary",
                on_click=setattr,
                args=(sheet, "picked", None),
            )
    tabs[mode](desk, board)


def _size(puzzle: Puzzle) -> str:
    layout = layout_of(puzzle)
    if layout.has(Hexagons):
        return wording.counted(len(puzzle.board.cells), "cell")
    return ("two boards of " if layout.has(TwinSquares) else "") + "\N{MULTIPLICATION SIGN}".join(
        map(str, size_of(puzzle))
    )
