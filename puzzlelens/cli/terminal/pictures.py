"""Draws a picture that is painted from runs: solid cells with no gaps."""

from collections.abc import Collection

from rich.text import Text

from puzzlelens.cli.terminal.characters import CROSS, Sheet
from solver.clues.appearance import PAINTS
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import COLOURS, coloured

BLACK = COLOURS[0]


def picture_lines(
    puzzle: Puzzle,
    marks: Marks,
    stressed: frozenset[Cell],
    span: tuple[range, range],
    width: int,
    tinted: Collection[Cell],
) -> list[Text]:
    """Where the terminal is too narrow, the clues give way to the picture."""
    board, (rows, columns) = puzzle.board, span
    paints = dict.fromkeys(marks.shaded, BLACK) | {
        (r, c): text for r, c, text in marks.written if text in PAINTS
    }
    clues = {cell: run for cell, token in puzzle.outside.items() if (run := coloured(token))}
    texts = {cell: f"{length}{'' if paint == BLACK else paint[0]}" for cell, (length, paint) in clues.items()}
    across = 1 + max(map(len, texts.values()), default=1)
    if across * len(columns) > width and paints:
        rows, columns, across = range(board.height), range(board.width), 2 if 2 * board.width <= width else 1
        if across == 1 and not marks.written:
            halves = ([((r, c) in paints) + 2 * ((r + 1, c) in paints) for c in columns] for r in rows[::2])
            return [Text("".join(" ▀▄█"[half] for half in line)) for line in halves]
    sheet = Sheet(across, 1)
    unpainted = dict.fromkeys(puzzle.tokens, "·") | {c: CROSS for c in marks.crossed if c in puzzle.tokens}
    for cell, sign in unpainted.items():
        text, style = _painted(paints[cell], across) if cell in paints else (sign.rjust(across), "dim")
        sheet.put(*cell, text, "red" if cell in stressed else style)
    for cell, (_, paint) in clues.items():
        if cell[0] in rows and cell[1] in columns:
            style = "bold" if paint == BLACK else f"bold {PAINTS[paint]}"
            sheet.put(*cell, texts[cell].rjust(across), "bold reverse" if cell in stressed else style)
    sheet.underline(tinted)
    used = {paint for _, paint in clues.values()}
    key = ", ".join(f"{paint[0]} is {paint}" for paint in COLOURS[1:] if paint in used)
    return [*sheet.lines(rows, columns), *([Text(f"Colours: {key}", "dim")] if key else [])]


def _painted(paint: str, across: int) -> tuple[str, str]:
    """A colour is its own initial on itself, so that it can still be told where colours are not shown."""
    if paint == BLACK:
        return "█" * across, ""
    return paint[0].upper() * across, f"{PAINTS[paint]} on {PAINTS[paint]}"
