"""The unbroken stretches of a crossword-like board."""

from collections.abc import Iterator
from typing import Literal

from solver.puzzle.board import Board, Cell

Direction = Literal["across", "down"]
DIRECTIONS: tuple[Direction, ...] = ("across", "down")


def stretches(board: Board) -> Iterator[tuple[Direction, list[Cell]]]:
    """Each from a void or an edge to the next, even if that is one cell."""
    directions: tuple[tuple[Direction, int, int], ...] = (("across", 0, 1), ("down", 1, 0))
    cells = board.cells
    ordered = sorted(cells)
    for direction, down, right in directions:
        for row, column in ordered:
            if (row - down, column - right) not in cells:
                stretch = [(row, column)]
                while (row := row + down, column := column + right) in cells:
                    stretch.append((row, column))
                yield direction, stretch


def windows(board: Board, length: int, way: Direction) -> list[list[Cell]]:
    """Each line of this many cells that lies within a stretch."""
    return [
        cells[start : start + length]
        for direction, cells in stretches(board)
        if direction == way
        for start in range(len(cells) - length + 1)
    ]
