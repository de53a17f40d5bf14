"""The first screen: upload, camera, samples, or a blank grid."""

import streamlit as st

from puzzlelens.files.sources import MAX_BYTES
from puzzlelens.page import component, text
from puzzlelens.page.editing.blanks import blank, usual_side
from puzzlelens.page.panels.files import KEPT
from puzzlelens.page.panels.samples import open_sample, sample_shelf
from puzzlelens.page.panels.size import size_choice
from puzzlelens.page.screens import genres
from puzzlelens.page.screens.table_game import table_game
from puzzlelens.page.state.desk import SETTINGS, Desk
from puzzlelens.page.state.location import Location
from solver.catalogue import board_genres


def start_screen(desk: Desk, at: Location) -> None:
    if at.sample:
        open_sample(desk, at.sample)
    if at.picking:
        genres.genres_screen(desk, at, board_genres())
        return
    if at.way == "hullgrams":
        table_game(desk, at)
        return
    st.html(
        '<div class="hero"><h1>See the solution on your own page</h1>'
        "<p>Photograph a paper puzzle. Puzzle Lens reads it, then solves it, gives you a hint "
        "or checks your work.</p></div>"
    )
    component.mount("aim", drafts=[desk.share(desk.drafts[SETTINGS])])
    # No list of types: files are told apart by content, and a phone then offers its own camera.
    files = st.file_uploader(
        "Photos, scans, PDFs or puzzle files",
        accept_multiple_files=True,
        key=_fresh_key("upload"),
        max_upload_size=MAX_BYTES // 10**6,
    )
    if files:
        _open(desk, [(file.name, file.getvalue()) for file in files])
    way = at.way if at.way in WAYS else ""
    places = {name: Location(way=key) for key, (name, _) in WAYS.items()}
    text.tabs(
        "Other ways in", places | {"Play HullGrams": Location(way="hullgrams")}, Location(way=way), "ways"
    )
    WAYS[way][1](desk, at)
    text.quiet(KEPT)


def _fresh_key(name: str) -> str:
    """A new key is the only way to empty an uploader."""
    return f"{name}-{st.session_state.get('uploads', 0)}"


def _open(desk: Desk, named_files: list[tuple[str, bytes]]) -> None:
    opened = desk.open(named_files).opened
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    if opened:
        Location(file=opened[0].id).go()
    st.rerun()


def _camera(desk: Desk, at: Location) -> None:
    text.quiet(
        "On a phone, use Upload above: it opens the phone's own camera, which takes a sharper picture."
    )
    photo = st.camera_input(
        "Camera", key=_fresh_key("camera"), resolution="1080p", label_visibility="collapsed", width=640
    )
    if photo:
        _open(desk, [(f"photo-{len(desk.files) + 1}.jpg", photo.getvalue())])


def _paste(desk: Desk, at: Location) -> None:
    with st.form("paste", border=False):
        label = "A Sudoku, a puzz.link address, a nonogram (.non, .cwd or webpbn XML), or a puzzle file"
        pasted = st.text_area(label, height=200, key="pasted")
        if st.form_submit_button("Open text", type="primary"):
            _open(desk, [("Pasted text", pasted.encode(errors="replace"))])


def _blank_grid(desk: Desk, at: Location) -> None:
    genre = genres.picked(at, board_genres())
    text.link(f"Genre: {genres.label(genre)}", at.but(picking="1"))
    with st.form("blank", border=False, width=420):
        rows, columns = size_choice(f"blank-{genre}", genre, usual_side(genre), usual_side(genre))
        if st.form_submit_button("Start", type="primary"):
            Location(file=desk.start(blank(genre, rows, columns)).id, view="clues").go()


WAYS = {
    "": ("Samples", sample_shelf),
    "camera": ("Camera", _camera),
    "paste": ("Paste", _paste),
    "blank": ("Blank grid", _blank_grid),
}
