"""One board: its solution, hints and the visitor's work, or its clues."""

import streamlit as st

from puzzlelens.page import component, text
from puzzlelens.page.board.views import clues_view, solution_view, work_view
from puzzlelens.page.editing.blanks import size_of
from puzzlelens.page.panels.blank_copy import blank_copy_panel
from puzzlelens.page.panels.whole_board import change_genre, list_upload, whole_board_panel
from puzzlelens.page.screens import genres
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.files import OpenFile
from puzzlelens.page.state.location import Location
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results import wording
from puzzlelens.results.records import Found
from solver.catalogue import board_genres, genres_named, layout_of
from solver.clues.grids import Hexagons, TwinSquares
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle

VIEWS = {"solution": solution_view, "work": work_view, "clues": clues_view}
LABELS = {"solution": "Solution", "work": "Hints & check", "clues": "Edit clues"}
PICTURE_LABELS = {"solution": "Solution"}
FIGURE_LABELS = {"solution": "Solution", "work": "Hints", "clues": "Genre & pieces"}


def board_screen(desk: Desk, file: OpenFile, board: Workspace, at: Location) -> None:
    if board.found.puzzle.panels:
        at = at.but(view="solution", picking="", choice="")
    board.first_view = board.first_view or _first_view(desk, board)
    at = at.but(board=board.id, view=at.view if at.view in VIEWS else board.first_view)
    if at.picking:
        genres.genres_screen(desk, at, board_genres())
        return
    with st.container(key="warning"):
        if at.choice in genres.offered(board_genres()):
            _take_genre(board, at)
        _warning(board.found, at)
    puzzle = (desk.solved(board) or board.found).puzzle
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        labels = PICTURE_LABELS if puzzle.panels else FIGURE_LABELS if puzzle.silhouette else LABELS
        text.tabs("View", {label: at.but(view=view) for view, label in labels.items()}, at)
        if not board.found.turned_down:
            _rules(puzzle)
    picture, panel = st.columns([3, 2], gap="medium")
    with picture:
        component.mount(
            "board", name=f"{board.id} {at.view} {board.found.turned_down}", **VIEWS[at.view](desk, board)
        )
    with panel:
        with st.container(key="board-title"):
            _title(board.found, puzzle)
        with st.container(key="board-controls"):
            component.mount("controls")
        if puzzle.panels:
            text.quiet("A puzzle of pictures has no hints, and no clues to edit.")
        if at.view == "clues" and not puzzle.silhouette:
            whole_board_panel(board, at)
        for option in genres_named(puzzle.genre)[0].options if at.view != "work" else ():
            if option.kind == "lines":
                list_upload(board, option)
        if at.view == "work" and board.found.reading and not puzzle.silhouette:
            blank_copy_panel(desk, board)
        _neighbours(file, board.found.page, at)


def _first_view(desk: Desk, board: Workspace) -> str:
    found = board.found
    if found.is_inked_over or found.puzzle.answer:
        return "work"
    if found.problem or board.unfinished:
        return "clues"
    return "work" if desk.holds_back(board) or desk.aim != "solve" else "solution"


def _take_genre(board: Workspace, at: Location) -> None:
    try:
        with st.spinner("Changing the genre…"):
            change_genre(board, at.choice)
    except InputError as error:
        text.notice("bad", "The genre was not changed", [str(error)])
        return
    at.but(choice="").go()


def _warning(found: Found, at: Location) -> None:
    if found.problem:
        text.notice(
            "bad", "This reading cannot be trusted", map(wording.sentence, (found.problem, *found.advice))
        )
        with st.container(horizontal=True, gap="xsmall"):
            text.link("Mark a board by hand", at.on_page("corners"), primary=True)
            if not found.puzzle.silhouette:
                text.link("Choose the genre", at.but(view="clues", picking="1"))


def _rules(puzzle: Puzzle) -> None:
    with st.popover("Rules", type="tertiary"):
        genre = genres_named(puzzle.genre)[0]
        text.points(genre.name, genre.rules_of(puzzle).values())
        if genre.assumptions:
            text.points("Assumed, where the published rules are silent", genre.assumptions)


def _title(found: Found, puzzle: Puzzle) -> None:
    headline, *details = [puzzle.title or "Unknown genre"] if found.turned_down else wording.names_of(puzzle)
    details += [] if puzzle.silhouette or puzzle.panels else [_size(puzzle)]
    text.title(headline, " · ".join([*details, wording.place_of(found)]))


def _size(puzzle: Puzzle) -> str:
    layout, sides = layout_of(puzzle), "\N{MULTIPLICATION SIGN}".join(map(str, size_of(puzzle)))
    if layout.has(Hexagons):
        return wording.counted(len(puzzle.board.cells), "cell")
    return "two boards of " * layout.has(TwinSquares) + sides


def _neighbours(file: OpenFile, number: int, at: Location) -> None:
    count = file.source.page_count
    if file.source.document:
        text.link("All pages" if count > 1 else "Whole page", at.on_page())
    elif count > 1:
        key = f"puzzle-{file.id}-{number}"
        if (chosen := st.number_input(f"Puzzle, of {count}", 1, count, number, key=key, width=200)) != number:
            Location(file=file.id, page=str(chosen)).go()
