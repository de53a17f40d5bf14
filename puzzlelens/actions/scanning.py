"""From a page of a file to the puzzles on it."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.files.sources import Source, naming
from puzzlelens.results.records import Found
from solver.catalogue import genres_named
from solver.clues.grids import Figure
from solver.clues.validate import options_of, validate
from solver.engine.budget import Budget
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.piece_sets import pieces_in, step_in

if TYPE_CHECKING:
    from vision.input.page import Page


@dataclass(frozen=True, eq=False)
class PageScan:
    source: Source
    number: int
    found: tuple[Found, ...]
    advice: tuple[str, ...] = ()
    page: Page | None = None
    """The pixels. Keep `found` and let this go."""
    left_out: tuple[Found, ...] = ()
    """Grids beside the puzzles that are cut off, or of no genre that could be told."""


@dataclass(frozen=True)
class Wanted:
    """What the user says of the puzzles, in the place of what is printed."""

    genre: str | None = None
    pieces: tuple[str, ...] = ()
    step: float | None = None
    blanks: tuple[Puzzle, ...] = ()
    """Copies of these are found even where ink hides them from the reader."""
    options: Mapping[str, object] = field(default_factory=dict)
    """As typed. Each goes to the puzzles whose genre has it."""
    time_limit: float = TIME_LIMIT
    """For each board whose genre must be inferred by solving."""

    @classmethod
    def of(
        cls,
        genre: str | None,
        pieces: str | Iterable[str] | None = None,
        step: float | str | None = None,
        options: Mapping[str, object] | None = None,
    ) -> Wanted:
        """Raises InputError for a bad option, before any file is read."""
        if genre is None and pieces is None and step is None and not options:
            return cls()
        genres = genres_named(genre)
        if (pieces is not None or step is not None) and not all(each.layout.has(Figure) for each in genres):
            raise InputError("pieces and a step go with the genre tangram or hullgrams")
        for key, value in (options or {}).items():
            owners = [each for each in genres if any(option.key == key for option in each.options)]
            if not owners and genre is None:
                raise InputError(f"no genre has an option {key!r}; `puzzlelens genres` lists them")
            options_of((owners or genres)[0], {key: value})
        named, listed = genre.strip().lower() if genre else None, () if pieces is None else pieces_in(pieces)
        return cls(named, listed, None if step is None else step_in(step), options=dict(options or {}))

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        step = puzzle.step if self.step is None else self.step
        return self.with_options(
            replace(puzzle, genre=self.genre or puzzle.genre, pieces=self.pieces or puzzle.pieces, step=step)
        )

    def with_options(self, puzzle: Puzzle) -> Puzzle:
        genre = genres_named(puzzle.genre)[0]
        own = {option.key: self.options[option.key] for option in genre.options if option.key in self.options}
        return replace(puzzle, options={**puzzle.options, **options_of(genre, own)}) if own else puzzle

    def refuse_unused(self, genre_ids: Iterable[str]) -> None:
        """An option that none of the puzzles took must not pass for one that was heeded."""
        genres = {genre.name: genre for name in genre_ids for genre in genres_named(name)[:1]}
        known = dict.fromkeys(option.key for genre in genres.values() for option in genre.options)
        if genres and (unused := [key for key in self.options if key not in known]):
            offered = f"it may be {' or '.join(known)}" if known else "there are none"
            raise InputError(f"{unused[0]!r} is not an option of {' or '.join(genres)}; {offered}")


def scan_page(
    source: Source,
    number: int,
    wanted: Wanted | None = None,
    debug: Path | None = None,
    cancel: threading.Event | None = None,
) -> PageScan:
    wanted = wanted or Wanted()
    with naming(source.name):
        if source.document is None:
            puzzle = wanted.applied_to(source.puzzles[number - 1])
            validate(puzzle)
            return PageScan(source, number, (Found(puzzle, source, number),))
        page = source.document.page(number)
    return _read(source, page, wanted, debug, cancel)


def _read(
    source: Source, page: Page, wanted: Wanted, debug: Path | None, cancel: threading.Event | None
) -> PageScan:
    from vision.arrange import in_reading_order
    from vision.pipeline import read_page

    number = page.number
    folder = debug / f"{Path(source.name).name}-page-{number}" if debug else None
    if folder:
        with naming(str(folder)):
            folder.mkdir(parents=True, exist_ok=True)
    seen = read_page(
        page,
        genres_named(wanted.genre),
        forced=wanted.genre is not None,
        debug=folder,
        new_budget=partial(Budget.of, wanted.time_limit, cancel),
    )
    boards = seen.boards
    if wanted.blanks:
        from vision.answers.matching import self_contained, with_sheets_found

        sheets = with_sheets_found(page, boards, self_contained(wanted.blanks))
        boards = in_reading_order(sheets) if sheets else boards
    if wanted.pieces or wanted.step is not None:
        from vision.find.silhouettes.reader import with_pieces

        with naming(source.name):
            boards = tuple(with_pieces(board, wanted.applied_to(board.puzzle)) for board in boards)
    if wanted.options:
        boards = tuple(replace(board, puzzle=wanted.with_options(board.puzzle)) for board in boards)
    found, left_out = (
        tuple(Found(board.puzzle, source, number, board, page.units_per_pixel) for board in group)
        for group in (boards, seen.left_out)
    )
    return PageScan(source, number, found, seen.advice if seen.boards or not boards else (), page, left_out)
