"""Random blank boards for the generator."""

from random import Random

from solver.puzzle.board import Cell
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Puzzle


def blank_puzzle(genre_id: str, size: tuple[int, int], random: Random, *, ragged: bool, voids: int) -> Puzzle:
    height, width = size
    puzzle = Puzzle(genre_id, ((EMPTY,) * width,) * height)
    if ragged:
        puzzle = puzzle.with_tokens(dict.fromkeys(_bites(height, width, random), OUTSIDE))
    # A void on the rim would look like part of the outline.
    board = puzzle.board
    inner = [cell for cell in sorted(board.cells) if len(list(board.neighbours(cell))) == 4]
    return puzzle.with_tokens(dict.fromkeys(random.sample(inner, min(voids, len(inner))), VOID))


def _bites(height: int, width: int, random: Random) -> list[Cell]:
    """Steps cut from some corners, too small to meet, so the board keeps its size and stays in one piece."""
    cells = []
    corners = [(top, left) for top in (True, False) for left in (True, False)]
    for top, left in random.sample(corners, random.randint(2, 4)):
        length = max(1, width // 3)
        for row in range(random.randint(1, max(1, height // 3))):
            length = random.randint(1, length)
            for column in range(length):
                cells.append((row if top else height - 1 - row, column if left else width - 1 - column))
    return cells
