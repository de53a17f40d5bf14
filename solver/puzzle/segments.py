"""Seven-segment digits on a board. Each takes five rows and three columns, with a cell for each segment."""

from collections.abc import Collection

from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.places import short_name

Display = tuple[Cell, ...]
"""The segments of one digit, in reading order."""

PLACES = ((0, 0), (1, -1), (1, 1), (2, 0), (3, -1), (3, 1), (4, 0))
"""From the top segment."""
MIDDLE = 3
_DRAWN = "###.### ..#..#. #.###.# #.##.## .###.#. ##.#.## ##.#### #.#..#. ####### ####.##"
FORMS = tuple(tuple(mark == "#" for mark in form) for form in _DRAWN.split())
"""For each of 0 to 9, which segments draw it."""


def displays_of(cells: Collection[Cell]) -> list[Display]:
    """In reading order. Raises InputError if a cell is part of no whole digit."""
    left, displays = set(cells), []
    for row, column in sorted(cells):
        if (row, column) in left:
            display = tuple((row + down, column + right) for down, right in PLACES)
            if missing := [cell for cell in display if cell not in left]:
                raise InputError(
                    f"the digit whose top is {short_name((row, column))} has no claim at "
                    f"{short_name(missing[0])}; each of its seven segments needs one, or a ?"
                )
            left.difference_update(display)
            displays.append(display)
    return displays
