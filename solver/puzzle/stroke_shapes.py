"""Shapes drawn from corner to corner of square cells, and how a bank spells them.

A corner is named by the cell whose top left it is. `00-01-10-20` is a line through four corners, each a row
and a column, and `+` separates lines. A digit stands for its seven-segment form.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from solver.puzzle.atoms import Atom
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.fences import ends_of, sides_round
from solver.puzzle.strokes import Step, cells_along, heading, is_straight, step_between

Shape = frozenset[Step]
"""Its strokes. Each is a side or a diagonal of one cell, given by its two corners."""

RISING = "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}"
FALLING = "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER LEFT TO LOWER RIGHT}"
SLANTS = {RISING: ((0, 1), (1, 0)), FALLING: ((0, 0), (1, 1))}
"""An answer writes one of these in the cell that a slanted stroke crosses."""
SEVEN_SEGMENTS = {
    "0": "00-01-21-20-00",
    "1": "00-20",
    "2": "00-01-11-10-20-21",
    "3": "00-01-21-20+10-11",
    "4": "00-10-11+01-21",
    "5": "01-00-10-11-21-20",
    "6": "01-00-20-21-11-10",
    "7": "00-01-21",
    "8": "00-01-21-20-00+10-11",
    "9": "11-10-00-01-21-20",
}
_LINE = "[0-9]{2}(-[0-9]{2})+"


@lru_cache(maxsize=256)
def shape_of(entry: str) -> Shape:
    """Empty if the entry spells none."""
    text = SEVEN_SEGMENTS.get(entry, entry)
    if not re.fullmatch(rf"{_LINE}(\+{_LINE})*", text):
        return frozenset()
    lines = [
        [(int(row), int(column)) for row, column in map(tuple, line.split("-"))] for line in text.split("+")
    ]
    if not all(is_straight(*ends) for line in lines for ends in pairwise(line)):
        return frozenset()
    return at_origin(step_between(*ends) for line in lines for ends in pairwise(cells_along(line)))


def shape_entry(strokes: Iterable[Step]) -> str:
    """The same text wherever the shape lies, and however it was spelt."""
    shape = at_origin(strokes)
    spelt = "+".join("-".join(f"{row}{column}" for row, column in line) for line in lines_of(shape))
    return next((digit for digit in SEVEN_SEGMENTS if shape_of(digit) == shape), spelt)


def lines_of(strokes: Iterable[Step]) -> list[list[Cell]]:
    """The strokes as a few lines, each by its ends and bends."""
    left, lines = set(strokes), []
    while left:
        ends = [corner for stroke in left for corner in stroke]
        line = [min(ends, key=lambda corner: (ends.count(corner) % 2 == 0, corner))]
        while onward := sorted(
            end for stroke in left if line[-1] in stroke for end in stroke if end != line[-1]
        ):
            ahead = [end for end in onward if line[1:] and heading(line[-1], end) == heading(*line[-2:])]
            end = (ahead or onward)[0]
            left.remove(step_between(line[-1], end))
            line[len(line) - bool(ahead) :] = [end]
        lines.append(line)
    return lines


def points_of(strokes: Iterable[Step]) -> set[Cell]:
    return {corner for stroke in strokes for corner in stroke}


def extent_of(shape: Shape) -> Cell:
    """Its height and width, if it lies at the origin."""
    rows, columns = zip(*points_of(shape), strict=True)
    return max(rows), max(columns)


def moved(strokes: Iterable[Step], down: int, right: int) -> Shape:
    return frozenset(((r1 + down, c1 + right), (r2 + down, c2 + right)) for (r1, c1), (r2, c2) in strokes)


def at_origin(strokes: Iterable[Step]) -> Shape:
    shape = frozenset(strokes)
    rows, columns = zip(*points_of(shape) or [(0, 0)], strict=True)
    return moved(shape, -min(rows), -min(columns))


def turns_of(shape: Shape) -> frozenset[Shape]:
    turns = [shape]
    for _ in range(3):
        turns.append(at_origin(step_between((c1, -r1), (c2, -r2)) for (r1, c1), (r2, c2) in turns[-1]))
    return frozenset(turns)


def parts_of(strokes: Iterable[Step]) -> list[Shape]:
    """The largest groups of strokes that are joined at corners."""
    parts: list[tuple[set[Cell], set[Step]]] = []
    for stroke in sorted(strokes):
        points, own = set(stroke), {stroke}
        for met in [part for part in parts if not part[0].isdisjoint(stroke)]:
            parts.remove(met)
            points, own = points | met[0], own | met[1]
        parts.append((points, own))
    return [frozenset(own) for _, own in parts]


def holes_of(shape: Shape) -> frozenset[Cell]:
    """The cells that its level and upright strokes enclose."""
    rows, columns = (range(min(axis) - 1, max(axis) + 1) for axis in zip(*points_of(shape), strict=True))
    enclosed = {(row, column) for row in rows for column in columns}
    outside = [min(enclosed)]
    enclosed.remove(outside[0])
    for cell in outside:
        for (down, right), side in zip(SIDE_STEPS, sides_round(cell), strict=True):
            if (near := (cell[0] + down, cell[1] + right)) in enclosed and ends_of(side) not in shape:
                enclosed.remove(near)
                outside.append(near)
    return frozenset(enclosed)


def atom_of(stroke: Step) -> Atom:
    """The mark that draws it."""
    (top, first), (bottom, second) = stroke
    if top == bottom:
        return Atom("wall", ((top - 1, first), (top, first)))
    if first == second:
        return Atom("wall", ((top, first - 1), (top, first)))
    return Atom("written", ((top, min(first, second)),), FALLING if first < second else RISING)


def slant_in(cell: Cell, text: str) -> Step:
    (stroke,) = moved([SLANTS[text]], *cell)
    return stroke


def is_slanted(stroke: Step) -> bool:
    return all(heading(*stroke))
