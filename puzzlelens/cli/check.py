"""`puzzlelens check`."""

from __future__ import annotations

import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.actions.batch import Failure, work_through
from puzzlelens.actions.checking import blank_puzzle, check_found
from puzzlelens.actions.scanning import Wanted
from puzzlelens.cli import screen
from puzzlelens.cli.run import Run
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.results import wording
from puzzlelens.results.grading import Unjudged, grades_csv
from puzzlelens.results.records import Checked, Found
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle

if TYPE_CHECKING:
    from vision.input.page import Page

COLOURS = {"correct": "green", "incomplete": "yellow", "wrong": "red"}


def check_files(run: Run, blank: str | None, csv: Path | None, out: Path | None, time_limit: float) -> None:
    if csv:
        run.writer.refuse_loss(csv, None)
    blanks = _blanks(blank, run.wanted, time_limit) if blank else None
    run.wanted = replace(run.wanted, blanks=tuple(blanks or ()))
    sheets: list[Checked | Unjudged] = []
    run.on_failure = lambda source, page, reason: sheets.append(Unjudged(source, page, reason))

    def work(found: Found, page: Page | None, cancel: threading.Event) -> Checked:
        return check_found(found, time_limit, page=page, blanks=blanks, cancel=cancel)

    def show(checked: Checked) -> None:
        sheets.append(checked)
        if checked.verdict != "correct":
            run.unfinished()
        if run.record(checked):
            screen.show(drawing(checked.puzzle, checked.answer, checked.at_fault))
            screen.show(f"{wording.verdict_line(checked)}.", COLOURS[checked.verdict])
            notes = [*wording.genre_lines(checked.found), *wording.check_notes(checked)]
            for line in (*dict.fromkeys(notes), *wording.reading_notes(checked, checked.found), ""):
                screen.show(line)

    drawn = None
    if out:
        from puzzlelens.cli.drawn_pages import DrawnPages

        drawn = DrawnPages(run, out, "checked")
    for page in run.each_page(work, show, needs_pixels=True):
        if drawn:
            drawn.add(page.scan, page.results, is_last=page.is_last)
    if csv:
        run.save(lambda: run.writer.write(csv, grades_csv(sheets), None))


def _blanks(file: str, wanted: Wanted, time_limit: float) -> list[Puzzle]:
    def work(found: Found, page: Page | None, cancel: threading.Event) -> Puzzle | None:
        return None if found.is_inked_over or found.problem else blank_puzzle(found, time_limit, cancel)

    screen.busy(f"Reading {file}")
    blanks = []
    with closing(work_through([file], work, wanted=wanted)) as pages:
        for page in pages:
            if isinstance(page, Failure):
                raise InputError(f"{file}: {page.reason}")
            blanks += [puzzle for future in page.results if (puzzle := future.result())]
    if not blanks:
        raise InputError(f"{file}: no blank puzzle found")
    return blanks
