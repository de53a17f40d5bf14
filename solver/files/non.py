"""Nonograms as .non: keys such as `width 5`, then the runs under `rows` and `columns`."""

import re
from html import unescape

from solver.errors import InputError
from solver.files.limits import each_puzzle
from solver.files.nonogram_clues import Run, lines_of, nonogram
from solver.puzzle.puzzle import Puzzle

_KEY = re.compile(r"([A-Za-z]+)[\s:]*(.*)")
_SIZES = {"rows": "height", "columns": "width"}
# These leave the clues as they are. The goal is the setter's solution, which is found afresh.
_NOTES = (
    *("title", "catalogue", "catalog", "by", "author", "copyright", "license", "licence"),
    *("description", "comment", "maxrule", "goal", "saved"),
)


def recognises(text: str) -> bool:
    return (
        re.search(r"(?im)^[^\S\n]*+(?:rows|columns)(?:[^\S\n]|:)*+[0-9]*+[^\S\n]*+\n\s*+[0-9]", text)
        is not None
    )


def puzzles_in(text: str) -> tuple[Puzzle, ...]:
    return each_puzzle([part for part in re.split(r"(?m)^={4,}[ \t]*$", text) if part.strip()], _puzzle)


def _puzzle(text: str) -> Puzzle:
    values: dict[str, str] = {}
    palette = {"": "000"}
    sections: dict[str, list[str]] = {}
    key = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.startswith("#"):
            continue
        if entry := _KEY.fullmatch(line):
            key = entry[1].lower()
            if key in ("color", "colour"):
                palette[entry[2][:1]] = entry[2][1:]
            elif key not in (*_NOTES, *_SIZES, *_SIZES.values()):
                raise InputError(f"line {number}: {entry[1][:20]!r} is not a key of a .non file")
            elif key in values and key not in _NOTES:
                raise InputError(f"line {number}: {key!r} is given twice")
            values[key] = entry[2]
        elif key in _SIZES:
            sections.setdefault(key, []).append(line)
        elif line and key not in _NOTES:
            raise InputError(f"line {number}: runs belong under 'rows' or 'columns'")
    rows, columns = (_runs(key, values, sections) for key in _SIZES)
    return nonogram(rows, columns, unescape(values.get("title", "").strip('"')), palette)


def _runs(key: str, values: dict[str, str], sections: dict[str, list[str]]) -> list[list[Run]]:
    if key not in sections:
        raise InputError(f"{key!r} is missing; the runs of each {key[:-1]} go under it")
    size = values.get(_SIZES[key]) or values[key]
    if not re.fullmatch("[0-9]{1,3}", size):
        raise InputError(f"a .non file gives its number of {key} as in '{_SIZES[key]} 10'")
    return lines_of(sections[key], int(size), key[:-1])
