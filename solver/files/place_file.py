"""Cages, and clues on edges and corners, as people type them. Each may also be listed as the JSON has it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from solver.clues.on_lines import OnLines
from solver.errors import InputError
from solver.files import typed, values
from solver.files.board_file import aligned
from solver.files.values import Table
from solver.puzzle.board import Cell
from solver.puzzle.places import Cage, Corner, Edge, cells_at, short_name
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from solver.puzzle.symmetry import edge_clue

P = TypeVar("P", Cage, Corner, Edge)
_CELL = "r([0-9]{1,3})c([0-9]{1,3})"
_EDGE = re.compile(rf"{_CELL}\s*(\S+?)\s*{_CELL}", re.IGNORECASE)


def is_listed(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def cages(table: Table, grid: Grid) -> dict[Cage, str]:
    """Each cell has the name of its cage, and one cell of each cage has the label too, as in `a:12+`."""
    if is_listed(table["cages"]):
        listed = _listed(table, "cages", "cage", "label")
        return _once(((Cage(values.points(at, "cages")), typed.label(text)) for at, text in listed), "cages")
    cells, labels = defaultdict(list), dict[str, str]()
    for (r, c), text in _drawing(table, "cages", len(grid), max(map(len, grid), default=0)):
        name, _, label = text.partition(":")
        if name in (EMPTY, VOID, OUTSIDE, ""):
            if label:
                raise InputError(f"cages, row {r + 1}, column {c + 1}: a label needs a cage, as in a:{label}")
            continue
        cells[name].append((r, c))
        if label and labels.setdefault(name, typed.label(label)) != typed.label(label):
            raise InputError(f"cages, row {r + 1}, column {c + 1}: the cage {name!r} has two labels")
    return {Cage(own): labels.get(name, EMPTY) for name, own in cells.items()}


def cages_text(puzzle: Puzzle) -> str:
    texts: dict[Cell, str] = {}
    for number, cage in enumerate(sorted(puzzle.cages, key=cells_at)):
        name, label = _cage_name(number), puzzle.cages[cage]
        texts |= dict.fromkeys(cage.cells, name)
        texts[cage.cells[0]] = name if label == EMPTY else f"{name}:{label}"
    return _text(texts, puzzle.board.height, puzzle.board.width)


def _cage_name(number: int) -> str:
    """a to z, then aa."""
    rounds, letter = divmod(number, 26)
    return (_cage_name(rounds - 1) if rounds else "") + chr(ord("a") + letter)


def edges(table: Table, kind: OnLines) -> dict[Edge, str]:
    """Such as `r1c1 < r1c2`, separated by commas or line ends."""
    clues = []
    if is_listed(value := table["edges"]):
        for at, text in _listed(table, "edges", "edge", "token"):
            if len(cells := values.points(at, "edges")) != 2:
                raise InputError("edges: an edge is the two cells that it separates")
            clues.append(edge_clue(cells[0], cells[1], typed.named_token(text, kind.names)))
        return _once(clues, "edges")
    lines = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
    for text in filter(None, map(str.strip, re.split("[,;\n]", lines))):
        if not (found := _EDGE.fullmatch(text)):
            raise InputError(
                f"edges: {text!r} is not a clue between two cells, as in r1c1 {kind.names[0]} r1c2"
            )
        r1, c1, r2, c2 = (int(number) - 1 for number in found.group(1, 2, 4, 5))
        clues.append(edge_clue((r1, c1), (r2, c2), typed.named_token(found[3], kind.names)))
    return _once(clues, "edges")


def edges_text(puzzle: Puzzle) -> str:
    ordered = sorted(puzzle.edges, key=cells_at)
    return "".join(f"{short_name(e.first)} {puzzle.edges[e]} {short_name(e.second)}\n" for e in ordered)


def corners(table: Table, kind: OnLines, grid: Grid) -> dict[Corner, str]:
    """A token for each crossing of the grid lines, so one row and one column more than the grid has."""
    if is_listed(table["corners"]):
        listed = _listed(table, "corners", "corner", "token")
        texts = [(values.point(at, "corners"), text) for at, text in listed]
    else:
        texts = _drawing(table, "corners", len(grid) + 1, max(map(len, grid), default=0) + 1)
    clues = ((Corner(*at), typed.named_token(text, kind.names)) for at, text in texts if text != EMPTY)
    return _once(clues, "corners")


def corners_text(puzzle: Puzzle) -> str:
    texts = {(corner.row, corner.column): token for corner, token in puzzle.corners.items()}
    return _text(texts, puzzle.board.height + 1, puzzle.board.width + 1)


def _drawing(table: Table, key: str, height: int, width: int) -> list[tuple[Cell, str]]:
    rows = values.rows(table, key)
    if len(rows) != height:
        raise InputError(f"{key} has {len(rows)} rows; it needs {height}")
    for number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise InputError(f"{key}, row {number}: it has {len(row)} tokens; it needs {width}")
    return [((r, c), text) for r, row in enumerate(rows) for c, text in enumerate(row)]


def _text(texts: dict[Cell, str], height: int, width: int) -> str:
    return aligned([[texts.get((r, c), EMPTY) for c in range(width)] for r in range(height)])


def _listed(table: Table, key: str, place: str, text: str) -> Iterator[tuple[object, str]]:
    for number, item in enumerate(table[key], start=1):
        if item.keys() != {place, text}:
            raise InputError(f"{key}, entry {number}: it needs the keys {place} and {text}, and no others")
        yield item[place], str(item[text])


def _once(clues: Iterable[tuple[P, str]], key: str) -> dict[P, str]:
    found: dict[P, str] = {}
    for place, token in clues:
        if found.setdefault(place, token) != token:
            raise InputError(f"{key}: one place has two clues, {found[place]!r} and {token!r}")
    return found
