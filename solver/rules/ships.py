"""A fleet of straight ships that do not touch. `solver.checks.ships` judges what is built here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.engine.model import Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symbols import WATER
from solver.rules.ships_clues import LineCount, fleet_of


class Ship(NamedTuple):
    """One place where a ship may lie."""

    cells: list[Cell]
    parts: list[str]
    """What each cell would show."""
    literal: Lit


def place_fleet(
    model: Model, puzzle: Puzzle, sea: Board, counts: Sequence[LineCount] = (), *, all_given: bool = True
) -> list[Ship]:
    """Shade the fleet in `sea`, a rectangle of the puzzle's cells. A ship matches the parts that it covers.

    Unless `all_given`, printed parts may also be left out.
    """
    clues = {cell: token for cell, token in puzzle.clues.items() if cell in sea.cells}
    room = _room(sea, clues, counts)
    ships: list[Ship] = []
    for length, number in fleet_of(puzzle).items():
        alike = [
            Ship(cells, parts, model.new())
            for cells, parts in _placements(sea, length)
            if model.explaining
            or not any(
                room[cell, cells[0][0] == cells[-1][0]] < length or clues.get(cell, part) != part
                for cell, part in zip(cells, parts, strict=True)
            )
        ]
        (rule := model.rule("fleet")).exactly(number, [ship.literal for ship in alike])
        if model.explaining:
            model.subjects[rule] = f"a ship of length {length}"
        ships += alike
        model.budget.check()
    covering: dict[Cell, list[Lit]] = {cell: [] for cell in sorted(sea.cells)}
    matching: dict[Cell, list[Lit]] = defaultdict(list)
    for cells, parts, literal in ships:
        for cell, part in zip(cells, parts, strict=True):
            covering[cell].append(literal)
            if clues.get(cell) == part:
                matching[cell].append(literal)
    shaded = {cell: model.define.one_of(literals) for cell, literals in covering.items()}
    for cell, literal in shaded.items():
        model.mark(Atom("shaded", (cell,)), literal)
    _keep_apart(model, ships, shaded)
    for end, line, count in counts:
        model.clue("count", end).exactly(count, [shaded[cell] for cell in line])
    for cell, token in clues.items():
        rule = model.clue("given", cell)
        if token == WATER:
            rule.all_of([~shaded[cell]])
            continue
        if all_given:
            rule.all_of([shaded[cell]])
            rule.any_of(matching[cell])
        rule.none_of(ship for ship in covering[cell] if ship not in matching[cell])
    return ships


def _placements(sea: Board, length: int) -> Iterator[tuple[list[Cell], list[str]]]:
    ways = ((sea.rows, "ship-w", "ship-e"), (sea.columns, "ship-n", "ship-s"))
    for lines, first, last in ways[: 1 + (length > 1)]:
        parts = [first, *["ship-middle"] * (length - 2), last] if length > 1 else ["ship-single"]
        for line in lines:
            for start in range(len(line) - length + 1):
                yield line[start : start + length], parts


def _room(sea: Board, clues: Mapping[Cell, str], counts: Sequence[LineCount]) -> dict[tuple[Cell, bool], int]:
    """The longest ship that may pass through a cell, across (True) or down, by the clues near it."""
    longest = max(sea.height, sea.width)
    room = {(cell, across): longest for cell in sea.cells for across in (True, False)}
    water = [cell for cell, token in clues.items() if token == WATER]
    for end, line, count in counts:
        across = end[0] == line[0][0]
        for cell in line:
            room[cell, across] = min(count, room[cell, across])
        if not count:
            water += line
    room.update(((cell, across), 0) for cell in water for across in (True, False))
    return room


def _keep_apart(model: Model, ships: Sequence[Ship], shaded: Mapping[Cell, Lit]) -> None:
    """Ships touch exactly when they share a corner of the grid."""
    at_corner: dict[Cell, list[Lit]] = defaultdict(list)
    for cells, _, literal in ships:
        (top, left), (bottom, right) = cells[0], cells[-1]
        for row in range(top, bottom + 2):
            for column in range(left, right + 2):
                at_corner[row, column].append(literal)
    (top, left), (bottom, right) = min(shaded), max(shaded)
    for (row, column), literals in at_corner.items():
        if top < row <= max(bottom, top + 1) and left < column <= max(right, left + 1):
            rule = model.rule("touch")
            rule.at_most_one(literals)
            if (row, column) in shaded:
                rule.at_most_one([shaded[row, column], shaded[row - 1, column - 1]])
                rule.at_most_one([shaded[row - 1, column], shaded[row, column - 1]])
