"""The values of a puzzle file: TOML's lists and texts as points and rows, and back."""

from collections.abc import Sequence
from typing import Any

import tomli_w

from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Grid

Table = dict[str, Any]
_LIST_WIDTH = 90


def drawn(key: str, text: str) -> str:
    return tomli_w.dumps({key: text}, multiline_strings=True)


def listed(key: str, values: Sequence[object]) -> str:
    """On one line if it fits, and otherwise wrapped between the items."""
    lines = [""]
    for item in map(inline, values):
        if lines[-1] and len(lines[-1]) + len(item) > _LIST_WIDTH:
            lines.append("")
        lines[-1] += f" {item},"
    body = lines[0].strip(" ,") if len(lines) == 1 else "".join(f"\n   {line}" for line in lines) + "\n"
    return f"{key} = [{body}]\n"


def inline(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")


def rows(table: Table, key: str) -> Grid:
    """Lines of text, or rows of tokens as the JSON has them."""
    value = table[key]
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(row, str | list) for row in lines):
        raise InputError(f"{key} must be rows of tokens between triple quotes")
    split = (tuple(row.split() if isinstance(row, str) else map(str, row)) for row in lines)
    return tuple(row for row in split if row)


def walls(value: object, key: str) -> tuple[tuple[Cell, Cell], ...]:
    pairs = [points(wall, key) for wall in items(value, key)]
    if any(len(wall) != 2 for wall in pairs):
        raise InputError(f"{key}: a wall is the two cells that it parts")
    return tuple((first, second) for first, second in pairs)


def items(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise InputError(f"{key}: expected a list in square brackets, not {value!r}")
    return value


def points(value: object, key: str) -> tuple[Cell, ...]:
    return tuple(point(each, key) for each in items(value, key))


def point(value: object, key: str) -> Cell:
    match value:
        case [int(row), int(column)] if not isinstance(row, bool) and not isinstance(column, bool):
            return row, column
    raise InputError(f"{key}: a point is [row, column] in whole numbers from 0, not {value!r}")
