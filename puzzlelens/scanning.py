"""From a page of a file to the puzzles on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from puzzlelens.records import Found
from puzzlelens.sources import Source, naming
from solver.catalogue import genres_named
from solver.puzzle import Puzzle
from solver.validate import validate
from vision.matching import self_contained, with_sheets_found
from vision.page import Page
from vision.reading import PageReading
from vision.scanner import in_reading_order, read_page


@dataclass(frozen=True, eq=False)
class PageScan:
    source: Source
    number: int
    found: tuple[Found, ...]
    advice: tuple[str, ...] = ()
    page: Page | None = None
    """The pixels. Keep `found` and let this go."""


def scan_page(
    source: Source,
    number: int,
    genre: str | None = None,
    debug: Path | None = None,
    blanks: Sequence[Puzzle] = (),
) -> PageScan:
    """Copies of `blanks` are found even where ink hides them from the reader."""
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
    if blanks and (boards := with_sheets_found(page, seen.boards, self_contained(blanks))):
        seen = PageReading(in_reading_order(boards), seen.advice if seen.boards else ())
    found = tuple(Found(board.puzzle, source, number, board, page.units_per_pixel) for board in seen.boards)
    return PageScan(source, number, found, seen.advice, page)
