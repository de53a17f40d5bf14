"""The samples as pictures, by section."""

from functools import cache, partial
from pathlib import Path
from typing import get_args

import streamlit as st

from puzzlelens.actions.scanning import Wanted
from puzzlelens.page import text
from puzzlelens.page.board.backdrop import jpeg
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.location import Location
from puzzlelens.sample_files import SAMPLES, sample_files
from solver.catalogue import all_genres, genres_named
from solver.files.puzzle_file import loads
from solver.genre import Section
from vision.input.files import open_document

WHOLE_PAGES = "Photos and pages"
KINDS = {".jpg": "Simulated photo", ".pdf": "PDF page"}
_FIRST_SECTIONS, _OTHER_SECTIONS = get_args(Section)[:3], get_args(Section)[3:]
SHELVES = {
    "Best known": (WHOLE_PAGES, *_FIRST_SECTIONS),
    **{section: (section,) for section in _OTHER_SECTIONS},
}
THUMBNAIL_SIDE = 300


def sample_shelf(desk: Desk, at: Location) -> None:
    shelf = at.shelf if at.shelf in SHELVES else next(iter(SHELVES))
    text.tabs(
        "Kind of puzzle", {name: Location(shelf=name) for name in SHELVES}, Location(shelf=shelf), "pills"
    )
    with st.container(horizontal=True, key="shelves"):
        for heading in SHELVES[shelf]:
            cards = [
                text.Card(f"Sample: {name}", _picture(desk, path), Location(sample=_name_of(path)), name)
                for path, name in _samples_under(heading).items()
            ]
            text.gallery(heading, cards)


def open_sample(desk: Desk, name: str) -> None:
    """A print does not show its options, so they come from the file that it was printed from."""
    for path in [path for path in sample_files() if _name_of(path) == name]:
        typed = path.with_suffix(".toml")
        puzzle = loads(typed.read_text(encoding="utf-8")) if typed.exists() else None
        if puzzle and genres_named(puzzle.genre)[0].typed_only:
            path, name = typed, _name_of(typed)
        options = puzzle.options if puzzle else {}
        for file in desk.open([(name, path.read_bytes())], Wanted(options=options)).opened:
            Location(file=file.id).go()


def genre_picture(desk: Desk, genre_id: str) -> str:
    path = _print_of(genre_id)
    return _picture(desk, path) if path else ""


def _name_of(path: Path) -> str:
    return "-".join(path.relative_to(SAMPLES).parts)


def _print_of(genre_id: str) -> Path | None:
    return min((SAMPLES / genre_id).glob("*.png"), default=None)


def _samples_under(heading: str) -> dict[Path, str]:
    if heading == WHOLE_PAGES:
        return {path: KINDS[path.suffix] for path in sample_files() if path.suffix in KINDS}
    genres = (genre for genre in all_genres() if genre.section == heading)
    return {path: genre.name for genre in genres if (path := _print_of(genre.id))}


def _picture(desk: Desk, path: Path) -> str:
    return desk.links.picture(_name_of(path), partial(_thumbnail, path))


@cache
def _thumbnail(path: Path) -> bytes:
    document = open_document(path.read_bytes())
    return jpeg(document.thumbnail(1, THUMBNAIL_SIDE)) if document else b""
