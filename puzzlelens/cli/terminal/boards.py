"""Draws a board, its clues and its marks in characters."""

import shutil
import textwrap
from collections.abc import Collection, Sequence
from math import dist

from rich.text import Text

from puzzlelens.cli.terminal.characters import CROSS, DOTTED, SOLID, Sheet
from puzzlelens.cli.terminal.clues import ON_LINES
from puzzlelens.cli.terminal.graphs import graph_lines
from puzzlelens.cli.terminal.hexagons import hexagon_lines
from puzzlelens.cli.terminal.pictures import picture_lines
from puzzlelens.cli.terminal.segments import segment_lines
from puzzlelens.cli.terminal.stroke_shapes import shape_lines
from puzzlelens.results.wording import word_along
from solver.catalogue import layout_of
from solver.clues.appearance import emblem_of, marks_ships, marks_words
from solver.clues.arithmetic import Claims
from solver.clues.at_ends import AtEnds, Runs
from solver.clues.banks import Pieces
from solver.clues.cages import Cages
from solver.clues.extras import ExtraRules, markings_of, rules_in
from solver.clues.graphs import Graph
from solver.clues.grids import Dots, Hexagons, Islands
from solver.clues.in_cells import BlackNumbers, SplitCells
from solver.clues.layout import Layout
from solver.clues.on_lines import OnLines
from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.loose_pieces import piece_cells
from solver.puzzle.margins import locate
from solver.puzzle.marks import Marks
from solver.puzzle.places import (
    Place,
    only_cells,
    short_name,
)
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID, Puzzle
from solver.puzzle.strokes import cells_along, steps_of
from solver.puzzle.symbols import WATER
from solver.puzzle.tokens import CIRCLE, GREY, IN, OUT, SIGNS, SPOT, TREE

COLOURS = ("blue", "dark_orange3", "green", "magenta", "yellow", "cyan")
PICTURES = {
    EMPTY: "·",
    VOID: "███",
    OUTSIDE: " ",
    WATER: "≈",
    **dict(zip(("tri-nw", "tri-ne", "tri-se", "tri-sw"), "◸◹◿◺", strict=True)),
    **dict(zip(("tri-n", "tri-e", "tri-s", "tri-w"), "△▷▽◁", strict=True)),
    **dict(zip(("square", "wide", "tall", "diamond", "trap", "para"), "□▭▯◇⏢▱", strict=True)),
    **{f"ship-{part}": shape for part, shape in zip(("n", "e", "s", "w"), "▲▶▼◀", strict=True)},
    "ship-single": "●",
    "ship-middle": "■",
    CIRCLE: "○",
    SPOT: "●",
    GREY: "░░░",
    TREE: "♣",
    **{f"arrow-{way}": arrow for way, arrow in zip("nesw", "↑→↓←", strict=True)},
    **SIGNS,
}
EMBLEMS = {"star": "★", "lamp": "☼", "tent": "▲"}
ARROWS = {"top": "↓↑", "bottom": "↑↓", "left": "→←", "right": "←→"}
"""In, then out."""
LIST_WIDTH = 78
UNLIMITED = 10_000


