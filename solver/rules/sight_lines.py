"""Where a text can be read in a grid, in any of eight directions."""

from collections.abc import Iterator
from functools import lru_cache

from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.puzzle import Grid


@lru_cache(maxsize=4)
def sight_lines(grid: Grid) -> tuple[str, list[Cell]]:
    """The grid read along every line in every direction, as one text, and the cell of each letter."""
    inside = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    cells = []
    for down, right in COMPASS_STEPS:
        for row, column in inside:
            if (row - down, column - right) not in inside:
                while (row, column) in inside:
                    cells.append((row, column))
                    row, column = row + down, column + right
                cells.append((-1, -1))
    return "".join(inside.get(cell, " ")[0] for cell in cells), cells


def spans_of(word: str, text: str, cells: list[Cell]) -> Iterator[list[Cell]]:
    """The cells of each place where `word` stands in a grid's sight lines."""
    return (cells[start : start + len(word)] for start in starts_of(word, text))


def starts_of(word: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(word, start + 1)) >= 0:
        yield start
