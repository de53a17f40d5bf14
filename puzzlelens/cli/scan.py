"""`puzzlelens scan`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from puzzlelens.cli import screen
from puzzlelens.cli.run import Run, Skipped
from puzzlelens.files.outputs import stem_of
from puzzlelens.files.saving import puzzle_text
from puzzlelens.results import wording
from puzzlelens.results.records import Found
from solver.catalogue import genre_of, genres_named


def scan_files(run: Run, out: Path | None) -> None:
    def work(found: Found, *_: object) -> Found | Skipped:
        if out or not run.as_json:
            genres_named(found.puzzle.genre)[0].refuse_if_pictures("typed form")
        return Skipped(found, found.problem) if found.problem else found

    for page in run.each_page(work, partial(_show, run)):
        for index, found in enumerate(page.results if out else (), 1):
            name = stem_of(found.origin, found.page) + (f"-{index}" if len(page.results) > 1 else "")
            path, data = (out or Path()) / f"{name}.toml", _as_typed(found).encode()
            run.save(partial(run.writer.write_near, path, data, page.scan.source))


def _as_typed(found: Found) -> str:
    """A variant that the print does not name stays open in the file, and doubts stay with it as comments."""
    families = {genre_of(candidate).family for candidate in found.candidates}
    is_open = len(found.candidates) > 1 and len(families) == 1
    puzzle = replace(found.puzzle, genre=min(families)) if is_open else found.puzzle
    remarks = wording.genre_lines(found)
    if len(families) > 1:
        remarks.append(f"If it is not {wording.genre_name(puzzle.genre)}, change the genre below.")
    remarks += wording.reading_notes(found, found)
    if found.is_inked_over:
        remarks.append("The board is already drawn on, and the ink may hide clues.")
    return puzzle_text(puzzle, remarks)


def _show(run: Run, found: Found) -> None:
    if run.record(found, heading_prefix="# "):
        for line in _as_typed(found).splitlines():
            screen.show(line)
        screen.show()