def drawing(
    puzzle: Puzzle,
    marks: Marks | None = None,
    stressed: Collection[Place] = (),
    width: int | None = None,
    tinted: Collection[Cell] = (),
) -> Text:
    """`stressed` places are in reverse video, and `tinted` cells underlined. `width` is the terminal's."""
    marks, layout = marks or Marks(), layout_of(puzzle)
    width = width or shutil.get_terminal_size((UNLIMITED, 0)).columns
    cells = frozenset(only_cells(stressed))
    if puzzle.silhouette:
        from puzzlelens.cli.terminal.figures import silhouette_lines

        lines = silhouette_lines(puzzle.silhouette, marks.polygons, width, COLOURS)
    elif layout.has(Graph):
        lines = graph_lines(puzzle, marks, cells, width, COLOURS[0])
    elif layout.has(Claims):
        lines = segment_lines(puzzle, marks, cells, tinted, width, COLOURS[0])
    elif layout.has(Hexagons):
        lines = hexagon_lines(puzzle, marks, cells, layout.marks, COLOURS)
    elif layout.has(Runs) and "walls" not in layout.marks:
        lines = picture_lines(puzzle, marks, cells, _span(puzzle), width, tinted)
    elif marks_words(layout):
        lines = _letters(puzzle, marks, cells)
    else:
        lines = _board(puzzle, marks, stressed, width, tinted)
    for thermometer in markings_of(puzzle, "thermometer"):
        lines.append(Text(f"Thermometer: {' < '.join(map(short_name, thermometer.cells))}"))
    words = {word_along(puzzle, path): path for path in marks.paths if marks_words(layout)}
    for key, entries in puzzle.banks.items():
        if any(bank.key == key for bank in layout.all(Pieces)):
            lines += [Text(f"{key.capitalize()}:"), *_pieces(entries, min(width, LIST_WIDTH))]
            continue
        if layout.has(StrokeShapes):
            lines += [Text(f"{key.capitalize()}:"), *shape_lines(entries, min(width, LIST_WIDTH))]
            continue
        # Wrapping must not part a word from its place.
        placed = [f"{e}_{'-'.join(map(short_name, words[e]))}" if e in words else e for e in entries]
        text = f"{key.capitalize()}: {', '.join(placed)}"
        wrapped = textwrap.wrap(text, min(width, LIST_WIDTH), subsequent_indent="  ", break_on_hyphens=False)
        lines += [Text(line.replace("_", " ")) for line in wrapped]
    return Text("\n", no_wrap=True).join(lines)


def _pieces(entries: Sequence[str], width: int) -> list[Text]:
    """Side by side, in as many rows as they need."""
    rows, column = [dict[Cell, str]()], 0
    for cells in map(piece_cells, entries):
        length = 1 + max(c for _, c in cells)
        if column and 4 * (column + length) >= width:
            rows, column = [*rows, {}], 0
        rows[-1] |= {(r, column + c): token for (r, c), token in cells.items()}
        column += length + 1
    lines = []
    for row in filter(None, rows):
        sheet = Sheet()
        for (r, c), token in row.items():
            sheet.put(r, c, PICTURES.get(token, token), "bold")
            for near in sorted({(r + down, c + right) for down, right in SIDE_STEPS} - row.keys()):
                sheet.wall((r, c), near, "dim")
        lines += sheet.lines(range(max(row)[0] + 1), range(max(c for _, c in row) + 1))
    return lines


