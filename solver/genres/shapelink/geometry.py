"""The checker's own view of a polygon: worked out from its corners, with nothing taken from the model."""

from collections.abc import Sequence
from itertools import pairwise

from solver.puzzle.board import Cell
from solver.puzzle.strokes import closed, heading

_COMPASS = {(-1, 0): "n", (-1, 1): "ne", (0, 1): "e", (1, 1): "se"}
_COMPASS |= {(1, 0): "s", (1, -1): "sw", (0, -1): "w", (-1, -1): "nw"}


def encloses(corners: Sequence[Cell], cell: Cell) -> bool:
    """For an unfilled cell: a ray to the west crosses its sides an odd number of times."""
    row, column = cell
    crossings = 0
    for (row_a, column_a), (row_b, column_b) in pairwise(closed(corners)):
        if (row_a > row) != (row_b > row):
            crossings += column_a + (row - row_a) * (column_b - column_a) / (row_b - row_a) < column
    return crossings % 2 == 1


def shifted_home(cells: Sequence[Cell] | frozenset[Cell]) -> frozenset[Cell]:
    top, left = min(cells)
    return frozenset((row - top, column - left) for row, column in cells)


def outline_of(corners: Sequence[Cell]) -> frozenset[frozenset[Cell]]:
    """The same for a polygon and its clones. Corners alone would not do: concave shapes can share them."""
    top, left = min(corners)
    shifted = [(row - top, column - left) for row, column in corners]
    return frozenset(map(frozenset, pairwise(closed(shifted))))


def family_of(corners: Sequence[Cell]) -> str | None:
    """The shape clue that a legal polygon matches, if any does."""
    right_angles, sharp = [], []
    for index, corner in enumerate(corners):
        a, b = heading(corners[index - 1], corner), heading(corners[(index + 1) % len(corners)], corner)
        cosine = a[0] * b[0] + a[1] * b[1]
        if cosine == 0:
            right_angles.append(_COMPASS[heading((0, 0), (a[0] + b[0], a[1] + b[1]))])
        elif cosine > 0:
            sharp.append((corner, "".join(sorted((_COMPASS[a], _COMPASS[b]), key=len))))
    sides = [(end[0] - start[0], end[1] - start[1]) for start, end in pairwise(closed(corners))]
    diagonals = sum(all(side) for side in sides)
    height, width = (max(values) - min(values) for values in zip(*corners, strict=True))
    if len(corners) == 3:
        return f"tri-{right_angles[0]}"
    if len(right_angles) == 4 and diagonals:
        return "diamond" if abs(sides[0][0]) == abs(sides[1][0]) else None
    if len(right_angles) == 4:
        return "square" if height == width else "wide" if width > height else "tall"
    if len(right_angles) == 2 and diagonals == 1:
        return f"trap-{sharp[0][1]}"
    if sides[0] == (-sides[2][0], -sides[2][1]):
        return f"para-{min(sharp)[1]}"
    return None
