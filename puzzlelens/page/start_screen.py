"""The first screen: upload, camera, samples, or a blank grid."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import streamlit as st

from puzzlelens.page import editing, text
from puzzlelens.page.backdrop import data_url
from puzzlelens.page.choices import genre_choice, size_choice
from puzzlelens.page.desk import Desk
from puzzlelens.page.table_game import table_game
from puzzlelens.page.tappable import Tile, gallery
from puzzlelens.sample_files import SAMPLES, sample_files
from puzzlelens.sources import Source
from puzzlelens.wording import genre_name
from solver.catalogue import genres_named
from vision.files import MAX_BYTES, open_document
from vision.tesseract import missing_note

TABS = ("Samples", "Camera", "Start from a blank grid", "Play HullGrams")
GROUPS = ("Photos and pages", "Shapes and paths", "Numbers and letters", "Shading", "Words", "Silhouettes")
WHOLE_PAGES, SHAPES, NUMBERS, SHADING, WORDS, SILHOUETTES = GROUPS
CARD_WIDTH = 120


def start_screen(desk: Desk) -> None:
    st.html(
        '<div class="hero"><h1>See the solution on your own page</h1>'
        "<p>Photograph a paper puzzle. Puzzle Lens reads it, then solves it, gives you a hint "
        "or checks your work.</p></div>"
    )
    _uploader(desk)
    samples, camera, blank, game = st.tabs(TABS, key="way-in", on_change="rerun")
    with samples:
        _samples(desk)
    # The camera asks for permission as soon as it is drawn.
    if camera.open:
        with camera:
            _camera(desk)
    with blank, st.container(width=420):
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


def _samples(desk: Desk) -> None:
    def picked(paths: Sequence[Path], index: int) -> None:
        desk.open([("-".join(paths[index].relative_to(SAMPLES).parts), paths[index].read_bytes())])

    with st.container(horizontal=True):
        for heading, samples in _sample_groups().items():
            with st.container(width=CARD_WIDTH * len(samples), gap="xxsmall"):
                text.quiet(heading)
                tiles = list(samples.values())
                gallery(f"samples-{heading}", heading, "cards", tiles, partial(picked, list(samples)))


@cache
def _sample_groups() -> dict[str, dict[Path, Tile]]:
    """A typed sample is left out, since its print is there, and so are a genre's further samples."""
    groups: dict[str, dict[Path, Tile]] = {heading: {} for heading in GROUPS}
    for path in sample_files():
        is_further = path.parent != SAMPLES and path != min(path.parent.glob(f"*{path.suffix}"))
        if not is_further and (document := open_document(path.read_bytes())):
            kind = {".jpg": "Simulated photo", ".pdf": "PDF page"}.get(path.suffix)
            caption = kind or genre_name(path.parent.name)
            tile = Tile(f"Sample: {caption}", data_url(document.thumbnail(1, 360), "JPEG"), caption)
            groups[WHOLE_PAGES if kind else _group_of(path.parent.name)][path] = tile
    return {heading: samples for heading, samples in groups.items() if samples}


def _group_of(genre: str) -> str:
    layout = genres_named(genre)[0].layout
    if layout.silhouette:
        return SILHOUETTES
    if any(bank.holds == "words" for bank in layout.banks):
        return WORDS
    return SHAPES if "polygons" in layout.marks else SHADING if "shaded" in layout.marks else NUMBERS


def _blank_grid(desk: Desk) -> None:
    genre = genre_choice("blank-genre")
    rows, columns = size_choice("blank", genre, 6, 6)
    # Not a callback, which would still hold the old size when Start is pressed straight after typing one.
    if st.button("Start", type="primary", icon=":material/grid_on:"):
        desk.current, desk.errors = desk.add(Source("New puzzle", editing.blank(genre, rows, columns))), []
        st.rerun()