def _span(puzzle: Puzzle) -> tuple[range, range]:
    rows, columns = zip(*puzzle.tokens, *puzzle.outside, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _board(
    puzzle: Puzzle, marks: Marks, stressed: Collection[Place], width: int, tinted: Collection[Cell]
) -> list[Text]:
    layout, (rows, columns) = layout_of(puzzle), _span(puzzle)
    shown = {cell: _look(puzzle, cell, token) for cell, token in (puzzle.tokens | puzzle.outside).items()}
    texts = [*shown.values(), *(text for _, _, text in marks.written)]
    is_narrow = all(len(text) == 1 or text == PICTURES[VOID] for text in texts)
    is_plain = not (marks.polygons or marks.paths or (marks.shaded and not layout.has(AtEnds)))
    is_narrow = is_narrow and not (layout.has(ExtraRules) and rules_in(puzzle))
    squeezed = is_narrow and is_plain and not layout.has(Cages, OnLines) and 4 * len(columns) >= width
    is_wide = layout.has(SplitCells) or any(len(text) > 3 for text in shown.values())
    # A label must fit between two corners.
    for_labels = max((len(label) // 2 * 2 + 2 for label in puzzle.cages.values()), default=0)
    sheet = Sheet(max(6 if is_wide else 2 if squeezed else 4, for_labels))
    shown |= {cell: "█" * (sheet.across - 1) for cell, token in puzzle.tokens.items() if token == VOID}
    shown |= {cell: CROSS for cell in marks.crossed if puzzle.tokens.get(cell) == EMPTY}
    for cell, text in shown.items():
        sheet.put(*cell, text, "dim")
    solid = set()
    for cell in marks.shaded:
        # With no counts, the ships are chosen among printed ones, and must stand out from those.
        if marks_ships(layout) and layout.has(AtEnds):
            shown[cell] = PICTURES[_ship_part(cell, {*marks.shaded, *_printed_parts(puzzle)})]
            sheet.put(*cell, shown[cell], COLOURS[0])
        elif emblem := emblem_of(layout):
            shown[cell] = EMBLEMS[emblem]
            sheet.put(*cell, shown[cell], COLOURS[0])
        elif layout.marks == ("shaded",):
            sheet.put(*cell, "█" * (sheet.across - 1), COLOURS[0])
            solid.add(cell)
        else:
            sheet.put(*cell, "░" * (sheet.across - 1), "dim")
    for kind, draw in layout.look_up(ON_LINES):
        if draw:
            draw(kind, sheet, puzzle, stressed)
    for wall in marks.walls:
        sheet.wall(*wall, COLOURS[0])
    for first, second, count in marks.bridges:
        if puzzle.board.cells.issuperset((first, second)):
            sheet.span(first, second, ("─│", "═║")[count > 1], COLOURS[0])
    _draw_lines(sheet, layout, marks)
    on_route = {cell for step in steps_of(marks) for cell in step}
    for (row, column), token in puzzle.printed.items():
        if token == GREY and (row, column) in on_route:
            for aside in (-1, 1):
                sheet.put(row, column + aside / sheet.across, "░", "bold")
        elif layout.has(BlackNumbers):
            sheet.put(row, column, "█" * (sheet.across - 1), "dim")
            sheet.put(row, column, token, "bold reverse")
        else:
            style = f"bold reverse {COLOURS[0]}" if (row, column) in solid else "bold"
            sheet.put(row, column, shown[row, column], style)
    for row, column, text in marks.written:
        if layout.surface.written_over or (row, column) not in puzzle.clues:
            sheet.put(row, column, " " * len(shown.get((row, column), "")), "dim")
            shown[row, column] = text
            sheet.put(row, column, text, COLOURS[-1])
    for cell in shown.keys() & only_cells(stressed):
        sheet.put(*cell, shown[cell], "bold reverse")
    sheet.underline(tinted)
    return sheet.lines(rows, columns)


def _look(puzzle: Puzzle, cell: Cell, token: str) -> str:
    if token == EMPTY and layout_of(puzzle).has(Dots, Islands, StrokeShapes):
        return " "
    if token in (IN, OUT) and (where := locate(cell, puzzle.board)):
        return ARROWS[where[0]][token == OUT]
    return PICTURES.get(token) or PICTURES.get(token[:4], token.replace(SPLIT, "\\"))


def _draw_lines(sheet: Sheet, layout: Layout, marks: Marks) -> None:
    """A lone route has no dots, which would pass for spots. Among other marks, dots show its corners."""
    steps = steps_of(marks)
    is_mixed = len(layout.marks) > 1
    if not is_mixed and all(dist(*step) == 1 for step in steps):
        for step in steps:
            sheet.link(*step, COLOURS[0])
        return
    for path in marks.paths:
        sheet.stroke(path, DOTTED, "∘", "")
    for index, polygon in enumerate(marks.polygons):
        sheet.stroke((*polygon, polygon[0]), SOLID, "●", COLOURS[index % len(COLOURS)])


def _printed_parts(puzzle: Puzzle) -> list[Cell]:
    return [cell for cell, token in puzzle.clues.items() if token != WATER]


def _ship_part(cell: Cell, ships: set[Cell]) -> str:
    """An end points away from its one neighbour."""
    away = zip("swne", SIDE_STEPS, strict=True)
    ends = [end for end, (down, right) in away if (cell[0] + down, cell[1] + right) in ships]
    return f"ship-{'middle' if len(ends) > 1 else ends[0] if ends else 'single'}"


def _letters(puzzle: Puzzle, marks: Marks, stressed: frozenset[Cell]) -> list[Text]:
    """Letters outside the marked words are small, so that the words stand out without colour too."""
    letters = {cell: PICTURES.get(token, token) for cell, token in puzzle.tokens.items()}
    letters |= {(row, column): text for row, column, text in marks.written if (row, column) in letters}
    sheet = Sheet(1 + max(map(len, letters.values())), 1)
    for cell, token in letters.items():
        sheet.put(*cell, token.lower() if marks.paths else token, "dim" if marks.paths else "")
    for index, path in enumerate(marks.paths):
        for cell in cells_along(path) if puzzle.board.cells.issuperset(path) else ():
            sheet.put(*cell, letters[cell], f"bold {COLOURS[index % len(COLOURS)]}")
    for cell in stressed & puzzle.tokens.keys():
        sheet.put(*cell, letters[cell], "bold reverse")
    return sheet.lines(*_span(puzzle))
