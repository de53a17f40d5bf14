"""Where bridges may stand: between islands that see each other along a row or a column."""

from collections.abc import Collection
from itertools import pairwise

from solver.puzzle.board import Cell
from solver.puzzle.strokes import Step


def channels(islands: Collection[Cell]) -> list[Step]:
    """Each pair of islands with only water between them, in reading order."""
    by_row, by_column = sorted(islands), sorted(islands, key=lambda cell: cell[::-1])
    across = [(first, second) for first, second in pairwise(by_row) if first[0] == second[0]]
    down = [(first, second) for first, second in pairwise(by_column) if first[1] == second[1]]
    return sorted(across + down)
