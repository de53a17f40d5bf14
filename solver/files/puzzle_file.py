"""The puzzle file: TOML that a person can type."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import asdict, fields, replace
from itertools import accumulate
from typing import Any
from unicodedata import name, normalize

import tomli_w

from solver.catalogue import genres_named, layout_of
from solver.clues.grids import Figure
from solver.clues.validate import options_of, validate, validate_unfinished
from solver.errors import InputError
from solver.files import silhouette_file, typed, values
from solver.files.forms import FORMS
from solver.files.limits import check_depth, check_length
from solver.puzzle.board import Cell
from solver.puzzle.crosses import with_crosses
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.laying import as_marks

FORMAT = 1
_ANSWER_KEYS = tuple(kind.name for kind in fields(Marks))
_QUOTED_OR_COMMENT = re.compile(
    r'''(?s)"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+"
)


def loads(text: str, *, unfinished: bool = False) -> Puzzle:
    """Parse and validate a puzzle file, or raise InputError. An `unfinished` one need not be solvable yet."""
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
    genres_named(genre)[0].refuse_if_pictures("typed form")
    layout = genres_named(genre)[0].layout
    title = normalize("NFC", _text(table, "title")) if "title" in table else None
    forms, options = layout.look_up(FORMS), [option.key for option in genres_named(genre)[0].options]
    keys = [key for kind, form in forms for key in form.keys(kind)]
    _refuse_unknown(table, ("format", "genre", "title", *keys, *options, "answer"), "")
    answer = _laid_pieces if layout.has(Figure) else _answer
    puzzle = Puzzle(
        genre,
        (),
        title,
        answer=answer(table["answer"]) if "answer" in table else None,
        options=options_of(genres_named(genre)[0], {key: table[key] for key in options if key in table}),
    )
    for kind, form in forms:
        puzzle = form.load(kind, table, puzzle)
    (validate_unfinished if unfinished else validate)(puzzle)
    if puzzle.answer:
        return replace(puzzle, answer=with_crosses(puzzle.answer, genres_named(genre)[0].cross_signs(puzzle)))
    return puzzle


def _depth(text: str) -> int:
    """Of brackets, which the parser follows by recursion, and of dotted keys, which cost quadratic time."""
    bare = _QUOTED_OR_COMMENT.sub("s", text)
    brackets = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    keys = re.findall(r"(?:\.[ \t]*+[\w-]++[ \t]*+)++", bare)
    return max((0, *brackets, *(key.count(".") for key in keys)))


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


def dumps(puzzle: Puzzle) -> str:
    genres_named(puzzle.genre)[0].refuse_if_pictures("typed form")
    header = {"format": FORMAT, "genre": puzzle.genre, "title": puzzle.title}
    text = tomli_w.dumps({key: value for key, value in header.items() if value is not None})
    for option in genres_named(puzzle.genre)[0].options:
        if option.key in puzzle.options:
            value = option.value_of(puzzle.option(option))
            text += (
                values.listed(option.key, value)
                if isinstance(value, list)
                else f"{option.key} = {values.inline(value)}\n"
            )
    text += "".join(form.save(kind, puzzle) for kind, form in layout_of(puzzle).look_up(FORMS))
    if puzzle.answer is not None:
        text += "\n[answer]\n"
        # tomli_w would give every coordinate a line of its own.
        for kind, items in asdict(puzzle.answer).items():
            if items:
                text += f"{kind} = [\n" + "".join(f"    {values.inline(item)},\n" for item in items) + "]\n"
    return text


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


def _answer_table(value: object, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("answer must be a table, headed [answer]")
    table = _lower_keys(value)
    _refuse_unknown(table, keys, " in [answer]")
    return table


def _laid_pieces(value: object) -> Marks:
    table = _answer_table(value, ["polygons", "circles"])
    polygons = silhouette_file.rings_in(table.get("polygons", []), "answer.polygons")
    return as_marks(polygons + silhouette_file.circles_in(table.get("circles", []), "answer.circles"))


def _answer(value: object) -> Marks:
    table = _answer_table(value, _ANSWER_KEYS)
    items = {key: values.items(table.get(key, []), f"answer.{key}") for key in _ANSWER_KEYS}
    return Marks(
        polygons=tuple(values.points(polygon, "answer.polygons") for polygon in items["polygons"]),
        paths=tuple(values.points(path, "answer.paths") for path in items["paths"]),
        shaded=values.points(items["shaded"], "answer.shaded"),
        crossed=values.points(items["crossed"], "answer.crossed"),
        written=tuple(map(_written, items["written"])),
        walls=values.walls(items["walls"], "answer.walls"),
        bridges=tuple(map(_bridge, items["bridges"])),
    )


def _bridge(value: object) -> tuple[Cell, Cell, int]:
    match value:
        case [first, second, int(count)] if count > 0:
            return values.point(first, "answer.bridges"), values.point(second, "answer.bridges"), count
    raise InputError(f"answer.bridges: an entry is two islands and a number of bridges, not {value!r}")


def _written(value: object) -> tuple[int, int, str]:
    match value:
        case [row, column, str() | int() as text]:
            return (*values.point([row, column], "answer.written"), typed.token(str(text).strip()))
    raise InputError(f'answer.written: an entry is [row, column, "symbol"], not {value!r}')
