"""One run of a command over some files: its progress, its complaints, its JSON and its exit status."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Generic, Self, TypeVar

import typer

from puzzlelens.actions.batch import BoardWork, PageWork, work_through
from puzzlelens.actions.scanning import PageScan, Wanted
from puzzlelens.cli import screen
from puzzlelens.files.outputs import Writer
from puzzlelens.files.sources import Source, page_ranges
from puzzlelens.results import wording
from puzzlelens.results.records import Found, Record, found_of
from puzzlelens.results.report import Json, as_json, skipped_json
from solver.errors import InputError, PuzzleLensError

if TYPE_CHECKING:
    from vision.input.page import Page

T = TypeVar("T")

UNFINISHED, UNREADABLE = 1, 2


@dataclass(frozen=True)
class Skipped:
    found: Found
    reason: str
    is_failure: bool = True


@dataclass(frozen=True)
class PageDone(Generic[T]):
    scan: PageScan
    results: list[T]
    is_last: bool
    """Of its file."""


class Run:
    def __init__(
        self,
        files: Sequence[str],
        wanted: Wanted,
        pages: str | None,
        *,
        as_json: bool = False,
        debug: Path | None = None,
        other_inputs: Sequence[str] = (),
    ) -> None:
        # A bad option is one complaint, not one for each file.
        if pages is not None:
            page_ranges(pages)
        self.files, self.wanted, self.pages, self.as_json, self.debug = files, wanted, pages, as_json, debug
        self.writer = Writer([*files, *other_inputs])
        self.on_failure: Callable[[str, int | None, str], None] = lambda source, page, reason: None
        """Hears of each file, page or board that gave no result."""
        self._status = 0
        self._puzzles: list[Json] = []
        self._skipped: list[Json] = []
        self._errors: list[Json] = []
        self._genres: list[str] = []
        self._told_of_tesseract = False
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._cleanup.enter_context(screen.tidy())
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._cleanup.close()
        if error is None:
            try:
                self.wanted.refuse_unused(self._genres)
            except InputError as unused:
                self.fail("--option", None, str(unused), UNREADABLE)
            if self.as_json:
                screen.show_json({"puzzles": self._puzzles, "skipped": self._skipped, "errors": self._errors})
            raise typer.Exit(self._status)

    def each_page(
        self,
        work: BoardWork[T | Skipped],
        show: Callable[[T], None],
        *,
        waiting: Callable[[Found], None] = lambda found: None,
        needs_pixels: bool = False,
    ) -> Iterator[PageDone[T]]:
        """Shows each result as it arrives. `waiting` is called now and then while a board is worked on."""

        def guarded(found: Found, page: Page | None, cancel: threading.Event) -> T | Skipped:
            try:
                return work(found, page, cancel)
            except PuzzleLensError as error:
                return Skipped(found, str(error))

        batch = work_through(
            self.files,
            guarded,
            wanted=self.wanted,
            pages=self.pages,
            debug=self.debug,
            needs_pixels=needs_pixels,
        )
        self._cleanup.enter_context(closing(batch))
        screen.busy(f"Reading {self.files[0]}")
        accounted_for: Source | None = None
        for item in batch:
            if not isinstance(item, PageWork):
                self.fail(item.source, item.page, item.reason, UNREADABLE)
                continue
            scan = item.scan
            self._report_progress(item)
            self._genres += [found.puzzle.genre for found in scan.found if not found.turned_down]
            results = []
            for found, future in zip(scan.found, item.results, strict=True):
                result = _awaited(future, found, waiting)
                if isinstance(result, Skipped):
                    self._skip(result)
                else:
                    show(result)
                    results.append(result)
                if not isinstance(result, Skipped) or result.is_failure:
                    accounted_for = scan.source
            for found in scan.left_out:
                self._skip(Skipped(found, str(found.problem), is_failure=False))
            is_last = item.position == item.of
            if is_last and accounted_for is not scan.source:
                advice = scan.advice if item.of == 1 else ()
                self.fail(scan.source.name, None, "; ".join(["no puzzle found", *advice]))
            else:
                for line in scan.advice:
                    screen.tell(f"{_place(scan.source.name, scan.number if item.of > 1 else None)}: {line}")
            yield PageDone(scan, results, is_last)
            screen.busy(
                f"{scan.source.name}: {item.position} of {wording.counted(item.of, scan.source.unit)} done"
            )

    def record(self, record: Record, more: Json | None = None, *, heading_prefix: str = "") -> bool:
        """Adds a result to the JSON, or prints its heading. True if the caller should print the rest."""
        if self.as_json:
            self._puzzles.append({**as_json(record), **(more or {})})
            return False
        names = (*wording.names_of(record.puzzle), wording.place_of(found_of(record)))
        screen.show(heading_prefix + " · ".join(filter(None, names)), "bold")
        return True

    def unfinished(self) -> None:
        self._status = max(self._status, UNFINISHED)

    def fail(self, source: str, page: int | None, reason: str, status: int = UNFINISHED) -> None:
        screen.complain(f"{_place(source, page)}: {reason}")
        self._errors.append({"source": source, "page": page, "reason": reason})
        self._status = max(self._status, status)
        self.on_failure(source, page, reason)

    def warn_of_letters(self, records: Iterable[Record]) -> None:
        """Those that a clean print of these cannot show."""
        from vision.draw.fonts import undrawable

        for record in records:
            puzzle = record.puzzle
            texts = (puzzle.title or "", *puzzle.printed.values(), *chain(*puzzle.banks.values()))
            if lacking := undrawable("".join(texts)):
                place = wording.place_of(found_of(record))
                screen.tell(f"{place}: these letters cannot be printed correctly: {lacking}", "yellow")

    def save(self, write: Callable[[], Path]) -> None:
        """A file that cannot be written costs neither the other files nor the printed results."""
        try:
            screen.tell(f"Saved {write()}", "dim")
        except InputError as error:
            screen.complain(str(error))
            self._status = UNREADABLE

    def _skip(self, skipped: Skipped) -> None:
        found = skipped.found
        self._skipped.append(skipped_json(found, skipped.reason))
        name = (
            f'"{found.puzzle.title}"'
            if found.puzzle.title
            else "a figure"
            if found.puzzle.silhouette
            else "a board"
        )
        line = f"{wording.place_of(found)}: skipped {name}: {skipped.reason}"
        screen.tell(line, "red" if skipped.is_failure else "dim")
        if skipped.is_failure:
            self.unfinished()
            self.on_failure(found.source or "", found.page, skipped.reason)

    def _report_progress(self, item: PageWork[T]) -> None:
        scan = item.scan
        if not scan.source.document:
            return
        from vision.text.tesseract import missing_note

        if not self._told_of_tesseract and scan.found and (note := missing_note()):
            screen.tell(note, "yellow")
            self._told_of_tesseract = True
        if item.of > 1 and not screen.is_interactive():
            boards = wording.counted(len(scan.found), "board")
            screen.tell(f"{scan.source.name}: page {scan.number} ({item.position} of {item.of}), {boards}")


def _awaited(future: Future[T], found: Found, waiting: Callable[[Found], None]) -> T:
    while True:
        try:
            return future.result(timeout=0.25)
        except TimeoutError:
            screen.busy(f"Working on {found.puzzle.title or wording.place_of(found)}")
            waiting(found)


def _place(source: str, page: int | None) -> str:
    return f"{source}, page {page}" if page else source
