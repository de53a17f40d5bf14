"""The solution, over the photo or a clean board, and the downloads."""

from functools import partial

import streamlit as st

from puzzlelens.files.encoding import encoded
from puzzlelens.files.outputs import picture_suffix, stem_of
from puzzlelens.files.saving import puzzle_text
from puzzlelens.page.board_view import board_view
from puzzlelens.page.desk import Desk
from puzzlelens.page.options_panel import options_panel
from puzzlelens.page.status_panel import status_panel
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import pictures
from puzzlelens.results.records import Solved
from vision.draw.marks import mark_figures

FIRST, SECOND = "One solution", "Another"


def solution_tab(desk: Desk, board: Workspace) -> None:
    found, solved = board.found, desk.solved(board)
    picture, panel = st.columns([3, 2], gap="large")
    second = False
    with panel:
        status_panel(desk, board)
        options_panel(board)
        if solved and solved.second is not None:
            choice = st.segmented_control(
                "They differ in the yellow cells",
                [FIRST, SECOND],
                default=FIRST,
                required=True,
                key=f"which-{board.id}",
            )
            second = choice == SECOND
        desk.opacity = st.slider("Opacity", 0, 100, desk.opacity, 5, format="%d%%", key="opacity")
        if found.reading:
            desk.clean = st.toggle("Clean board", desk.clean, key="clean")
        if solved:
            _downloads(solved, clean=desk.clean, second=second, opacity=desk.opacity / 100)
    if solved:
        figures = pictures.figures_of(solved, second=second)
    else:
        first = desk.solve(board).first
        figures = [*(mark_figures(found.puzzle, first) if first else ()), *pictures.figures_of(found)]
    label = "Solution" if solved and solved.solution is not None else "Notes"
    with picture:
        puzzle = (solved or found).puzzle
        board_view(
            desk,
            board,
            "solution",
            puzzle,
            figures,
            label,
            clean=desk.clean,
            doubts=(solved or found).doubts,
            opacity=desk.opacity / 100,
            found=solved.found if solved else found,
        )


def _downloads(solved: Solved, *, clean: bool, second: bool, opacity: float) -> None:
    found = solved.found
    document = found.origin.document if found.origin else None
    stem = stem_of(found.origin, found.page)
    suffix = ".png" if clean else picture_suffix(found.origin)

    def image() -> bytes:
        if clean:
            return encoded(pictures.on_clean_board(solved, second=second, opacity=opacity), suffix)
        return encoded(pictures.overlay([solved], second=second, opacity=opacity), suffix)

    def pdf() -> bytes:
        if clean or not document:
            return pictures.clean_pdf([solved], [solved])
        if document.kind == "pdf":
            return pictures.solved_pdf(document, [found.page], [solved])
        return encoded(pictures.overlay([solved], second=second, opacity=opacity), ".pdf")

    download = partial(st.download_button, icon=":material/download:", on_click="ignore")
    with st.container(horizontal=True):
        download("Image", image, f"{stem}-solved{suffix}", type="primary")
        download("PDF", pdf, f"{stem}-solved.pdf")
        download("Puzzle file", puzzle_text(solved.puzzle), f"{stem}.toml")
