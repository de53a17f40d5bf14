"""Saves the user's pages with results drawn on them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from puzzlelens.actions.scanning import PageScan
from puzzlelens.cli.run import Run
from puzzlelens.files.encoding import encoded
from puzzlelens.files.outputs import picture_suffix, stem_of
from puzzlelens.files.sources import Source, naming
from puzzlelens.results import pictures
from puzzlelens.results.records import Record, Solved


class DrawnPages:
    def __init__(self, run: Run, folder: Path, label: str) -> None:
        with naming(str(folder)):
            folder.mkdir(parents=True, exist_ok=True)
        self._run, self._folder, self._label = run, folder, label
        self._source: Source | None = None
        self._pages: dict[int, Sequence[Record]] = {}

    def add(self, scan: PageScan, records: Sequence[Record], *, is_last: bool) -> None:
        source = scan.source
        if source is not self._source:
            self._source, self._pages = source, {}
        self._pages[scan.number] = records
        if not source.document:
            self._run.warn_of_letters(records)
        if records:
            self._save_picture(scan, records, second=False)
        if any(isinstance(record, Solved) and record.second is not None for record in records):
            self._save_picture(scan, records, second=True)
        document = source.document
        everything = [record for records in self._pages.values() for record in records]
        if is_last and everything and document and document.kind == "pdf":
            name = f"{stem_of(source)}-{self._label}.pdf"
            self._save(name, source, lambda: pictures.solved_pdf(document, self._pages, everything))

    def _save_picture(self, scan: PageScan, records: Sequence[Record], *, second: bool) -> None:
        suffix = picture_suffix(scan.source)
        name = f"{stem_of(scan.source, scan.number)}-{'second' if second else self._label}{suffix}"
        self._save(name, scan.source, lambda: encoded(pictures.overlay(records, second=second), suffix))

    def _save(self, name: str, source: Source, make: Callable[[], bytes]) -> None:
        self._run.save(lambda: self._run.writer.write_near(self._folder / name, make(), source))
