"""Opens a user's file and picks its pages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from solver.errors import InputError
from solver.files.formats import is_link, puzzles_in
from solver.puzzle.options import LONGEST_TEXT
from solver.puzzle.puzzle import Puzzle

if TYPE_CHECKING:
    from vision.input.files import Document

Pages = str | int | Iterable[int] | None
MAX_BYTES = 100_000_000
MAX_PAGES = 200
"""Of those asked for. The book may be longer."""
MOST_TEXT_BYTES = 2 * LONGEST_TEXT
_HEADER_BYTES = 4096


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    """As the user gave it."""
    content: Document | tuple[Puzzle, ...]

    @property
    def document(self) -> Document | None:
        return None if isinstance(self.content, tuple) else self.content

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        """Those that are typed. Each counts as a page."""
        return self.content if isinstance(self.content, tuple) else ()

    @property
    def page_count(self) -> int:
        return self.document.page_count if self.document else len(self.puzzles)

    @property
    def unit(self) -> str:
        """What its pages are called."""
        return "page" if self.document else "puzzle"

    @property
    def is_link(self) -> bool:
        return is_link(self.name)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name in front of any complaint about it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: {(error.strerror or str(error)).lower()}") from error


def open_argument(file: str | PathLike[str]) -> Source:
    """A file, or a link with a puzzle in it. A link is decoded and never fetched."""
    if isinstance(file, str) and is_link(file):
        with naming(file):
            return Source(file, puzzles_in(file))
    return open_path(file)


def open_path(path: str | PathLike[str]) -> Source:
    with naming(fspath(path)), Path(path).open("rb") as file:
        # A pipe has no size to ask for, so the read is bounded too.
        if size := Path(path).stat().st_size:
            _check_size(size)
        data = file.read(size or MAX_BYTES + 1)
    return open_bytes(data, fspath(path))


def open_bytes(data: bytes, name: str, *, unfinished: bool = False) -> Source:
    """An editor opens `unfinished` puzzle files too."""
    with naming(name):
        _check_size(len(data))
        # Every format of picture has a zero byte in its header. Text is spared the loading of their decoders.
        if b"\0" in data[:_HEADER_BYTES] or b"%PDF-" in data[:_HEADER_BYTES]:
            from vision.input.files import open_document

            if document := open_document(data):
                return Source(name, document)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(
                "not a readable PDF, JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF or BMP, "
                "nor a puzzle file saved as UTF-8"
            ) from error
        return Source(name, puzzles_in(text, unfinished=unfinished))


def _check_size(byte_count: int) -> None:
    if byte_count == 0:
        raise InputError("the file is empty")
    if byte_count > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def text_in(data: bytes) -> str:
    """Of a file that holds the value of an option."""
    if len(data) > MOST_TEXT_BYTES:
        raise InputError(f"the file is too long; the limit is {LONGEST_TEXT:,} characters")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("not a text file saved as UTF-8") from error


def page_ranges(text: str) -> list[tuple[int, int | None]]:
    """The first and last page of each part of `2,5-7,9-`."""
    ranges = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:([-\N{EN DASH}])\s*(\d{1,9})?\s*)?", part)
        if not match:
            raise InputError(f"cannot read the pages {text!r}; write them like 3, 10-16 or 1,4-6")
        first = int(match[1])
        last = int(match[3]) if match[3] else None if match[2] else first
        if first < 1 or (last is not None and last < first):
            raise InputError(f"cannot use the pages {text!r}; they count from 1 and a range runs upward")
        ranges.append((first, last))
    return ranges


def page_numbers(source: Source, pages: Pages) -> list[int]:
    count = source.page_count
    asked = (
        "1-" if pages is None else str(pages) if isinstance(pages, str | int) else ",".join(map(str, pages))
    )
    numbers: set[int] = set()
    with naming(source.name):
        for first, last in page_ranges(asked):
            if (farthest := last or first) > count:
                unit = source.unit
                raise InputError(
                    f"there is no {unit} {farthest}; the file has {count} {unit}{'s' * (count > 1)}"
                )
            numbers.update(range(first, (last or count) + 1))
        if source.document and len(numbers) > MAX_PAGES:
            raise InputError(
                f"{len(numbers)} pages is over the limit of {MAX_PAGES} at a time; "
                f"choose some pages, such as 1-{MAX_PAGES}"
            )
    return sorted(numbers)
