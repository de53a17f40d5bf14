"""The samples as pictures, by section. A picture is made only when its section is first opened."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import get_args

import streamlit as st

from puzzlelens.actions.scanning import Wanted
from puzzlelens.page import text
from puzzlelens.page.backdrop import data_url
from puzzlelens.page.desk import Desk
from puzzlelens.page.tappable import NO_PICTURE, Tile, gallery
from puzzlelens.sample_files import SAMPLES, sample_files
from solver.catalogue import all_genres
from solver.files.puzzle_file import loads
from solver.genre import Section
from vision.input.files import open_document

WHOLE_PAGES = "Photos and pages"
KINDS = {".jpg": "Simulated photo", ".pdf": "PDF page"}
_FIRST_SECTIONS, _OTHER_SECTIONS = get_args(Section)[:2], get_args(Section)[2:]
SHELVES = {
    " & ".join(_FIRST_SECTIONS): (WHOLE_PAGES, *_FIRST_SECTIONS),
    **{section: (section,) for section in _OTHER_SECTIONS},
}
CARD_WIDTH = 120
THUMBNAIL_SIDE = 300


def sample_shelf(desk: Desk) -> None:
    first = next(iter(SHELVES))
    shelf = st.pills(
        "Kind of puzzle",
        list(SHELVES),
        default=first,
        required=True,
        key="shelf",
        label_visibility="collapsed",
    )
    headings = SHELVES[shelf or first]
    with st.container(horizontal=True):
        for heading in headings:
            if samples := _samples_under(heading):
                with st.container(width=CARD_WIDTH * len(samples), gap="xxsmall"):
                    if len(headings) > 1:
                        text.quiet(heading)
                    tiles = [
                        Tile(f"Sample: {name}", _thumbnail(path), name) for path, name in samples.items()
                    ]
                    gallery(
                        f"samples-{heading}", heading, "cards", tiles, partial(_open, desk, list(samples))
                    )


def genre_picture(genre_id: str) -> str:
    path = _print_of(genre_id)
    return _thumbnail(path) if path else NO_PICTURE


def _print_of(genre_id: str) -> Path | None:
    return min((SAMPLES / genre_id).glob("*.png"), default=None)


def _samples_under(heading: str) -> dict[Path, str]:
    if heading == WHOLE_PAGES:
        return {path: KINDS[path.suffix] for path in sample_files() if path.suffix in KINDS}
    genres = (genre for genre in all_genres() if genre.section == heading)
    return {path: genre.name for genre in genres if (path := _print_of(genre.id))}


@cache
def _thumbnail(path: Path) -> str:
    document = open_document(path.read_bytes())
    return data_url(document.thumbnail(1, THUMBNAIL_SIDE), "JPEG") if document else NO_PICTURE


def _open(desk: Desk, paths: Sequence[Path], index: int) -> None:
    """A print does not show its options, so they come from the file that it was printed from."""
    path = paths[index]
    typed = path.with_suffix(".toml")
    options = loads(typed.read_text(encoding="utf-8")).options if typed.exists() else {}
    desk.open([("-".join(path.relative_to(SAMPLES).parts), path.read_bytes())], Wanted(options=options))
