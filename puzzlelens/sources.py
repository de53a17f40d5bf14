"""Opens a user's file and picks its pages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from solver.errors import InputError
from solver.options import LONGEST_TEXT
from solver.puzzle import Puzzle
from solver.puzzle_file import loads
from vision.files import MAX_BYTES, Document, check_size, open_document

Pages = str | int | Iterable[int] | None
MOST_TEXT_BYTES = 2 * LONGEST_TEXT


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    """As the user gave it."""
    content: Document | Puzzle

    @property
    def document(self) -> Document | None:
        return self.content if isinstance(self.content, Document) else None

    @property
    def page_count(self) -> int:
        return self.document.page_count if self.document else 1


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name in front of any complaint about it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: {(error.strerror or str(error)).lower()}") from error


def open_path(path: str | Path) -> Source:
    with naming(str(path)), Path(path).open("rb") as file:
        # A pipe has no size to ask for, so the read is bounded too.
        if size := Path(path).stat().st_size:
            check_size(size)
        data = file.read(size or MAX_BYTES + 1)
    return open_bytes(data, str(path))


def open_bytes(data: bytes, name: str) -> Source:
    with naming(name):
        if document := open_document(data):
            return Source(name, document)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(
                "not a readable PDF, JPEG, PNG, TIFF, WebP or HEIC, nor a puzzle file saved as UTF-8"
            ) from error
        return Source(name, loads(text))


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
    if pages is None:
        return list(range(1, count + 1))
    numbers: set[int] = set()
    with naming(source.name):
        for first, last in page_ranges(
            str(pages) if isinstance(pages, str | int) else ",".join(map(str, pages))
        ):
            if (farthest := last or first) > count:
                raise InputError(f"there is no page {farthest}; the file has {count} page{'s' * (count > 1)}")
            numbers.update(range(first, (last or count) + 1))
    return sorted(numbers)
