"""`puzzlelens hint`."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from puzzlelens.actions.checking import hint_found
from puzzlelens.cli import screen
from puzzlelens.cli.run import Run
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.results import wording
from puzzlelens.results.hint_wording import hint_lines
from puzzlelens.results.records import Found, Hint
from puzzlelens.results.report import hint_json
from solver.catalogue import genre_of
from solver.puzzle.atoms import marks_of
from solver.puzzle.marks import Marks

if TYPE_CHECKING:
    from vision.input.page import Page


def hint_files(run: Run, count: int, time_limit: float, *, where_only: bool, every_step: bool) -> None:
    def work(found: Found, page: Page | None, cancel: threading.Event) -> list[Hint]:
        hints = [hint_found(found, time_limit, page=page, cancel=cancel)]
        known = Found(hints[0].puzzle)
        while len(hints) < count and hints[-1].mark:
            hints.append(hint_found(known, time_limit, progress=_after(hints[-1]), cancel=cancel))
        return list(map(_only_where, hints)) if where_only else hints

    def show(hints: list[Hint]) -> None:
        first, last = hints[0], hints[-1]
        if last.kind in ("mistake", "stuck"):
            run.unfinished()
        if not run.record(first, {"hints": [hint_json(hint) for hint in hints]}):
            return
        marks = first.progress if where_only else _after(last)
        stressed = {cell for hint in hints for cell in hint.where}
        # The rings and tints of several hints could not be told apart.
        rings, tint = ((), ()) if hints[1:] else (first.rings, first.tint)
        screen.show(drawing(first.puzzle, marks, stressed.union(rings), tinted=tint))
        for hint in hints:
            screen.show(hint.message, "bold")
            for line in hint_lines(hint, every_step=every_step):
                screen.show(f"  {line}")
            if hint.outline and not every_step:
                screen.show(f"  --every-step shows all {len(hint.working)} steps.", "dim")
        for line in (
            *wording.genre_lines(first.found),
            *wording.option_lines(first.puzzle),
            *wording.stroke_lines(first.doubtful_strokes),
            *wording.reading_notes(first, first.found),
            "",
        ):
            screen.show(line)

    for _ in run.each_page(work, show, needs_pixels=True):
        pass


def _only_where(hint: Hint) -> Hint:
    return Hint(
        *(hint.found, hint.puzzle, hint.progress, hint.kind, hint.message, hint.where),
        doubts=hint.doubts,
        doubtful_strokes=hint.doubtful_strokes,
        work_doubts=hint.work_doubts,
    )


def _after(hint: Hint) -> Marks:
    if hint.mark and hint.puzzle.silhouette:
        return Marks(polygons=hint.progress.polygons + hint.mark.polygons)
    atoms = genre_of(hint.puzzle.genre).atoms
    return marks_of(atoms(hint.progress) | atoms(hint.mark)) if hint.mark else hint.progress
