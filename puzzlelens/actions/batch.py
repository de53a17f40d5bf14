"""Works through many files on all cores, and hands back the results in reading order."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from puzzlelens.actions.scanning import PageScan, Wanted, scan_page
from puzzlelens.files.sources import Pages, Source, open_argument, page_numbers
from puzzlelens.results.records import Found
from solver.errors import InputError

if TYPE_CHECKING:
    from vision.input.page import Page

T = TypeVar("T")

WORKERS = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)
"""More would hold too many decoded photos at once."""
PAGES_AHEAD = 4 * WORKERS
"""Enough to keep the cores busy behind one slow board."""

BoardWork = Callable[[Found, "Page | None", threading.Event], T]


@dataclass(frozen=True, eq=False)
class PageWork(Generic[T]):
    scan: PageScan
    results: Sequence[Future[T]]
    """One for each board. They may still be running."""
    position: int
    """Of this page among those chosen from its file, from 1."""
    of: int


@dataclass(frozen=True)
class Failure:
    source: str
    page: int | None
    reason: str


def work_through(
    files: Sequence[str | Path],
    work: BoardWork[T],
    *,
    wanted: Wanted,
    pages: Pages = None,
    debug: Path | None = None,
    needs_pixels: bool = False,
) -> Generator[PageWork[T] | Failure, None, None]:
    """Yields a failure in the place of a bad file or page, so that it does not stop the others.

    Threads suffice, since OpenCV, PDFium and CP-SAT all let go of the interpreter's lock.
    Closing the iterator cancels whatever is left.
    """
    cancel = threading.Event()
    pool = ThreadPoolExecutor(WORKERS)

    def read(source: Source, number: int, position: int, of: int) -> PageWork[T] | Failure:
        place = number if source.page_count > 1 else None
        try:
            scan = scan_page(source, number, wanted, debug, cancel)
        except InputError as error:
            return Failure(source.name, place, str(error).removeprefix(f"{source.name}: "))
        except Exception as error:
            if debug:
                raise
            return Failure(source.name, place, f"reading failed with {error!r}; --debug DIR shows where")
        page = scan.page if needs_pixels else None
        results = [pool.submit(work, found, page, cancel) for found in scan.found]
        return PageWork(replace(scan, page=None), results, position, of)

    def started() -> Iterator[Future[PageWork[T] | Failure]]:
        for file in files:
            try:
                source = open_argument(file)
                numbers = page_numbers(source, pages)
            except InputError as error:
                failed: Future[PageWork[T] | Failure] = Future()
                failed.set_result(Failure(str(file), None, str(error).removeprefix(f"{file}: ")))
                yield failed
                continue
            for position, number in enumerate(numbers, 1):
                yield pool.submit(read, source, number, position, len(numbers))

    ahead: deque[Future[PageWork[T] | Failure]] = deque()
    try:
        for future in started():
            ahead.append(future)
            if len(ahead) >= (WORKERS + 1 if needs_pixels else PAGES_AHEAD):
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        cancel.set()
        pool.shutdown(wait=False, cancel_futures=True)
