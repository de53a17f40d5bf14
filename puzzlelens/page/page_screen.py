"""A whole page, with its boards outlined so that one can be picked."""

from functools import partial

import streamlit as st

from puzzlelens.actions.scanning import PageScan
from puzzlelens.files.encoding import encoded
from puzzlelens.files.outputs import picture_suffix, stem_of
from puzzlelens.page import text
from puzzlelens.page.backdrop import Backdrop, data_url, whole_page
from puzzlelens.page.booklet_panel import booklet_panel
from puzzlelens.page.desk import Desk, OpenFile, Sheet
from puzzlelens.page.genre_picker import genre_picker
from puzzlelens.page.tappable import NO_PICTURE, Target, Tile, gallery, viewer
from puzzlelens.page.tasks import Task
from puzzlelens.page.waiting import still_waiting
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import pictures, wording
from puzzlelens.results.records import Solved
from solver.catalogue import all_genres
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from vision.draw.figures import Box
from vision.draw.overlay import Layer
from vision.draw.printing import clue_box
from vision.mesh import Mesh

THUMBNAIL_SIDE = 160
NAME_IT = "Many genres are known only by their printed name. If there is none, name the genre below."


def thumbnails(desk: Desk, file: OpenFile) -> None:
    document = file.source.document
    if not document or document.page_count == 1:
        return

    def thumbnail(number: int) -> str:
        try:
            return data_url(document.thumbnail(number, THUMBNAIL_SIDE), "JPEG")
        except InputError:
            # The page says what is wrong with it when it is opened.
            return NO_PICTURE

    def work(task: Task[list[str]]) -> list[str]:
        return [thumbnail(number) for number in range(1, document.page_count + 1)]

    urls = desk.tasks.get(("thumbnails", file.id), work, interruptible=False).result
    tiles = [
        Tile(f"Page {number}", url, str(number), selected=number == file.page)
        for number, url in enumerate(urls or [NO_PICTURE] * document.page_count, 1)
    ]
    gallery(f"pages-{file.id}", "Pages", "strip", tiles, lambda index: setattr(file, "page", index + 1))


def page_backdrop(desk: Desk, file: OpenFile, sheet: Sheet) -> Backdrop | None:
    if sheet.backdrop is None and (page := desk.pixels(file.source, file.page)):
        sheet.backdrop = whole_page(page.picture)
    return sheet.backdrop


def page_screen(desk: Desk, file: OpenFile, sheet: Sheet, scan: Task[PageScan]) -> None:
    backdrop = page_backdrop(desk, file, sheet)
    results = [
        None if _is_held_back(desk, board) else desk.solved(board, patience=0) for board in sheet.boards
    ]
    page = f"Page {file.page} of {file.source.page_count}" if file.source.page_count > 1 else ""
    picture, panel = st.columns([3, 2], gap="large")
    if backdrop:
        with picture:
            _outlined(file, sheet, backdrop, results)
    with panel:
        text.title(file.source.name, page)
        if not still_waiting(desk.tasks, scan, "Reading the page…", "scan") and not sheet.boards:
            advice = [*map(wording.sentence, sheet.advice), *([] if sheet.genre else [NAME_IT])]
            text.notice("unsure", "No puzzle found on this page", advice)
        for number, (board, solved) in enumerate(zip(sheet.boards, results, strict=True), 1):
            _board_row(desk, sheet, number, board, solved)
        for line in sheet.advice if sheet.boards else ():
            text.quiet(wording.sentence(line))
        with st.container(horizontal=True):
            _download(file, [solved for solved in results if solved])
            if backdrop:
                mark = partial(setattr, sheet, "corners", [])
                st.button("Mark a board by hand", icon=":material/crop_free:", on_click=mark)
                _genre_search(file, sheet)
        if file.source.document and file.source.document.kind == "pdf" and not desk.no_spoilers:
            booklet_panel(desk, file, file.source.document)


def _genre_search(file: OpenFile, sheet: Sheet) -> None:
    label = f"Read as {wording.genre_name(sheet.genre)}" if sheet.genre else "Name the genre"
    if genre := genre_picker(f"search-{file.id}-{file.page}", label, sheet.genre, all_genres()):
        sheet.look_for(genre)
        st.rerun()


def _is_held_back(desk: Desk, board: Workspace) -> bool:
    return desk.no_spoilers or board.found.drawn_on or board.found.problem is not None


def _outlined(file: OpenFile, sheet: Sheet, backdrop: Backdrop, results: list[Solved | None]) -> None:
    layers, targets = [], []
    for number, (board, solved) in enumerate(zip(sheet.boards, results, strict=True), 1):
        if reading := (solved.found if solved else board.found).reading:
            mesh = backdrop.placed(reading.mesh)
            layers.append(Layer(pictures.figures_of(solved or board.found), mesh))
            pick = partial(setattr, sheet, "picked", board)
            targets.append(Target(f"Board {number}", _frame(reading.puzzle, mesh), pick, badge=str(number)))
    label = "Solutions" if any(results) else "Doubts"
    viewer(f"page-{file.id}", "The page", backdrop, layers, overlay_label=label, targets=targets, tallest=78)


def _frame(puzzle: Puzzle, mesh: Mesh) -> list[list[float]]:
    """Hexagons do not fill their mesh."""
    whole = Box(-0.7, -0.7, mesh.height - 0.3, mesh.width - 0.3)
    box = whole if puzzle.tiling == "squares" else clue_box(puzzle)
    corners: list[list[float]] = mesh.to_pixels(box.outline).tolist()
    return corners


def _board_row(desk: Desk, sheet: Sheet, number: int, board: Workspace, solved: Solved | None) -> None:
    found = board.found
    if solved:
        state = wording.status_line(solved)
    elif _is_held_back(desk, board):
        state = (
            "Already drawn on" if found.drawn_on else "Needs a look" if found.problem else "Ready for hints"
        )
    else:
        task = desk.solve(board)
        state = task.error or ("Cancelled" if task.stopped else "Solving…")
    if found.doubts:
        state += f", {wording.counted(len(found.doubts), 'doubt')}"
    genre = "Unknown genre" if found.turned_down else wording.genre_name((solved or found).puzzle.genre)
    name = found.puzzle.title or genre
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        text.row(f"{number}. {name}", state)
        st.button("Open", key=f"open-{board.id}", on_click=setattr, args=(sheet, "picked", board))


def _download(file: OpenFile, results: list[Solved]) -> None:
    if not results:
        return
    suffix = picture_suffix(file.source)
    st.download_button(
        "Solved page",
        lambda: encoded(pictures.overlay(results), suffix),
        f"{stem_of(file.source, file.page)}-solved{suffix}",
        icon=":material/download:",
        on_click="ignore",
    )
