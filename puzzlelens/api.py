"""The Python API. Every function raises InputError, with a message fit to show, for input it cannot use."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.actions.checking import blank_puzzle, check_found, hint_found
from puzzlelens.actions.generating import generate_one, random_seed
from puzzlelens.actions.scanning import Wanted, scan_page
from puzzlelens.actions.solving import solve_found
from puzzlelens.defaults import TIME_LIMIT, Sparseness
from puzzlelens.files.outputs import Writer
from puzzlelens.files.saving import save_prints
from puzzlelens.files.sources import Pages, open_argument, open_bytes, page_numbers
from puzzlelens.results.records import Checked, Found, Hint, Record, Solved, found_of
from solver.errors import InputError, PuzzleLensError
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL import Image

__all__ = ["Checked", "Found", "Hint", "InputError", "Marks", "Puzzle", "PuzzleLensError", "Solved"]
__all__ += ["check", "generate", "hint", "load", "overlay", "save", "scan", "solve"]

StrPath = str | PathLike[str]


def scan(
    file: StrPath | bytes,
    *,
    genre: str | None = None,
    pages: Pages = None,
    blanks: Iterable[Puzzle | Found] = (),
    pieces: str | Iterable[str] | None = None,
    step: float | str | None = None,
    options: Mapping[str, object] | None = None,
    time_limit: float = TIME_LIMIT,
) -> list[Found]:
    """Every puzzle in an image, a PDF or a puzzle file, in reading order. Pages count from 1.

    Copies of `blanks` are found by their outlines, however heavily they are drawn on. Each of `options`
    goes to the puzzles whose genre has it. `time_limit` is for each board whose genre is inferred by solving.
    """
    source = open_bytes(file, "bytes") if isinstance(file, bytes) else open_argument(file)
    known = tuple(blank_puzzle(found_of(blank), time_limit) for blank in blanks)
    wanted = replace(Wanted.of(genre, pieces, step, options), blanks=known, time_limit=time_limit)
    scans = (scan_page(source, number, wanted) for number in page_numbers(source, pages))
    puzzles = [found for page in scans for found in page.found]
    wanted.refuse_unused(found.puzzle.genre for found in puzzles if not found.turned_down)
    return puzzles


def load(file: StrPath) -> Puzzle:
    """The one puzzle in a puzzle file or a link."""
    source = open_argument(file)
    if source.document:
        raise InputError(f"{file}: this is a {source.document.format} file and not a puzzle file; use scan()")
    if source.page_count > 1:
        raise InputError(f"{file}: this file holds {source.page_count} puzzles; use scan()")
    return source.puzzles[0]


def solve(
    puzzle: Puzzle | Found,
    *,
    time_limit: float = TIME_LIMIT,
    on_first: Callable[[Marks], None] | None = None,
    cancel: threading.Event | None = None,
) -> Solved:
    """`on_first` gets a provisional solution while uniqueness is being proved. `cancel` acts as a timeout."""
    return solve_found(found_of(puzzle), time_limit, on_first, cancel)


def overlay(*results: Found | Solved | Checked | Hint) -> Image.Image:
    """Results from one page drawn on that page at full size. A typed puzzle is drawn on a clean board."""
    if not results:
        raise InputError("there is nothing to draw")
    from puzzlelens.results import pictures

    return pictures.overlay(results)


def check(
    puzzle: Puzzle | Found,
    answer: Marks | None = None,
    *,
    blanks: Iterable[Puzzle | Found] | None = None,
    time_limit: float = TIME_LIMIT,
) -> Checked:
    """Judges `answer`, or else the one in the file or on the sheet. `blanks` supply clues that ink hides."""
    known = None if blanks is None else [blank_puzzle(found_of(blank), time_limit) for blank in blanks]
    return check_found(found_of(puzzle), time_limit, answer=answer, blanks=known)


def hint(puzzle: Puzzle | Found, progress: Marks | None = None, *, time_limit: float = TIME_LIMIT) -> Hint:
    """One forced mark, going on from `progress`, or else from the work in the file or on the sheet."""
    return hint_found(found_of(puzzle), time_limit, progress=progress)


def generate(
    genre: str,
    *,
    size: tuple[int, int] = (8, 8),
    seed: int | None = None,
    ragged: bool = False,
    voids: int = 0,
    sparseness: Sparseness = "sparse",
    pieces: str | Iterable[str] | None = None,
    step: float | str | None = None,
    sliding: bool = False,
) -> Puzzle:
    """A new puzzle; one on a grid has exactly one solution. `size` is rows and columns.

    `sliding` makes a harder HullGram, in which pieces meet part way along their edges.
    """
    seed = random_seed() if seed is None else seed
    return generate_one(
        Wanted.of(genre, pieces, step),
        seed,
        size=size,
        ragged=ragged,
        voids=voids,
        sparseness=sparseness,
        sliding=sliding,
    ).puzzle


def save(puzzles: Puzzle | Record | Iterable[Puzzle | Record], file: StrPath) -> list[Path]:
    """Writes clean copies as .toml, .png or .pdf, with an answer key for those that are `Solved`."""
    items = puzzles if isinstance(puzzles, Iterable) else [puzzles]
    records = [Found(item) if isinstance(item, Puzzle) else item for item in items]
    if not records:
        raise InputError("there is nothing to save")
    for found in map(found_of, records):
        if found.turned_down:
            raise InputError(str(found.problem))
    writer = Writer(source for record in records if (source := found_of(record).source))
    return list(save_prints(records, Path(file), writer, key=True))
