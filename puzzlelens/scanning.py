"""From a page of a file to the puzzles on it."""

from dataclasses import dataclass, replace
from pathlib import Path

from puzzlelens.records import Found
from puzzlelens.sources import Source, naming
from solver.catalogue import genres_named
from solver.puzzle import Puzzle
from solver.validate import validate
from vision.page import Page
from vision.scanner import read_page


@dataclass(frozen=True, eq=False)
class PageScan:
    source: Source
    number: int
    found: tuple[Found, ...]
    advice: tuple[str, ...] = ()
    page: Page | None = None
    """The pixels. Keep `found` and let this go."""


def scan_page(source: Source, number: int, genre: str | None = None, debug: Path | None = None) -> PageScan:
    genres = genres_named(genre)
    with naming(source.name):
        if isinstance(source.content, Puzzle):
            puzzle = replace(source.content, genre=genre.strip().lower()) if genre else source.content
            validate(puzzle)
            return PageScan(source, number, (Found(puzzle, source),))
        page = source.content.page(number)
    folder = debug / f"{Path(source.name).name}-page-{number}" if debug else None
    if folder:
        with naming(str(folder)):
            folder.mkdir(parents=True, exist_ok=True)
    seen = read_page(page, genres, forced=genre is not None, debug=folder)
    found = tuple(Found(board.puzzle, source, number, board, page.units_per_pixel) for board in seen.boards)
    return PageScan(source, number, found, seen.advice, page)
