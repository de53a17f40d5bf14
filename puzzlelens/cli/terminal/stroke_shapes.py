"""A bank of shapes that are made of strokes, drawn in characters."""

from collections.abc import Sequence

from rich.text import Text

from puzzlelens.cli.terminal.characters import Sheet
from solver.puzzle.stroke_shapes import atom_of, extent_of, moved, shape_of


def shape_lines(entries: Sequence[str], width: int) -> list[Text]:
    """Side by side, in as many rows as they need."""
    sheet, top, left, bottom = Sheet(2), 0, 0, 0
    columns = max(width // sheet.across - 1, 1)
    for shape in filter(None, map(shape_of, entries)):
        height, length = extent_of(shape)
        if left and left + length > columns:
            top, left = bottom + 1, 0
        for kind, cells, text in map(atom_of, moved(shape, top, left)):
            if kind == "wall":
                sheet.wall(cells[0], cells[1], "bold")
            else:
                sheet.put(*cells[0], text, "bold")
        left, bottom = left + length + 2, max(bottom, top + height)
    return sheet.lines(range(bottom), range(columns))
