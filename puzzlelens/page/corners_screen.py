"""Marking a board by hand, for when it was not found."""

import streamlit as st

from puzzlelens.page import editing, text
from puzzlelens.page.blanks import blank
from puzzlelens.page.choices import size_choice
from puzzlelens.page.desk import Desk, OpenFile, Sheet
from puzzlelens.page.genre_picker import genre_choice
from puzzlelens.page.page_screen import page_backdrop
from puzzlelens.page.tappable import viewer
from puzzlelens.page.workspace import CORRECT, Workspace
from puzzlelens.results.records import Found
from solver.catalogue import board_genres
from solver.errors import InputError
from vision.draw.figures import Figure, Line
from vision.draw.notes import BLUE
from vision.draw.overlay import Layer

CORNERS = ("top left", "top right", "bottom right", "bottom left")


def corners_screen(desk: Desk, file: OpenFile, sheet: Sheet, taps: list[tuple[float, float]]) -> None:
    backdrop, page = page_backdrop(desk, file, sheet), desk.pixels(file.source, file.page)
    if backdrop is None or page is None:
        return

    def tapped(x: float, y: float) -> None:
        point = backdrop.to_page(x, y)
        if len(taps) < len(CORNERS):
            taps.append(point)
        else:
            taps[taps.index(min(taps, key=lambda tap: abs(complex(*tap) - complex(*point))))] = point

    text.title("Mark a board by hand", file.source.name)
    prompt = st.container()
    picture, panel = st.columns([3, 2], gap="large")
    mesh = None
    framed = [genre for genre in board_genres() if editing.is_one_frame(genre.layout)]
    with panel:
        genre = genre_choice(f"corners-genre-{file.id}", framed)
        rows, columns = size_choice(f"corners-{file.id}", genre, 8, 8)
        with prompt:
            if len(taps) < len(CORNERS):
                ragged = "If the outline is uneven, tap the corners of the smallest rectangle round it."
                text.notice("plain", f"Tap the board's {CORNERS[len(taps)]} corner", [ragged])
            else:
                try:
                    mesh = editing.mesh_from_taps(taps, rows, columns)
                    text.notice(
                        "plain",
                        "Set the size until the lines match",
                        ["Tap again to move the nearest corner."],
                    )
                except InputError as error:
                    text.notice("bad", str(error))
        with st.container(horizontal=True):
            is_read = st.button("Read this board", type="primary", disabled=mesh is None)
            st.button("Start over", on_click=taps.clear, disabled=not taps)
            st.button("Back", on_click=setattr, args=(sheet, "corners", None))
    with picture:
        layers = [Layer(_lattice(rows, columns), backdrop.placed(mesh))] if mesh else []
        pins = backdrop.to_screen(taps).tolist()
        viewer(
            f"corners-{file.id}",
            "The page",
            backdrop,
            layers,
            overlay_label="Grid",
            on_point=tapped,
            tallest=66,
            pins=pins,
        )
    if is_read and mesh:
        unread = Found(blank(genre, rows, columns), file.source, file.page, None, page.units_per_pixel)
        with panel, st.spinner("Reading the board…"):
            board = Workspace.of(editing.read_again(unread, page, mesh, [genre]), CORRECT)
        sheet.boards.append(board)
        sheet.picked, sheet.corners = board, None
        st.rerun()


def _lattice(rows: int, columns: int) -> list[Figure]:
    across = [[(row - 0.5, -0.5), (row - 0.5, columns - 0.5)] for row in range(1, rows)]
    down = [[(-0.5, column - 0.5), (rows - 0.5, column - 0.5)] for column in range(1, columns)]
    return [Line(ends, BLUE, 0.04, opacity=0.8) for ends in across + down]
