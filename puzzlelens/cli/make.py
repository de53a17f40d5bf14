"""`puzzlelens generate` and `puzzlelens print`."""

from __future__ import annotations

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.actions.batch import WORKERS
from puzzlelens.actions.generating import generate_one, random_seed
from puzzlelens.actions.scanning import Wanted
from puzzlelens.actions.solving import solve_found
from puzzlelens.cli import screen
from puzzlelens.cli.run import Run, Skipped
from puzzlelens.defaults import Sparseness
from puzzlelens.files.outputs import Writer, kind_named
from puzzlelens.files.saving import checked_suffix, puzzle_text, save_prints
from puzzlelens.results import wording
from puzzlelens.results.records import Found, Solved, found_of
from solver.errors import InputError

if TYPE_CHECKING:
    from vision.input.page import Page


def generate_puzzles(
    wanted: Wanted,
    size: str,
    seed: int | None,
    count: int,
    out: Path | None,
    *,
    key: bool,
    ragged: bool,
    voids: int,
    sparseness: Sparseness,
    sliding: bool,
) -> None:
    writer = Writer()
    if out:
        checked_suffix(out)
        writer.refuse_loss(out, kind_named(out))
    shape = _parsed_size(size)
    first = random_seed() if seed is None else seed
    cancel = threading.Event()

    def make(seed: int) -> Solved:
        return generate_one(
            wanted,
            seed,
            size=shape,
            ragged=ragged,
            voids=voids,
            sparseness=sparseness,
            sliding=sliding,
            cancel=cancel,
        )

    made: list[Solved] = []
    pool = ThreadPoolExecutor(WORKERS)
    try:
        with screen.tidy():
            screen.busy(f"Making puzzle 1 of {count}")
            for solved in pool.map(make, range(first, first + count)):
                made.append(solved)
                if not out:
                    for line in (*puzzle_text(solved.puzzle).splitlines(), ""):
                        screen.show(line)
                screen.busy(f"Making puzzle {min(len(made) + 1, count)} of {count}")
    finally:
        cancel.set()
        pool.shutdown(wait=False, cancel_futures=True)
    if out:
        for path in save_prints(made, out, writer, key=key):
            screen.tell(f"Saved {path}", "dim")


def _parsed_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*(?:[x\N{MULTIPLICATION SIGN}]\s*(\d{1,4})\s*)?", text.lower())
    if not match:
        raise InputError(f"cannot read the size {text!r}; write it as rows by columns, like 8x8")
    return int(match[1]), int(match[2] or match[1])


def print_files(run: Run, out: Path, time_limit: float, *, key: bool) -> None:
    checked_suffix(out)
    run.writer.refuse_loss(out, kind_named(out))

    def work(found: Found, page: Page | None, cancel: threading.Event) -> Found | Solved | Skipped:
        if found.is_inked_over:
            return Skipped(found, "it is already drawn on, and the ink may hide clues", is_failure=False)
        if found.problem:
            return Skipped(found, found.problem)
        # Solving settles an unnamed variant and repairs misread clues, before a print makes them permanent.
        must_solve = key or found.doubts or found.suspected or len(found.candidates) > 1
        return solve_found(found, time_limit, cancel=cancel) if must_solve else found

    def warn(record: Found | Solved) -> None:
        found = found_of(record)
        lines = [wording.doubt_line(doubt, found.puzzle) for doubt in record.doubts]
        if isinstance(record, Solved):
            lines += [*wording.unconfirmed_lines(record), *wording.solution_notes(record)]
            if not wording.is_settled(record):
                lines.insert(0, f"{wording.status_line(record)}.")
            if key and record.solution is None:
                run.unfinished()
        for line in lines:
            screen.tell(f"{wording.place_of(found)}: {line}", "yellow")

    records = [record for page in run.each_page(work, warn) for record in page.results]
    if out.suffix.lower() != ".toml":
        run.warn_of_letters(records)
    for path in save_prints(records, out, run.writer, key=key) if records else ():
        screen.tell(f"Saved {path}", "dim")
