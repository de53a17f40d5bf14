"""A drawn graph in characters: its nodes, with dots along the links."""

from collections.abc import Collection

from rich.text import Text

from puzzlelens.cli.terminal.characters import Sheet
from solver.catalogue import layout_of
from solver.clues.graphs import NameBoxes, Patches
from solver.puzzle.board import Cell
from solver.puzzle.graphs import links_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import CIRCLE

_WIDEST_CELL = 4


def graph_lines(puzzle: Puzzle, marks: Marks, stressed: Collection[Cell], width: int, pen: str) -> list[Text]:
    """The links of a quilt are left out, as patches next to each other show them."""
    layout, board = layout_of(puzzle), puzzle.board
    sheet = Sheet(max(min(_WIDEST_CELL, (width - 1) // (board.width + 2)), 1), 1)
    lines = [] if layout.has(Patches) else [(*pair, "·", "dim") for pair in links_of(puzzle)]
    lines += [(a, b, "•", pen) for a, b, _ in marks.bridges if board.cells.issuperset((a, b))]
    for (r1, c1), (r2, c2), dot, style in lines:
        count = max(abs(r2 - r1), abs(c2 - c1) * sheet.across // 2, 1)
        for step in range(count):
            sheet.put(r1 + (r2 - r1) * step / count, c1 + (c2 - c1) * step / count, dot, style)
    written = {(row, column): text for row, column, text in marks.written}
    on_path = {cell for first, second, _ in marks.bridges for cell in (first, second)}
    for cell in sorted(board.cells):
        token = puzzle.tokens[cell]
        text = written.get(cell, " " if token in (EMPTY, CIRCLE) else token)
        if layout.has(Patches):
            text = text.upper() if cell in on_path else text
        else:
            text = f"[{text:^6}]" if layout.has(NameBoxes) and token == EMPTY else f"({text})"
        style = pen if cell in written or cell in on_path else "bold"
        sheet.put(*cell, text, "bold reverse" if cell in stressed else style)
    return sheet.lines(range(board.height), range(-1, board.width + 1))
