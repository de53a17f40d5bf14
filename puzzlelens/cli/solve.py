"""`puzzlelens solve`."""

from __future__ import annotations

import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.actions.solving import solve_found
from puzzlelens.cli import screen
from puzzlelens.cli.run import Run, Skipped
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.results import wording
from puzzlelens.results.places import cell_names
from puzzlelens.results.records import Found, Solved
from solver.puzzle.marks import Marks

if TYPE_CHECKING:
    from vision.input.page import Page

DRAWN_ON = "it is already drawn on; `puzzlelens check` judges answers"


def solve_files(run: Run, out: Path | None, time_limit: float) -> None:
    first_solutions: dict[Found, Marks] = {}

    def work(found: Found, page: Page | None, cancel: threading.Event) -> Solved | Skipped:
        if found.is_inked_over:
            return Skipped(found, DRAWN_ON, is_failure=False)
        try:
            return solve_found(found, time_limit, partial(first_solutions.__setitem__, found), cancel)
        finally:
            first_solutions.pop(found, None)

    def show_first(found: Found) -> None:
        if marks := first_solutions.get(found):
            screen.busy("Found a solution. Looking for another...", drawing(found.puzzle, marks))

    drawn = None
    if out:
        from puzzlelens.cli.drawn_pages import DrawnPages

        drawn = DrawnPages(run, out, "solved")
    for page in run.each_page(work, partial(_show, run, bool(out)), waiting=show_first):
        if drawn:
            drawn.add(page.scan, page.results, is_last=page.is_last)


def _show(run: Run, is_drawn: bool, solved: Solved) -> None:
    if solved.solution is None:
        run.unfinished()
    if not run.record(solved):
        return
    differing = solved.differing
    if not solved.puzzle.panels:
        screen.show(
            drawing(solved.puzzle, solved.solution, differing.union(solved.conflict, solved.mistakes))
        )
    is_sure = wording.is_settled(solved) and not wording.unconfirmed_lines(solved)
    screen.show(f"{wording.status_line(solved)}.", "green" if is_sure else "yellow")
    if solved.second is not None:
        screen.show(f"Here is another. They differ at {cell_names(differing, solved.puzzle)}.")
        screen.show(drawing(solved.puzzle, solved.second, differing))
    for line in (*wording.solution_notes(solved), *wording.reading_notes(solved, solved.found)):
        screen.show(line)
    if solved.puzzle.panels and solved.solution and not is_drawn:
        screen.show("Add --out FOLDER to see it drawn on the page.", "dim")
    screen.show()
