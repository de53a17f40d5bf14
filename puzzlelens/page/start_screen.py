"""The first screen: upload, camera, samples, or a blank grid."""

import streamlit as st

from puzzlelens.files.sources import MAX_BYTES
from puzzlelens.page import text
from puzzlelens.page.blanks import blank
from puzzlelens.page.choices import size_choice
from puzzlelens.page.desk import Desk
from puzzlelens.page.genre_picker import genre_choice
from puzzlelens.page.sample_shelf import sample_shelf
from puzzlelens.page.table_game import table_game
from vision.text.tesseract import missing_note

TABS = ("Samples", "Camera", "Paste", "Start from a blank grid", "Play HullGrams")


def start_screen(desk: Desk) -> None:
    st.html(
        '<div class="hero"><h1>See the solution on your own page</h1>'
        "<p>Photograph a paper puzzle. Puzzle Lens reads it, then solves it, gives you a hint "
        "or checks your work.</p></div>"
    )
    _uploader(desk)
    samples, camera, pasting, typing, game = st.tabs(TABS, key="way-in", on_change="rerun")
    with samples:
        sample_shelf(desk)
    # The camera asks for permission as soon as it is drawn.
    if camera.open:
        with camera:
            _camera(desk)
    with pasting:
        _paste(desk)
    with typing, st.container(width=420):
        _blank_grid(desk)
    if game.open:
        with game:
            table_game()
    if note := missing_note():
        text.quiet(note)


def _uploader(desk: Desk) -> None:
    key = f"upload-{desk.uploads}"

    def uploaded() -> None:
        # An uploader that was replaced may still report its files again.
        if key != f"upload-{desk.uploads}":
            return
        desk.open([(file.name, file.getvalue()) for file in st.session_state[key]])
        desk.uploads += 1

    # No list of types: files are told apart by content, and a phone then offers its own camera.
    st.file_uploader(
        "Photos, scans, PDFs or puzzle files",
        accept_multiple_files=True,
        key=key,
        on_change=uploaded,
        max_upload_size=MAX_BYTES // 10**6,
    )


def _camera(desk: Desk) -> None:
    key = f"camera-{desk.uploads}"

    def taken() -> None:
        if key == f"camera-{desk.uploads}" and (photo := st.session_state[key]):
            desk.open([(f"photo-{len(desk.files) + 1}.jpg", photo.getvalue())])
            desk.uploads += 1

    text.quiet(
        "On a phone, use Upload above: it opens the phone's own camera, which takes a sharper picture."
    )
    st.camera_input(
        "Camera", key=key, on_change=taken, resolution="1080p", label_visibility="collapsed", width=640
    )


def _paste(desk: Desk) -> None:
    with st.form("paste", border=False):
        pasted = st.text_area(
            "A Sudoku or a link to one, a nonogram (.non, .cwd or webpbn XML), or a puzzle file",
            height=200,
            key="pasted",
        )
        if st.form_submit_button("Open text", type="primary"):
            desk.open([("Pasted text", pasted.encode(errors="replace"))])
            st.rerun()


def _blank_grid(desk: Desk) -> None:
    genre = genre_choice("blank-genre")
    rows, columns = size_choice("blank", genre, 6, 6)
    # Not a callback, which would still hold the old size when Start is pressed straight after typing one.
    if st.button("Start", type="primary", icon=":material/grid_on:"):
        desk.start(blank(genre, rows, columns))
        st.rerun()
