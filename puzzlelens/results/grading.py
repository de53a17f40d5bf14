"""The table of verdicts that a grader opens in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

from puzzlelens.results import wording
from puzzlelens.results.records import Checked

COLUMNS = ("source", "page", "title", "genre", "verdict", "doubts", "notes")
FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Unjudged:
    """A sheet that got no verdict. It keeps its row, so that the grader does not lose it."""

    source: str
    page: int | None
    reason: str


def grades_csv(sheets: Iterable[Checked | Unjudged]) -> bytes:
    table = io.StringIO()
    # Every field is quoted, so a spreadsheet that splits at semicolons still sees one field.
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows(
        [_as_text(value) if isinstance(value, str) else value for value in _row(s)] for s in sheets
    )
    # Excel reads UTF-8 only when it has the mark.
    return table.getvalue().encode("utf-8-sig")


def _row(sheet: Checked | Unjudged) -> tuple[str | int | None, ...]:
    if isinstance(sheet, Unjudged):
        return sheet.source, sheet.page, None, None, "not judged", None, sheet.reason
    found, puzzle = sheet.found, sheet.puzzle
    notes = " ".join([*wording.check_notes(sheet), *wording.reading_notes(sheet, found)])
    doubts = len(sheet.doubts) + len(sheet.doubtful_strokes) + len(sheet.work_doubts)
    return found.source, found.page, puzzle.title, puzzle.genre, sheet.verdict, doubts, notes


def _as_text(value: str) -> str:
    """An apostrophe stops a spreadsheet from running a formula, or from making a number of `007` or `1-2`."""
    text = wording.printable(value)
    first = text.lstrip()[:1]
    looks_numeric = first.isdigit() and not any(
        character.isalpha() for character in text.lower().replace("e", "")
    )
    return f"'{text}" if first in FORMULA_STARTS or looks_numeric else text
