"""The puzzle file: TOML that a person can type."""

import tomllib
from collections.abc import Collection
from dataclasses import asdict, fields
from typing import Any

import tomli_w

from solver.board import Cell
from solver.errors import InputError
from solver.marks import Marks
from solver.puzzle import Grid, Puzzle
from solver.validate import validate

FORMAT = 1
_KEYS = ("format", "genre", "title", "grid", "regions", "answer")
_ANSWER_KEYS = tuple(kind.name for kind in fields(Marks))


def loads(text: str) -> Puzzle:
    """Parse and validate a puzzle file, or raise InputError."""
    try:
        table = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a puzzle file: {error}") from error
    table = _lower_keys(table)
    version = table.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"format must be a whole number, such as {FORMAT}")
    if version > FORMAT:
        raise InputError(
            f"this file is in format {version}; upgrade Puzzle Lens, which reads format {FORMAT}"
        )
    _refuse_unknown(table, _KEYS, "")
    for key in ("genre", "grid"):
        if key not in table:
            raise InputError(f"the key {key!r} is missing")
    puzzle = Puzzle(
        genre=_text(table, "genre").strip().lower(),
        grid=tuple(tuple(map(_token, row)) for row in _rows(table, "grid")),
        title=_text(table, "title") if "title" in table else None,
        regions=_rows(table, "regions") if "regions" in table else None,
        answer=_answer(table["answer"]) if "answer" in table else None,
    )
    validate(puzzle)
    return puzzle


def dumps(puzzle: Puzzle) -> str:
    header = {"format": FORMAT, "genre": puzzle.genre, "title": puzzle.title}
    text = tomli_w.dumps({key: value for key, value in header.items() if value is not None})
    for key, grid in (("grid", puzzle.grid), ("regions", puzzle.regions)):
        if grid is not None:
            text += tomli_w.dumps({key: _aligned(grid)}, multiline_strings=True)
    if puzzle.answer is not None:
        text += "\n[answer]\n"
        # tomli_w would give every coordinate a line of its own.
        for kind, items in asdict(puzzle.answer).items():
            if items:
                text += f"{kind} = [\n" + "".join(f"    {_inline(item)},\n" for item in items) + "]\n"
    return text


def _aligned(grid: Grid) -> str:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return "".join(" ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in grid)


def _inline(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")


def _lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise InputError("a key is given twice, in different letter case")
    return lowered


def _refuse_unknown(table: dict[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"unknown key {key!r}{where}; the keys are {', '.join(known)}")


def _text(table: dict[str, Any], key: str) -> str:
    value = table[key]
    if not isinstance(value, str):
        raise InputError(f"{key} must be text in quotes")
    return value


def _rows(table: dict[str, Any], key: str) -> Grid:
    """Lines of text, or rows of tokens as the JSON has them."""
    value = table[key]
    rows = value.splitlines() if isinstance(value, str) else value
    if not isinstance(rows, list) or not all(isinstance(row, str | list) for row in rows):
        raise InputError(f"{key} must be rows of tokens between triple quotes")
    split = (tuple(row.split() if isinstance(row, str) else map(str, row)) for row in rows)
    return tuple(row for row in split if row)


def _token(typed: str) -> str:
    """Single letters are symbols, which are capitals. Longer words are names, which are not."""
    return typed.upper() if len(typed) == 1 else typed.lower()


def _answer(value: object) -> Marks:
    if not isinstance(value, dict):
        raise InputError("answer must be a table, headed [answer]")
    table = _lower_keys(value)
    _refuse_unknown(table, _ANSWER_KEYS, " in [answer]")
    items = {key: _list(table.get(key, []), key) for key in _ANSWER_KEYS}
    walls = [_points(wall, "walls") for wall in items["walls"]]
    if any(len(wall) != 2 for wall in walls):
        raise InputError("answer.walls: a wall is the two cells that it parts")
    return Marks(
        polygons=tuple(_points(polygon, "polygons") for polygon in items["polygons"]),
        paths=tuple(_points(path, "paths") for path in items["paths"]),
        shaded=_points(items["shaded"], "shaded"),
        written=tuple(map(_written, items["written"])),
        walls=tuple((first, second) for first, second in walls),
    )


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise InputError(f"answer.{key}: expected a list in square brackets, not {value!r}")
    return value


def _points(value: object, key: str) -> tuple[Cell, ...]:
    return tuple(_point(point, key) for point in _list(value, key))


def _point(value: object, key: str) -> Cell:
    match value:
        case [int(row), int(column)] if not isinstance(row, bool) and not isinstance(column, bool):
            return row, column
    raise InputError(f"answer.{key}: a point is [row, column] in whole numbers from 0, not {value!r}")


def _written(value: object) -> tuple[int, int, str]:
    match value:
        case [row, column, str() | int() as text]:
            return (*_point([row, column], "written"), _token(str(text).strip()))
    raise InputError(f'answer.written: an entry is [row, column, "symbol"], not {value!r}')
