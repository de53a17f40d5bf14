"""The form that each kind of clue has in a puzzle file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from solver.catalogue import layout_of
from solver.clues.arithmetic import DigitStrings
from solver.clues.at_ends import AtEnds, Runs, Stacks
from solver.clues.banks import Bank
from solver.clues.borders import Boxes, Regions, Walls
from solver.clues.cages import Cages
from solver.clues.extras import ExtraRules
from solver.clues.graphs import Graph, Links
from solver.clues.grids import Figure, Hexagons, Surface
from solver.clues.in_cells import InCells
from solver.clues.kind import Kind
from solver.clues.on_lines import OnCorners, OnEdges
from solver.errors import InputError
from solver.files import board_file, extras_file, graph_file, place_file, silhouette_file, typed, values
from solver.files.sudoku_grid import grids_in
from solver.files.values import Table, drawn, inline, listed
from solver.puzzle.margins import SIDES
from solver.puzzle.puzzle import EMPTY, Grid, Puzzle


class Form(NamedTuple):
    keys: Callable[[Any], Sequence[str]]
    load: Callable[[Any, Table, Puzzle], Puzzle]
    """Adds the kind's clues to the puzzle so far."""
    save: Callable[[Any, Puzzle], str]


def _field(key: str, parse: Callable[[Any, Table, Grid], Any], text: Callable[[Puzzle], str]) -> Form:
    """For a kind with one field of Puzzle, which is typed as lines of text under the same name."""
    return Form(
        lambda kind: [key],
        lambda kind, table, puzzle: (
            replace(puzzle, **{key: parse(kind, table, puzzle.grid)}) if key in table else puzzle
        ),
        lambda kind, puzzle: drawn(key, text(puzzle)) if getattr(puzzle, key) else "",
    )


def _load_bank(kind: Bank, table: Table, puzzle: Puzzle) -> Puzzle:
    if kind.key not in table:
        return puzzle
    return replace(puzzle, banks={**puzzle.banks, kind.key: typed.bank(table[kind.key], kind)})


def _save_bank(kind: Bank, puzzle: Puzzle) -> str:
    spelt = str if isinstance(kind, DigitStrings) else _number
    return listed(kind.key, list(map(spelt, puzzle.banks[kind.key]))) if kind.key in puzzle.banks else ""


def _load_ends(kind: AtEnds, table: Table, puzzle: Puzzle) -> Puzzle:
    top, bottom, left, right = (
        typed.margin(table[side], side, stacked=isinstance(kind, Stacks)) if side in table else None
        for side in SIDES
    )
    return replace(puzzle, top=top, bottom=bottom, left=left, right=right)


def _save_ends(kind: AtEnds, puzzle: Puzzle) -> str:
    return "".join(
        listed(side, [tuple(map(_number, tokens)) for tokens in margin])
        if isinstance(kind, Stacks) or any(len(tokens) > 1 for tokens in margin)
        else f"{side} = {inline(' '.join(tokens[0] if tokens else EMPTY for tokens in margin))}\n"
        for side, margin in puzzle.margins.items()
    )


def _number(token: str) -> int | str:
    return int(token) if re.fullmatch("0|[1-9][0-9]*", token) else token


def _load_grid(kind: Surface, table: Table, puzzle: Puzzle) -> Puzzle:
    if "grid" not in table:
        return replace(puzzle, grid=_blank_grid(kind, table, puzzle))
    rows, layout = values.rows(table, "grid"), layout_of(puzzle)
    if not layout.has(Boxes):
        return replace(puzzle, grid=board_file.grid(rows, layout))
    value = table["grid"]
    grid, *others = grids_in(value.splitlines() if isinstance(value, str) else list(map(" ".join, rows)))
    if others:
        raise InputError(
            f"the board is {len(grid) * (len(others) + 1)}x{len(grid)}; a Sudoku board is square"
        )
    return replace(puzzle, grid=grid)


