"""A Sudoku's dots and grey markings, as people type them. Each may also be listed as the JSON has it."""

import re
from dataclasses import replace

from solver.clues.extras import DOTS, KEYS, PARITIES, markings_of
from solver.errors import InputError
from solver.files import place_file, values
from solver.files.values import Table
from solver.puzzle.board import Cell
from solver.puzzle.places import Marking, MarkingName, short_name
from solver.puzzle.puzzle import Puzzle

FILE_KEYS = ("edges", *KEYS.values())
_CELL = "r([0-9]{1,2})c([0-9]{1,2})"
_SPAN = re.compile(f"{_CELL}(?:-{_CELL})?", re.IGNORECASE)
# Far more than the largest board has. A few characters may stand for thousands of cells.
_MOST_CELLS = 20_000


def with_extras(puzzle: Puzzle, table: Table) -> Puzzle:
    markings = (each for name, key in KEYS.items() if key in table for each in markings_in(table[key], name))
    edges = place_file.edges(table, DOTS) if "edges" in table else {}
    return replace(puzzle, edges=edges, markings=frozenset(markings))


def extras_text(puzzle: Puzzle) -> str:
    texts = {key: markings_text(puzzle, name) for name, key in KEYS.items()}
    texts["edges"] = place_file.edges_text(puzzle)
    return "".join(values.drawn(key, text) for key, text in texts.items() if text)


def markings_text(puzzle: Puzzle, name: MarkingName) -> str:
    entries = [" ".join(map(short_name, marking.cells)) for marking in markings_of(puzzle, name)]
    return " ".join(entries) if name in PARITIES else "".join(f"{entry}\n" for entry in entries)


def markings_in(value: object, name: MarkingName) -> list[Marking]:
    key = KEYS[name]
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    if isinstance(value, str):
        groups = _typed(value, name)
    elif name in PARITIES:
        groups = [values.points(value, key)]
    else:
        groups = [values.points(item, key) for item in values.items(value, key)]
    if name in PARITIES:
        groups = [(cell,) for cells in groups for cell in cells]
    return [Marking.of(name, cells) for cells in groups]


def _typed(text: str, name: MarkingName) -> list[tuple[Cell, ...]]:
    groups, count = [], 0
    for line in filter(str.strip, re.split("[,;\n]", text)):
        cells: list[Cell] = []
        for word in line.split():
            span = _span(word, name)
            if (count := count + len(span)) > _MOST_CELLS:
                raise InputError(f"{KEYS[name]} names more than {_MOST_CELLS:,} cells")
            # Two straight runs share the cell where they meet.
            cells += span[cells[-1:] == span[:1] :]
        groups.append(tuple(cells))
    return groups


def _span(word: str, name: MarkingName) -> list[Cell]:
    """`r2c2-r4c4` is a straight run of a thermometer, and otherwise a rectangle."""
    if not (found := _SPAN.fullmatch(word)):
        raise InputError(
            f"{KEYS[name]}: {word[:20]!r} is not a cell such as r2c3, or a span such as r2c3-r2c6"
        )
    ends = [int(number) - 1 for number in found.groups() if number]
    (top, left), (bottom, right) = ends[:2], ends[-2:]
    if name != "thermometer":
        rows, columns = (range(min(pair), max(pair) + 1) for pair in ((top, bottom), (left, right)))
        return [(row, column) for row in rows for column in columns]
    down, across = bottom - top, right - left
    if down and across and abs(down) != abs(across):
        raise InputError(f"{KEYS[name]}: {word} is not along a row, a column or a diagonal")
    steps = max(abs(down), abs(across))
    return [(top + n * down // (steps or 1), left + n * across // (steps or 1)) for n in range(steps + 1)]
