"""Draws a board and its marks in characters."""

from itertools import pairwise

from rich.text import Text

from solver.board import Cell
from solver.boxes import regions_of
from solver.marks import Marks
from solver.puzzle import EMPTY, OUTSIDE, VOID, Puzzle

ACROSS, DOWN = 4, 2
"""Characters from one cell's centre to the next, which makes cells about square."""

COLOURS = ("blue", "dark_orange3", "green", "magenta", "yellow", "cyan")
PICTURES = {
    EMPTY: "·",
    VOID: "███",
    OUTSIDE: " ",
    **dict(zip(("tri-nw", "tri-ne", "tri-se", "tri-sw"), "◸◹◿◺", strict=True)),
    **dict(zip(("tri-n", "tri-e", "tri-s", "tri-w"), "△▷▽◁", strict=True)),
    **dict(zip(("square", "wide", "tall", "diamond", "trap", "para"), "□▭▯◇⏢▱", strict=True)),
}
RISING, FALLING = "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}", "╲"
SOLID = {(0, 1): "───", (1, 0): "│", (1, 1): FALLING, (1, -1): RISING}
DOTTED = {(0, 1): "╌╌╌", (1, 0): "╎", (1, 1): "⋱", (1, -1): "⋰"}


class _Sheet:
    def __init__(self) -> None:
        self._characters: dict[tuple[int, int], tuple[str, str]] = {}

    def put(self, row: float, column: float, text: str, style: str = "") -> None:
        """Centres text on a point of the board."""
        start = round((column + 0.5) * ACROSS) - len(text) // 2
        for offset, character in enumerate(text):
            self._characters[round(row * DOWN), start + offset] = (character, style)

    def stroke(self, corners: tuple[Cell, ...], strokes: dict[Cell, str], dot: str, style: str) -> None:
        for (r1, c1), (r2, c2) in map(sorted, pairwise(corners)):
            length = max(r2 - r1, abs(c2 - c1), 1)
            down, right = (r2 - r1) / length, (c2 - c1) / length
            for step in range(length):
                shape = strokes.get((round(down), round(right)), "")
                self.put(r1 + down * (step + 0.5), c1 + right * (step + 0.5), shape, style)
            for step in range(length + 1):
                self.put(r1 + down * step, c1 + right * step, dot, style)

    def wall(self, first: Cell, second: Cell, style: str) -> None:
        row, column = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
        for along in (-0.5, 0, 0.5):
            if first[0] == second[0]:
                self._join(row + along, column, "│", style)
            else:
                self._join(row, column + along, "─" if along else "───", style)

    def _join(self, row: float, column: float, text: str, style: str) -> None:
        there, _ = self._characters.get((round(row * DOWN), round((column + 0.5) * ACROSS)), (text, ""))
        self.put(row, column, text if there in text else "┼", style)

    def text(self, height: int, width: int) -> Text:
        lines = []
        for y in range(height * DOWN - 1):
            line = Text.assemble(*(self._characters.get((y, x), " ") for x in range(width * ACROSS + 1)))
            line.rstrip()
            lines.append(line)
        return Text("\n", no_wrap=True).join(lines)


def drawing(puzzle: Puzzle, marks: Marks | None = None, stressed: frozenset[Cell] = frozenset()) -> Text:
    """`stressed` cells are shown in reverse video."""
    marks = marks or Marks()
    sheet = _Sheet()
    shown = {
        cell: PICTURES.get(token) or PICTURES.get(token[:4], token) for cell, token in puzzle.tokens.items()
    }
    for cell, text in shown.items():
        sheet.put(*cell, text, "dim")
    for cell in marks.shaded:
        sheet.put(*cell, "░░░", "dim")
    if regions := regions_of(puzzle):
        for r, c in puzzle.board.cells:
            for near in puzzle.board.neighbours((r, c), ((0, 1), (1, 0))):
                if regions[r][c] != regions[near[0]][near[1]]:
                    sheet.wall((r, c), near, "dim")
    for wall in marks.walls:
        sheet.wall(*wall, COLOURS[0])
    for path in marks.paths:
        sheet.stroke(path, DOTTED, "∘", "")
    for index, polygon in enumerate(marks.polygons):
        sheet.stroke((*polygon, polygon[0]), SOLID, "●", COLOURS[index % len(COLOURS)])
    for row, column, text in marks.written:
        shown[row, column] = text
        sheet.put(row, column, text, COLOURS[-1])
    for cell in puzzle.clues:
        sheet.put(*cell, shown[cell], "bold")
    for cell in stressed & shown.keys():
        sheet.put(*cell, shown[cell], "bold reverse")
    return sheet.text(puzzle.board.height, puzzle.board.width)
