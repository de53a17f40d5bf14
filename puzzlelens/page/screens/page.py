"""A whole page, with its boards outlined so that one can be picked."""

import streamlit as st

from puzzlelens.files.encoding import encoded
from puzzlelens.files.outputs import picture_suffix, stem_of
from puzzlelens.page import component, text
from puzzlelens.page.board.backdrop import Backdrop, jpeg
from puzzlelens.page.board.figures import Json, figures_json
from puzzlelens.page.board.status import status_line
from puzzlelens.page.panels.booklet import booklet_panel
from puzzlelens.page.screens import genres
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.files import OpenFile, Sheet
from puzzlelens.page.state.location import Location
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results import pictures, wording
from puzzlelens.results.records import Solved
from solver.catalogue import all_genres
from vision.draw.figures import Box
from vision.draw.printing import clue_box
from vision.input.files import Document

THUMBNAIL_SIDE, MOST_THUMBNAILS = 160, 500
NAME_IT = "Many genres are known only by their printed name. If there is none, name the genre below."


def page_screen(desk: Desk, file: OpenFile, number: int, error: str | None, at: Location) -> None:
    sheet, document, at = file.sheet(number), file.source.document, at.but(board="", view="page")
    if at.picking:
        genres.genres_screen(desk, at, all_genres(), automatic=True)
        return
    if at.choice:
        sheet.genre = at.choice if at.choice in genres.offered(all_genres()) else None
        at.but(choice="").go()
    if document and document.page_count > 1:
        _thumbnails(desk, file, document, number)
    results = [
        None if _is_held_back(desk, board) else desk.solved(board, patience=0) for board in sheet.boards
    ]
    picture, panel = st.columns([3, 2], gap="medium")
    with panel:
        count = file.source.page_count
        text.title(file.source.name, f"Page {number} of {count}" * (count > 1))
        with st.container():
            _findings(desk, sheet, results, error, at)
        with st.container(horizontal=True, gap="xsmall"):
            _download(desk, file, number, [solved for solved in results if solved])
            text.link("Mark a board by hand", at.on_page("corners"))
            genre = f"Read as {wording.genre_name(sheet.genre)}" if sheet.genre else "Name the genre"
            text.link(genre, at.but(picking="1"))
            if sheet.removed and st.button(f"Bring back {wording.counted(len(sheet.removed), 'board')}"):
                sheet.removed.clear()
                st.rerun()
        if document and document.kind == "pdf" and not desk.no_spoilers:
            booklet_panel(desk, file, document)
    if not error:
        backdrop = Backdrop.whole(file.source, number)
        boards = [_outlined(backdrop, *pair, at) for pair in zip(sheet.boards, results, strict=True)]
        with picture:
            component.mount("page", **backdrop.as_json(desk.links, file.id), boards=boards)


def _thumbnails(desk: Desk, file: OpenFile, document: Document, current: int) -> None:
    def card(number: int) -> text.Card:
        picture = desk.links.picture(
            (file.id, number), lambda: jpeg(document.thumbnail(number, THUMBNAIL_SIDE))
        )
        to = Location(file=file.id, page=str(number))
        return text.Card(f"Page {number}", picture, to, str(number), number == current)

    # A very long book would use up the visitor's links.
    near = range(max(current - MOST_THUMBNAILS, 1), min(current + MOST_THUMBNAILS, document.page_count) + 1)
    text.gallery("Pages", map(card, near), "strip")


def _findings(
    desk: Desk, sheet: Sheet, results: list[Solved | None], error: str | None, at: Location
) -> None:
    if error:
        text.notice("bad", "That did not work", [wording.sentence(error)])
    elif not sheet.is_read:
        text.notice("working", "Reading the page…")
    elif not sheet.boards:
        advice = [*map(wording.sentence, sheet.advice), *([] if sheet.genre else [NAME_IT])]
        text.notice("unsure", "No puzzle found on this page", advice)
    for number, (board, solved) in enumerate(zip(sheet.boards, results, strict=True), 1):
        found = board.found
        genre = "Unknown genre" if found.turned_down else wording.genre_name((solved or found).puzzle.genre)
        doubts = f", {wording.counted(len(found.doubts), 'doubt')}" * bool(found.doubts)
        with st.container(border=True, horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.row(f"{number}. {found.puzzle.title or genre}", _state(desk, board, solved) + doubts)
            is_hidden = _is_held_back(desk, board) and not (found.problem or found.is_inked_over)
            if is_hidden and st.button("Show solution", key=f"show-{board.id}"):
                board.choices.push({"revealed": "1"})
                st.rerun()
            text.link("Open", at.but(board=board.id, view=""))
            if st.button("Remove", key=f"remove-{board.id}", type="tertiary"):
                sheet.removed.add(board.id)
                st.rerun()
    for line in sheet.advice if sheet.boards else ():
        text.quiet(wording.sentence(line))


def _state(desk: Desk, board: Workspace, solved: Solved | None) -> str:
    if solved:
        return status_line(solved)
    if board.found.is_inked_over:
        return "Already drawn on"
    if board.found.problem or board.unfinished:
        return "Needs a look"
    if _is_begun(board):
        return "Has your work on it"
    if desk.holds_back(board):
        return "Ready for hints"
    task = desk.solve(board)
    return "Cancelled" if task is None else task.error or "Solving…"


def _is_held_back(desk: Desk, board: Workspace) -> bool:
    return desk.holds_back(board) or board.found.is_inked_over or _is_begun(board)


def _is_begun(board: Workspace) -> bool:
    """Whoever is halfway through a puzzle sees its solution only on asking."""
    return bool(board.found.puzzle.answer) and "revealed" not in board.choices.entries


def _outlined(backdrop: Backdrop, board: Workspace, solved: Solved | None, at: Location) -> Json:
    found = solved.found if solved else board.with_work(board.found)
    assert found.reading
    box = Box.round_points(clue_box(found.puzzle).outline, 0.2)
    return {
        "mesh": backdrop.mesh_json(found.reading.mesh, box),
        "frame": box,
        "figures": figures_json(pictures.figures_of(solved or found)),
        "solved": bool(solved and solved.solution),
        "href": at.but(board=board.id, view="").link,
    }


def _download(desk: Desk, file: OpenFile, number: int, results: list[Solved]) -> None:
    if results:
        suffix = picture_suffix(file.source)
        name = f"{stem_of(file.source, number)}-solved{suffix}"
        href = desk.links.download(
            (file.id, name), name, lambda query: encoded(pictures.overlay(results), suffix)
        )
        text.link("Solved page", href)
