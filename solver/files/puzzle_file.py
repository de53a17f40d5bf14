"""The puzzle file: TOML that a person can type."""

import re
import tomllib
from collections.abc import Collection, Sequence
from dataclasses import asdict, fields
from itertools import accumulate
from typing import Any
from unicodedata import name, normalize

import tomli_w

from solver.catalogue import genres_named
from solver.clues.layout import Layout
from solver.clues.validate import options_of, validate
from solver.errors import InputError
from solver.files import board_file, silhouette_file, typed
from solver.files.limits import check_depth, check_length
from solver.files.sudoku_grid import grids_in
from solver.puzzle.board import Cell
from solver.puzzle.margins import SIDES, Margin, Side
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Grid, Puzzle
from solver.silhouettes.laying import as_marks

FORMAT = 1
_LIST_WIDTH = 90
_KEYS = ("format", "genre", "title", "grid", "regions", "answer")
_ANSWER_KEYS = tuple(kind.name for kind in fields(Marks))
_QUOTED_OR_COMMENT = re.compile(
    r'''(?s)"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+"
)


def loads(text: str) -> Puzzle:
    """Parse and validate a puzzle file, or raise InputError."""
    check_length(text)
    text = _with_slashes(text.replace("\r\n", "\n").replace("\r", "\n"))
    check_depth(_depth(text))
    try:
        table = tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"not a puzzle file: {error}{_culprit(text, str(error))}") from error
    table = _lower_keys(table)
    version = table.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"format must be a whole number, such as {FORMAT}, with no quotes")
    if version > FORMAT:
        raise InputError(
            f"this file is in format {version}; upgrade Puzzle Lens, which reads format {FORMAT}"
        )
    if "genre" not in table:
        raise InputError("the key 'genre' is missing")
    genre = re.sub(r"[\s_]+", "-", normalize("NFKC", _text(table, "genre")).strip().lower())
    layout = genres_named(genre)[0].layout
    title = _text(table, "title") if "title" in table else None
    if layout.silhouette:
        _refuse_unknown(table, ("format", "genre", "title", *silhouette_file.KEYS, "answer"), "")
        answer = _laid_pieces(table["answer"]) if "answer" in table else None
        puzzle = silhouette_file.with_silhouette(Puzzle(genre, (), title, answer=answer), table)
        validate(puzzle)
        return puzzle
    sides = SIDES if layout.margins else ()
    options = [option.key for option in genres_named(genre)[0].options]
    own = [key for key, has in (("tiling", layout.hexagonal), ("walls", layout.walls)) if has]
    _refuse_unknown(table, (*_KEYS, *own, *sides, *(bank.key for bank in layout.banks), *options), "")
    margins = {
        side: typed.margin(table[side], side, stacked=layout.stacked) for side in sides if side in table
    }
    grid = _grid(table, layout) if "grid" in table else _blank_grid(margins, layout)
    puzzle = Puzzle(
        genre=genre,
        grid=grid,
        title=title,
        regions=_rows(table, "regions") if "regions" in table else None,
        answer=_answer(table["answer"]) if "answer" in table else None,
        top=margins.get("top"),
        bottom=margins.get("bottom"),
        left=margins.get("left"),
        right=margins.get("right"),
        banks={bank.key: typed.bank(table[bank.key], bank) for bank in layout.banks if bank.key in table},
        tiling=board_file.tiling(table.get("tiling", "hexagons")) if layout.hexagonal else "squares",
        walls=_printed_walls(table, grid) if "walls" in table else (),
        options=options_of(genres_named(genre)[0], {key: table[key] for key in options if key in table}),
    )
    validate(puzzle)
    return puzzle


def _depth(text: str) -> int:
    """Of brackets, which the parser follows by recursion, and of dotted keys, which cost quadratic time."""
    bare = _QUOTED_OR_COMMENT.sub("s", text)
    brackets = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    keys = re.findall(r"(?:\.[ \t]*+[\w-]++[ \t]*+)++", bare)
    return max((0, *brackets, *(key.count(".") for key in keys)))


def _grid(table: dict[str, Any], layout: Layout) -> Grid:
    rows = _rows(table, "grid")
    if not layout.regions:
        return board_file.grid(rows, layout)
    value = table["grid"]
    lines = value.splitlines() if isinstance(value, str) else [" ".join(row) for row in rows]
    grid, *others = grids_in(lines)
    if others:
        raise InputError(
            f"the board is {len(grid) * (len(others) + 1)}x{len(grid)}; a Sudoku board is square"
        )
    return grid


def _culprit(text: str, complaint: str) -> str:
    """Text pasted from a web page or a word processor has characters that only look like TOML's."""
    if at := re.search(r"at line (\d+), column (\d+)", complaint):
        found = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :]
        if found.startswith("```"):
            return "; remove the ``` lines"
        if not found[:1].isascii():
            return f"; found a {name(found[0], 'special character').lower()}"
    return ""


def _with_slashes(text: str) -> str:
    """A split cell is often typed with a backslash, as it is printed, which TOML would take for an escape."""
    start = re.search(r'(?im)^[ \t]*grid[ \t]*=[ \t]*(?:"""(?:\\\n)?|\[)', text)
    end = start and re.compile(r'(?m)"""|\][ \t]*$').search(text, start.end())
    if not start or not end:
        return text
    grid = re.sub(r"\\{1,2}(?=[0-9\s\"]|$)", "/", text[start.end() : end.start()])
    return text[: start.end()] + grid + text[end.start() :]


def _printed_walls(table: dict[str, Any], grid: Grid) -> tuple[tuple[Cell, Cell], ...]:
    """Drawn as text, or listed as the JSON has them."""
    if isinstance(table["walls"], str):
        return board_file.walls(_rows(table, "walls"), grid)
    return tuple(sorted({(min(wall), max(wall)) for wall in _walls(table["walls"], "walls")}))


def _blank_grid(margins: dict[Side, Margin], layout: Layout) -> Grid:
    height = len(margins.get("left") or margins.get("right") or ())
    width = len(margins.get("top") or margins.get("bottom") or ())
    if layout.square:
        height, width = height or width, width or height
    if not height or not width:
        raise InputError(
            "the key 'grid' is missing" + (", or else 'top' and 'left'" if layout.margins else "")
        )
    if max(height, width) > layout.max_size:
        raise InputError(f"the board is {height}x{width}; the limit is {layout.max_size}x{layout.max_size}")
    return ((EMPTY,) * width,) * height


def dumps(puzzle: Puzzle) -> str:
    header = {"format": FORMAT, "genre": puzzle.genre, "title": puzzle.title}
    text = tomli_w.dumps({key: value for key, value in header.items() if value is not None})
    layout = genres_named(puzzle.genre)[0].layout
    if puzzle.silhouette:
        text += silhouette_file.silhouette_text(puzzle, _inline, _listed)
    if layout.hexagonal:
        text += f"tiling = {_inline(puzzle.tiling)}\n"
    for option in genres_named(puzzle.genre)[0].options:
        if option.key in puzzle.options:
            value = option.value_of(puzzle.option(option))
            text += (
                _listed(option.key, value)
                if isinstance(value, list)
                else f"{option.key} = {_inline(value)}\n"
            )
    for bank, entries in puzzle.banks.items():
        text += _listed(bank, [_number(entry) for entry in entries])
    for side, margin in puzzle.margins.items():
        if layout.stacked or any(len(tokens) > 1 for tokens in margin):
            text += _listed(side, [tuple(map(_number, tokens)) for tokens in margin])
        else:
            text += f"{side} = {_inline(' '.join(tokens[0] if tokens else EMPTY for tokens in margin))}\n"
    sized = layout.has_runs and puzzle.top and puzzle.left and not puzzle.clues
    drawings = {
        "grid": None if sized or not puzzle.grid else board_file.grid_text(puzzle.grid, layout),
        "regions": puzzle.regions and board_file.aligned(puzzle.regions),
        "walls": board_file.walls_text(puzzle) if puzzle.walls else None,
    }
    text += tomli_w.dumps({key: drawn for key, drawn in drawings.items() if drawn}, multiline_strings=True)
    if puzzle.answer is not None:
        text += "\n[answer]\n"
        # tomli_w would give every coordinate a line of its own.
        for kind, items in asdict(puzzle.answer).items():
            if items:
                text += f"{kind} = [\n" + "".join(f"    {_inline(item)},\n" for item in items) + "]\n"
    return text


def _number(token: str) -> int | str:
    return int(token) if re.fullmatch("0|[1-9][0-9]*", token) else token


def _listed(key: str, items: Sequence[object]) -> str:
    """On one line if it fits, and otherwise wrapped between the items."""
    lines = [""]
    for item in map(_inline, items):
        if lines[-1] and len(lines[-1]) + len(item) > _LIST_WIDTH:
            lines.append("")
        lines[-1] += f" {item},"
    body = lines[0].strip(" ,") if len(lines) == 1 else "".join(f"\n   {line}" for line in lines) + "\n"
    return f"{key} = [{body}]\n"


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


def _answer_table(value: object, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("answer must be a table, headed [answer]")
    table = _lower_keys(value)
    _refuse_unknown(table, keys, " in [answer]")
    return table


def _laid_pieces(value: object) -> Marks:
    polygons = _answer_table(value, ["polygons"]).get("polygons", [])
    return as_marks(silhouette_file.rings_in(polygons, "answer.polygons"))


def _answer(value: object) -> Marks:
    table = _answer_table(value, _ANSWER_KEYS)
    items = {key: _list(table.get(key, []), f"answer.{key}") for key in _ANSWER_KEYS}
    return Marks(
        polygons=tuple(_points(polygon, "answer.polygons") for polygon in items["polygons"]),
        paths=tuple(_points(path, "answer.paths") for path in items["paths"]),
        shaded=_points(items["shaded"], "answer.shaded"),
        written=tuple(map(_written, items["written"])),
        walls=_walls(items["walls"], "answer.walls"),
    )


def _walls(value: object, key: str) -> tuple[tuple[Cell, Cell], ...]:
    walls = [_points(wall, key) for wall in _list(value, key)]
    if any(len(wall) != 2 for wall in walls):
        raise InputError(f"{key}: a wall is the two cells that it parts")
    return tuple((first, second) for first, second in walls)


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise InputError(f"{key}: expected a list in square brackets, not {value!r}")
    return value


def _points(value: object, key: str) -> tuple[Cell, ...]:
    return tuple(_point(point, key) for point in _list(value, key))


def _point(value: object, key: str) -> Cell:
    match value:
        case [int(row), int(column)] if not isinstance(row, bool) and not isinstance(column, bool):
            return row, column
    raise InputError(f"{key}: a point is [row, column] in whole numbers from 0, not {value!r}")


def _written(value: object) -> tuple[int, int, str]:
    match value:
        case [row, column, str() | int() as text]:
            return (*_point([row, column], "answer.written"), typed.token(str(text).strip()))
    raise InputError(f'answer.written: an entry is [row, column, "symbol"], not {value!r}')