def _blank_grid(kind: Surface, table: Table, puzzle: Puzzle) -> Grid:
    """Of the size that the clues round the board give, or the drawing of its cages."""
    height, width = len(puzzle.left or puzzle.right or ()), len(puzzle.top or puzzle.bottom or ())
    if not place_file.is_listed(table.get("cages", [])) and (rows := values.rows(table, "cages")):
        height, width = len(rows), len(rows[0])
    if kind.square:
        height, width = height or width, width or height
    if not height or not width:
        otherwise = ", or else 'top' and 'left'" if layout_of(puzzle).has(AtEnds) else ""
        raise InputError(f"the key 'grid' is missing{otherwise}")
    if max(height, width) > kind.max_size:
        raise InputError(f"the board is {height}x{width}; the limit is {kind.max_size}x{kind.max_size}")
    return ((EMPTY,) * width,) * height


def _save_grid(kind: Surface, puzzle: Puzzle) -> str:
    layout = layout_of(puzzle)
    is_implied = layout.has(Runs) and puzzle.top and puzzle.left and not puzzle.clues
    return "" if is_implied or not puzzle.grid else drawn("grid", board_file.grid_text(puzzle.grid, layout))


def _load_hexagons(kind: Hexagons, table: Table, puzzle: Puzzle) -> Puzzle:
    return replace(_load_grid(kind, table, puzzle), tiling=board_file.tiling(table.get("tiling", "hexagons")))


def _walls(kind: Walls, table: Table, grid: Grid) -> object:
    """Drawn as text, or listed as the JSON has them."""
    if isinstance(table["walls"], str):
        return board_file.walls(values.rows(table, "walls"), grid)
    return tuple(sorted({(min(wall), max(wall)) for wall in values.walls(table["walls"], "walls")}))


# Loaded and saved in this order: the clues round a board may give its size, and what follows needs the grid.
FORMS: dict[type[Kind], Form] = {
    Bank: Form(lambda kind: [kind.key], _load_bank, _save_bank),
    AtEnds: Form(lambda kind: SIDES, _load_ends, _save_ends),
    Surface: Form(lambda kind: ["grid"], _load_grid, _save_grid),
    Hexagons: Form(
        lambda kind: ["grid", "tiling"],
        _load_hexagons,
        lambda kind, puzzle: f"tiling = {inline(puzzle.tiling)}\n{_save_grid(kind, puzzle)}",
    ),
    Figure: Form(
        lambda kind: silhouette_file.KEYS,
        lambda kind, table, puzzle: silhouette_file.with_silhouette(puzzle, table),
        lambda kind, puzzle: silhouette_file.silhouette_text(puzzle, inline, listed),
    ),
    Graph: Form(graph_file.keys, graph_file.load, graph_file.save),
    # They go by the names in the grid, so the surface loads them.
    Links: Form(lambda kind: [], lambda kind, table, puzzle: puzzle, lambda kind, puzzle: ""),
    # These are tokens of the grid.
    InCells: Form(lambda kind: [], lambda kind, table, puzzle: puzzle, lambda kind, puzzle: ""),
    Regions: _field(
        "regions",
        lambda kind, table, grid: values.rows(table, "regions"),
        lambda puzzle: board_file.aligned(puzzle.regions or ()),
    ),
    Walls: _field("walls", _walls, board_file.walls_text),
    Cages: _field("cages", lambda kind, table, grid: place_file.cages(table, grid), place_file.cages_text),
    OnEdges: _field("edges", lambda kind, table, grid: place_file.edges(table, kind), place_file.edges_text),
    OnCorners: _field(
        "corners", lambda kind, table, grid: place_file.corners(table, kind, grid), place_file.corners_text
    ),
    ExtraRules: Form(
        lambda kind: extras_file.FILE_KEYS,
        lambda kind, table, puzzle: extras_file.with_extras(puzzle, table),
        lambda kind, puzzle: extras_file.extras_text(puzzle),
    ),
}
