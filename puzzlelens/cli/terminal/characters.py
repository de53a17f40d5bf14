"""A sheet of characters on which a board's points can be written to."""

from collections.abc import Iterable
from itertools import pairwise

from rich.text import Text

from solver.puzzle.board import Cell

RISING, FALLING = "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}", "╲"
CROSS = "\N{MULTIPLICATION SIGN}"
SOLID = {(0, 1): "───", (1, 0): "│", (1, 1): FALLING, (1, -1): RISING}
DOTTED = {(0, 1): "╌╌╌", (1, 0): "╎", (1, 1): "⋱", (1, -1): "⋰"}
JOINTS = " ╶╵└╴─┘┴╷┌│├┐┬┤┼"
"""Indexed by the sum of the arms that meet."""
HEAVY_JOINTS = " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋"
RIGHT, UP, LEFT, DOWN = 1, 2, 4, 8


class Sheet:
    def __init__(self, across: int = 4, down: int = 2) -> None:
        """Characters from one cell's centre to the next. Twice as many across makes cells about square."""
        self.across, self.down = across, down
        self._characters: dict[tuple[int, int], tuple[str, str]] = {}
        self._arms: dict[tuple[float, float], int] = {}

    def put(self, row: float, column: float, text: str, style: str = "") -> None:
        """Centres text on a point of the board."""
        start = round(column * self.across) + self.across // 2 - len(text) // 2
        for offset, character in enumerate(text):
            self._characters[round(row * self.down), start + offset] = (character, style)

    def underline(self, cells: Iterable[Cell]) -> None:
        """A tint that shows on any background."""
        for row, column in cells:
            for x in range(column * self.across + (self.across > 1), (column + 1) * self.across):
                character, style = self._characters.get((row * self.down, x), (" ", ""))
                self._characters[row * self.down, x] = character, f"{style} underline".strip()

    def stroke(self, corners: tuple[Cell, ...], strokes: dict[Cell, str], dot: str, style: str) -> None:
        for (r1, c1), (r2, c2) in map(sorted, pairwise(corners)):
            length = max(r2 - r1, abs(c2 - c1), 1)
            down, right = (r2 - r1) / length, (c2 - c1) / length
            for step in range(length):
                shape = strokes.get((round(down), round(right)), "")
                self.put(r1 + down * (step + 0.5), c1 + right * (step + 0.5), shape, style)
            for step in range(length + 1):
                self.put(r1 + down * step, c1 + right * step, dot, style)

    def wall(self, first: Cell, second: Cell, style: str, joints: str = JOINTS) -> None:
        middle = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
        self._bar(*middle, style, joints, upright=first[0] == second[0])

    def link(self, first: Cell, second: Cell, style: str) -> None:
        """Joins the centres of two cells that share a side."""
        middle = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
        self._bar(*middle, style, JOINTS, upright=first[1] == second[1])

    def span(self, first: Cell, second: Cell, looks: str, style: str) -> None:
        """Fills the space between two cells of a row with the first of `looks`, or of a column the second."""
        (top, left), (bottom, right) = sorted((first, second))
        for step in range(1, (right - left) * self.across if top == bottom else 0):
            self.put(top, left + step / self.across, looks[0], style)
        for step in range(1, (bottom - top) * self.down if left == right else 0):
            self.put(top + step / self.down, left, looks[1], style)

    def _bar(self, row: float, column: float, style: str, joints: str, *, upright: bool) -> None:
        if upright:
            self.put(row, column, joints[UP | DOWN], style)
            ends = {(row - 0.5, column): DOWN, (row + 0.5, column): UP}
        else:
            self.put(row, column, joints[LEFT | RIGHT] * (self.across - 1), style)
            ends = {(row, column - 0.5): RIGHT, (row, column + 0.5): LEFT}
        for corner, arm in ends.items():
            self._arms[corner] = self._arms.get(corner, 0) | arm
            self.put(*corner, joints[self._arms[corner]], style)

    def lines(self, rows: range, columns: range) -> list[Text]:
        """These cells, and any walls round them. A stray mark may be any distance away, and is left out."""
        ys = range(rows.start * self.down - 1, (rows.stop - 1) * self.down + 2)
        xs = range(columns.start * self.across, columns.stop * self.across + 1)
        lines = [Text.assemble(*(self._characters.get((y, x), " ") for x in xs)) for y in ys]
        for line in lines:
            line.rstrip()
        return lines[not lines[0] : len(lines) - (not lines[-1])]
