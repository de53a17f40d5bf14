"""Seven-segment digits in characters, with the claim of each segment."""

from collections.abc import Collection

from rich.text import Text

from puzzlelens.cli.terminal.characters import CROSS, Sheet
from solver.puzzle.board import Cell
from solver.puzzle.claims import as_printed
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


def segment_lines(
    puzzle: Puzzle, marks: Marks, stressed: Collection[Cell], tinted: Collection[Cell], width: int, pen: str
) -> list[Text]:
    """No two segments are side by side, so a claim has the room of two columns."""
    claims = {cell: as_printed(token) for cell, token in puzzle.clues.items()}
    claims |= {cell: CROSS + claims[cell] for cell in marks.crossed if cell in claims}
    longest = max(map(len, claims.values()), default=1)
    least, columns = longest // 2 + 1, puzzle.board.width + 1
    sheet = Sheet(least + ((least + 1) * columns <= width), 1)
    indent = (sheet.across - 1) // 2 / sheet.across
    for cell, claim in claims.items():
        middle = cell[0], cell[1] + indent
        if cell in marks.shaded:
            sheet.put(*middle, "█" * (2 * sheet.across - 1), pen)
        style = "bold reverse" if cell in stressed else f"reverse {pen}" if cell in marks.shaded else "bold"
        sheet.put(*middle, claim, style + " underline" * (cell in tinted))
    return sheet.lines(range(puzzle.board.height), range(columns))
