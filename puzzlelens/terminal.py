"""Draws a board, its clues and its marks in characters."""

import shutil
import textwrap

from rich.text import Text

from puzzlelens.characters import DOTTED, SOLID, Sheet
from puzzlelens.places import short_name
from puzzlelens.terminal_figures import silhouette_lines
from puzzlelens.wording import word_along
from solver.board import SIDE_STEPS, Cell
from solver.boxes import regions_of
from solver.marks import Marks
from solver.puzzle import EMPTY, OUTSIDE, SPLIT, VOID, Puzzle
from solver.strokes import cells_along
from solver.symbols import WATER
from vision.drawing.board import layout_of
from vision.drawing.marks import marks_ships, marks_words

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
}
LIST_WIDTH = 78
UNLIMITED = 10_000


def drawing(
    puzzle: Puzzle,
    marks: Marks | None = None,
    stressed: frozenset[Cell] = frozenset(),
    width: int | None = None,
) -> Text:
    """`stressed` cells are shown in reverse video. `width` is the terminal's unless it is given."""
    marks, layout = marks or Marks(), layout_of(puzzle)
    width = width or shutil.get_terminal_size((UNLIMITED, 0)).columns
    if puzzle.silhouette:
        lines = silhouette_lines(puzzle.silhouette, marks.polygons, width, COLOURS)
    elif layout.margins == "runs":
        lines = _picture(puzzle, marks, stressed, width)
    elif marks_words(layout):
        lines = _letters(puzzle, marks, stressed)
    else:
        lines = _board(puzzle, marks, stressed, width)
    words = {word_along(puzzle, path): path for path in marks.paths if marks_words(layout)}
    for key, entries in puzzle.banks.items():
        # Wrapping must not part a word from its place.
        placed = [f"{e}_{'-'.join(map(short_name, words[e]))}" if e in words else e for e in entries]
        text = f"{key.capitalize()}: {', '.join(placed)}"
        wrapped = textwrap.wrap(text, min(width, LIST_WIDTH), subsequent_indent="  ", break_on_hyphens=False)
        lines += [Text(line.replace("_", " ")) for line in wrapped]
    return Text("\n", no_wrap=True).join(lines)


def _span(puzzle: Puzzle) -> tuple[range, range]:
    rows, columns = zip(*puzzle.tokens, *puzzle.outside, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _board(puzzle: Puzzle, marks: Marks, stressed: frozenset[Cell], width: int) -> list[Text]:
    layout, board, (rows, columns) = layout_of(puzzle), puzzle.board, _span(puzzle)
    shown = {
        cell: PICTURES.get(token) or PICTURES.get(token[:4], token.replace(SPLIT, "\\"))
        for cell, token in (puzzle.tokens | puzzle.outside).items()
    }
    is_narrow = all(len(text) == 1 or text == PICTURES[VOID] for text in shown.values())
    squeezed = is_narrow and 4 * len(columns) >= width and not (marks.polygons or marks.paths)
    sheet = Sheet(6 if layout.split else 2 if squeezed else 4)
    shown |= {cell: "█" * (sheet.across - 1) for cell, token in puzzle.tokens.items() if token == VOID}
    for cell, text in shown.items():
        sheet.put(*cell, text, "dim")
    for cell in marks.shaded:
        if marks_ships(layout):
            shown[cell] = PICTURES[_ship_part(cell, {*marks.shaded, *_printed_parts(puzzle)})]
            sheet.put(*cell, shown[cell], COLOURS[0])
        else:
            sheet.put(*cell, "░" * (sheet.across - 1), "dim")
    regions = regions_of(puzzle)
    for r, c in sorted(board.cells):
        for near in ((r + down, c + right) for down, right in SIDE_STEPS):
            if near not in board.cells:
                if layout.margins or "walls" in layout.marks:
                    sheet.wall((r, c), near, "dim")
            elif regions and regions[r][c] != regions[near[0]][near[1]]:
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
    for cell in puzzle.printed:
        sheet.put(*cell, shown[cell], "bold")
    for cell in stressed & shown.keys():
        sheet.put(*cell, shown[cell], "bold reverse")
    return sheet.lines(rows, columns)


def _printed_parts(puzzle: Puzzle) -> list[Cell]:
    return [cell for cell, token in puzzle.clues.items() if token != WATER]


def _ship_part(cell: Cell, ships: set[Cell]) -> str:
    """An end points away from its one neighbour."""
    away = zip("swne", SIDE_STEPS, strict=True)
    ends = [end for end, (down, right) in away if (cell[0] + down, cell[1] + right) in ships]
    return f"ship-{'middle' if len(ends) > 1 else ends[0] if ends else 'single'}"


def _picture(puzzle: Puzzle, marks: Marks, stressed: frozenset[Cell], width: int) -> list[Text]:
    """Solid cells with no gaps. Where the terminal is too narrow, the clues give way to the picture."""
    board, (rows, columns), shaded = puzzle.board, _span(puzzle), set(marks.shaded)
    across = 1 + max(map(len, puzzle.outside.values()), default=1)
    if across * len(columns) > width and shaded:
        rows, columns, across = range(board.height), range(board.width), 2
        if across * board.width > width:
            halves = ([((r, c) in shaded) + 2 * ((r + 1, c) in shaded) for c in columns] for r in rows[::2])
            return [Text("".join(" ▀▄█"[half] for half in line)) for line in halves]
    sheet = Sheet(across, 1)
    for cell in puzzle.tokens:
        text = "█" * across if cell in shaded else "·".rjust(across)
        sheet.put(*cell, text, "red" if cell in stressed else "" if cell in shaded else "dim")
    for cell, token in puzzle.outside.items():
        if cell[0] in rows and cell[1] in columns:
            sheet.put(*cell, token.rjust(across), "bold reverse" if cell in stressed else "bold")
    return sheet.lines(rows, columns)


def _letters(puzzle: Puzzle, marks: Marks, stressed: frozenset[Cell]) -> list[Text]:
    """Letters outside the marked words are small, so that the words stand out without colour too."""
    sheet = Sheet(2, 1)
    for cell, token in puzzle.tokens.items():
        sheet.put(*cell, token.lower() if marks.paths else token, "dim" if marks.paths else "")
    for index, path in enumerate(marks.paths):
        for cell in cells_along(path) if puzzle.board.cells.issuperset(path) else ():
            sheet.put(*cell, puzzle.tokens[cell], f"bold {COLOURS[index % len(COLOURS)]}")
    for cell in stressed & puzzle.tokens.keys():
        sheet.put(*cell, puzzle.tokens[cell], "bold reverse")
    return sheet.lines(*_span(puzzle))
