"""Marking a board by hand, for when it was not found."""

import numpy as np
import streamlit as st

from puzzlelens.page import component, text
from puzzlelens.page.board.backdrop import Backdrop
from puzzlelens.page.board.figures import figures_json
from puzzlelens.page.editing import reshaping
from puzzlelens.page.editing.blanks import blank, usual_side
from puzzlelens.page.editing.corners import mesh_from_taps
from puzzlelens.page.panels.size import size_choice
from puzzlelens.page.screens import genres
from puzzlelens.page.state.desk import Desk, pixels
from puzzlelens.page.state.drafts import Draft
from puzzlelens.page.state.files import OpenFile
from puzzlelens.page.state.location import Location
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results.records import Found
from solver.catalogue import board_genres
from solver.errors import InputError
from vision.draw.figures import Box, Figure, Line
from vision.draw.notes import BLUE

CORNERS = 4


def corners_screen(desk: Desk, file: OpenFile, number: int, at: Location) -> None:
    framed = [genre for genre in board_genres() if reshaping.is_one_frame(genre.layout)]
    if at.picking:
        genres.genres_screen(desk, at, framed)
        return
    name, backdrop = f"{file.id}-corners-{number}", Backdrop.whole(file.source, number)
    draft, genre, mesh = desk.drafts.get(name) or Draft(name), genres.picked(at, framed), None
    taps = [(float(x), float(y)) for x, y in (tap.split() for _, tap in sorted(draft.entries.items()))]
    picture, panel = st.columns([3, 2], gap="medium")
    with panel:
        text.title("Mark a board by hand", file.source.name)
        text.link(f"Genre: {genres.label(genre)}", at.but(picking="1"))
        rows, columns = size_choice(f"corners-{file.id}-{genre}", genre, usual_side(genre), usual_side(genre))
        try:
            mesh = mesh_from_taps(taps, rows, columns) if len(taps) == CORNERS else None
        except InputError as error:
            text.notice("bad", str(error))
        with st.container(horizontal=True, gap="xsmall"):
            is_asked = st.button("Read this board", type="primary", disabled=mesh is None)
            text.link("Back", at.on_page())
    box = Box(-0.5, -0.5, rows - 0.5, columns - 0.5)
    grid = mesh and {"mesh": backdrop.mesh_json(mesh, box), "figures": figures_json(_lines(box))}
    with picture:
        component.mount(
            "corners", **backdrop.as_json(desk.links, file.id), drafts=[desk.share(draft)], grid=grid
        )
    if is_asked and mesh and (page := pixels(file.source, number)):
        unread = Found(blank(genre, rows, columns), file.source, number, None, page.units_per_pixel)
        with panel, st.spinner("Reading the board…"):
            board = Workspace.of(reshaping.read_again(unread, page, mesh, [genre]))
            file.sheet(number).marked.append(board)
            draft.push(dict.fromkeys(draft.entries))
        at.on_page("clues").but(board=board.id).go()


def _lines(box: Box) -> list[Figure]:
    across = [[(y, box.left), (y, box.right)] for y in np.arange(0.5, box.bottom).tolist()]
    down = [[(box.top, x), (box.bottom, x)] for x in np.arange(0.5, box.right).tolist()]
    return [Line(ends, BLUE, 0.04, opacity=0.8) for ends in across + down]
