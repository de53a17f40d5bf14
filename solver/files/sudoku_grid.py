"""The ways to write a Sudoku's cells: in rows or on one line, with any usual blank, and with box lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import isqrt

from solver.errors import InputError
from solver.files import typed
from solver.puzzle.puzzle import EMPTY, Grid

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
BLANKS = f"{DASHES}._*?xX\N{MIDDLE DOT}\N{BULLET}"
PARTINGS = re.compile("[\\s|!+,;\"'\\[\\]\u2500-\u257f]+")
LINE_LENGTHS = (16, 36, 81, 144, 256, 625)
LONGEST_LINE = 4 * max(LINE_LENGTHS)
# On wider boards 0 and X are symbols.
WIDEST_IN_DIGITS = 9
_STROKES = f"{DASHES}=\u2500\u2501\u2550"
_RULE = re.compile(f"[{_STROKES}\\s|!+*.:'\u2500-\u257f]+")
_FIELDS = re.compile("[,;\t]")


def is_rule(line: str) -> bool:
    """A line between boxes, or else a row of blanks typed as dashes."""
    return _RULE.fullmatch(line) is not None and any(stroke in line for stroke in _STROKES)


def grids_in(lines: Sequence[str]) -> list[Grid]:
    """One, or several that stand in a pile. If none is square, the nearest, for `validate` to fault."""
    if max(map(len, lines), default=0) > LONGEST_LINE:
        lines = [" ".join(line.split()) for line in lines]
        if max(map(len, lines)) > LONGEST_LINE:
            raise InputError(f"a row of the grid is too long; the limit is {LONGEST_LINE:,} characters")
    readings = [rows for rows in _readings(lines) if rows]
    for rows in readings:
        if len(rows) == 1 and len(rows[0]) in LINE_LENGTHS:
            side = isqrt(len(rows[0]))
            return [_tidy([rows[0][start : start + side] for start in range(0, side * side, side)])]
        if all(len(row) == len(rows) for row in rows) and (len(rows) > 3 or _is_plain(rows)):
            return [_tidy(rows)]
    for rows in filter(_is_plain, readings):
        side = len(rows[0])
        if side in (4, 6, 9) and len(rows) % side == 0 and all(len(row) == side for row in rows):
            return [_tidy(rows[start : start + side]) for start in range(0, len(rows), side)]
    if readings and all(len(rows) == 1 for rows in readings):
        count = max(len(rows[0]) for rows in readings)
        raise InputError(f"the line has {count} cells; a Sudoku is square, so one line has 81, 36 or 16")
    return [_tidy(min(readings, key=_lopsidedness, default=[]))]


def _readings(lines: Sequence[str]) -> Iterator[list[list[str]]]:
    rows = [line for line in lines if not is_rule(line)]
    choices = [rows]
    if not rows or any(dash in row for row in rows for dash in DASHES):
        widths = {len(PARTINGS.sub("", row)) for row in rows}
        choices.append(
            [
                line
                for line in lines
                if not is_rule(line) or ("+" not in line and len(PARTINGS.sub("", line)) in widths)
            ]
        )
    for chosen in choices:
        # A spreadsheet writes nothing for an empty cell.
        if all(_FIELDS.search(line) for line in chosen if line.strip()):
            fields = (_FIELDS.split(line) for line in chosen if _FIELDS.search(line))
            cells = [[field.strip(' "') or EMPTY for field in row] for row in fields]
            if all(len(cell) == 1 or re.fullmatch("[12][0-9]", cell) for row in cells for cell in row):
                yield cells
        words = [parts for line in chosen if (parts := PARTINGS.sub(" ", line).split())]
        yield words
        yield [list("".join(row)) for row in words]


def _is_plain(rows: list[list[str]]) -> bool:
    return all(len(cell) == 1 for row in rows for cell in row)


def _lopsidedness(rows: list[list[str]]) -> int:
    return abs(Counter(map(len, rows)).most_common(1)[0][0] - len(rows))


def _tidy(rows: list[list[str]]) -> Grid:
    side = min(len(rows), max(map(len, rows), default=0))
    blanks = set(BLANKS) | {"0"} if side <= WIDEST_IN_DIGITS else set(BLANKS) - set("xX")
    tokens = {text: typed.token(text) for text in {text for row in rows for text in row}}
    return tuple(tuple(EMPTY if tokens[text] in blanks else tokens[text] for text in row) for row in rows)
