"""Draws a board of hexagons in characters, the way up that it is printed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import atan2, pi

from rich.text import Text

from puzzlelens.cli.terminal.characters import CROSS, FALLING, RISING, Sheet
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Puzzle
from solver.puzzle.strokes import Step, step_between, steps_of
from solver.puzzle.tokens import pointer

ARROWS = "→↘↓↙←↖↑↗"
Stroke = tuple[tuple[int, int, str], ...]
"""Texts, each with how many characters down and right of a cell's centre it stands."""


@dataclass(frozen=True)
class _Honeycomb:
    down: Cell
    right: Cell
    """Characters to the next row and to the next column."""
    sides: Mapping[Cell, Stroke]
    lines: Mapping[Cell, Stroke]
    """Both are by the step to a later cell: the side that parts the two, and the line that joins them."""

    def centre(self, cell: Cell) -> Cell:
        row, column = cell
        return row * self.down[0] + column * self.right[0], row * self.down[1] + column * self.right[1]


_POINTED = _Honeycomb(
    (2, 2),
    (0, 4),
    sides={(0, 1): ((0, 2, "│"),), (1, 0): ((1, 1, RISING),), (1, -1): ((1, -1, FALLING),)},
    lines={(0, 1): ((0, 2, "───"),), (1, 0): ((1, 1, FALLING),), (1, -1): ((1, -1, RISING),)},
)
_FLAT = _Honeycomb(
    (2, 0),
    (1, 4),
    sides={(0, 1): ((1, 2, RISING),), (1, 0): ((1, 0, "___"),), (1, -1): ((1, -2, FALLING),)},
    lines={},
)
# A slanting line needs a row of its own between two cells.
_FLAT_WITH_LINES = replace(
    _FLAT,
    down=(4, 0),
    right=(2, 4),
    lines={
        (0, 1): ((1, 2, FALLING),),
        (1, 0): tuple((down, 0, "│") for down in (1, 2, 3)),
        (1, -1): ((1, -2, RISING),),
    },
)


def hexagon_lines(
    puzzle: Puzzle, marks: Marks, stressed: frozenset[Cell], kinds: Sequence[str], colours: Sequence[str]
) -> list[Text]:
    """Rules would hide an answer of lines or walls, so those `kinds` of board have none."""
    board, has_lines = puzzle.board, "polygons" in kinds or "paths" in kinds
    comb = _POINTED if puzzle.tiling == "hexagons" else _FLAT_WITH_LINES if has_lines else _FLAT
    sheet = Sheet(1, 1)

    def draw(step: Step, strokes: Mapping[Cell, Stroke], style: str) -> None:
        (r1, c1), (r2, c2) = step
        y, x = comb.centre(step[0])
        for down, right, text in strokes.get((r2 - r1, c2 - c1), ()):
            sheet.put(y + down, x + right, text, style)

    for r, c in () if has_lines else board.cells:
        for near in ((r + down, c + right) for down, right in board.tiling.steps):
            if "walls" not in kinds or near not in board.cells:
                draw(step_between((r, c), near), comb.sides, "dim")
    for wall in marks.walls:
        draw(step_between(*wall), comb.sides, colours[0])
    steps = steps_of(marks) if has_lines else ()
    for step in steps:
        draw(step, comb.lines, colours[0])

    looks = {cell: _look(puzzle, token) for cell, token in puzzle.tokens.items() if token != OUTSIDE}
    answer = {
        **{cell: ("●", colours[0]) for step in steps for cell in step},
        **dict.fromkeys(marks.crossed, (CROSS, "dim")),
        **dict.fromkeys(marks.shaded, ("███", "")),
        **{(row, column): (text, colours[-1]) for row, column, text in marks.written},
        **_room_letters(puzzle, marks, colours),
    }
    looks |= {cell: look for cell, look in answer.items() if cell in board.cells - puzzle.clues.keys()}
    for cell, (text, style) in looks.items():
        sheet.put(*comb.centre(cell), text, "bold reverse" if cell in stressed else style)
    rows, columns = zip(*map(comb.centre, looks), strict=True)
    return sheet.lines(range(min(rows), max(rows) + 1), range(min(columns) - 2, max(columns) + 2))


def _look(puzzle: Puzzle, token: str) -> tuple[str, str]:
    if aimed := pointer(token):
        down, right = puzzle.board.tiling.centre(aimed[1])
        return f"{aimed[0]}{ARROWS[round(atan2(down, right) / (pi / 4)) % len(ARROWS)]}", "bold"
    return {EMPTY: ("·", "dim"), VOID: ("▒▒▒", "dim")}.get(token, (token, "bold"))


def _room_letters(puzzle: Puzzle, marks: Marks, colours: Sequence[str]) -> dict[Cell, tuple[str, str]]:
    """Slanting walls are hard to follow, so each part that they cut off has a letter too."""
    rooms = puzzle.board.groups(puzzle.board.cells, marks.walls) if marks.walls else []
    return {
        cell: (chr(ord("a") + index % 26), colours[index % len(colours)])
        for index, room in enumerate(rooms if len(rooms) > 1 else ())
        for cell in room
    }
