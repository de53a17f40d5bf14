"""The keys that each kind of clue adds to the JSON."""

from collections.abc import Callable, Mapping
from typing import Any

from solver.catalogue import layout_of
from solver.clues.at_ends import AtEnds, ColouredRuns, Stacks
from solver.clues.banks import Bank, Fleet
from solver.clues.borders import Regions, Walls
from solver.clues.cages import Cages
from solver.clues.extras import KEYS, PARITIES, ExtraRules, markings_of
from solver.clues.graphs import Links, Patches
from solver.clues.grids import Figure, Surface
from solver.clues.in_cells import InCells
from solver.clues.kind import Kind
from solver.clues.on_lines import OnCorners, OnEdges
from solver.clues.pictures import Pictures
from solver.puzzle.graphs import links_of, shapes_of
from solver.puzzle.places import Cage, Corner, Edge, Entry, Marking, Place, in_order
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.silhouettes.laying import pieces_of

Json = dict[str, Any]
Writer = Callable[[Any, Puzzle], Json]


def clues_json(puzzle: Puzzle) -> Json:
    writers = layout_of(puzzle).look_up(WRITERS)
    return {key: value for kind, write in writers if write for key, value in write(kind, puzzle).items()}


def place_json(place: Place) -> Json:
    if isinstance(place, Entry):
        return {"list": place.bank, "entry": place.number}
    if isinstance(place, Cage):
        return {"cage": place.cells}
    if isinstance(place, Marking):
        return {"marking": place.name, "cells": place.cells}
    if isinstance(place, Edge):
        return {"edge": place.cells}
    return {"corner": (place.row, place.column)} if isinstance(place, Corner) else {"cell": place}


def _placed(clues: Mapping[Any, str], key: str) -> list[Json]:
    return [{**place_json(place), key: clues[place]} for place in in_order(clues)]


def _ends(end: Callable[[tuple[str, ...]], object]) -> Writer:
    return lambda kind, puzzle: {side: list(map(end, margin)) for side, margin in puzzle.margins.items()}


def _bank(entry: Callable[[str], object]) -> Writer:
    return lambda kind, puzzle: {
        key: list(map(entry, own)) for key, own in puzzle.banks.items() if key == kind.key
    }


def _silhouette(kind: Figure, puzzle: Puzzle) -> Json:
    figure = puzzle.figure
    return {
        "silhouette": figure.outlines,
        "holes": figure.holes,
        "pieces": pieces_of(puzzle),
        "step": puzzle.step,
    }


def _extras(kind: ExtraRules, puzzle: Puzzle) -> Json:
    """Only the keys that the puzzle uses."""
    lists: Json = {
        key: [each.cells[0] if name in PARITIES else each.cells for each in markings_of(puzzle, name)]
        for name, key in KEYS.items()
    }
    return {key: own for key, own in (lists | {"edges": _placed(puzzle.edges, "token")}).items() if own}


WRITERS: dict[type[Kind], Writer | None] = {
    # Every puzzle has `grid` and `tiling`.
    Surface: None,
    InCells: None,
    Figure: _silhouette,
    Pictures: lambda kind, puzzle: {"panels": puzzle.pictures.outlines},
    Walls: lambda kind, puzzle: {"walls": puzzle.walls},
    Regions: lambda kind, puzzle: {"regions": puzzle.regions} if puzzle.regions else {},
    Cages: lambda kind, puzzle: {"cages": _placed(puzzle.cages, "label")},
    OnEdges: lambda kind, puzzle: {"edges": _placed(puzzle.edges, "token")},
    OnCorners: lambda kind, puzzle: {"corners": _placed(puzzle.corners, "token")},
    ExtraRules: _extras,
    Links: lambda kind, puzzle: {"links": links_of(puzzle)},
    Patches: lambda kind, puzzle: {"outlines": [*shapes.values()]} if (shapes := shapes_of(puzzle)) else {},
    AtEnds: _ends(lambda clues: clues[0] if clues else EMPTY),
    Stacks: _ends(lambda clues: list(map(int, clues))),
    ColouredRuns: _ends(list),
    Bank: _bank(str),
    Fleet: _bank(int),
}
