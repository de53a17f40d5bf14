"""Square and hexagonal cells. Both are numbered by row and column, so all else treats them alike.

Each row of hexagons starts half a cell to the right of the one above, so a cell's neighbours are the two in
its row, the two in its column, and the ones at (-1, +1) and (+1, -1). With flat tops it is the same grid,
printed a twelfth of a turn clockwise.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

Cell = tuple[int, int]
Point = tuple[float, float]
"""Down and across on the paper, where neighbouring cells are 1 apart."""

TilingName = Literal["squares", "hexagons", "flat-hexagons"]

SIDE_STEPS: tuple[Cell, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1))
HEX_DIRECTIONS: dict[str, Cell] = {
    "ne": (-1, 1),
    "e": (0, 1),
    "se": (1, 0),
    "sw": (1, -1),
    "w": (0, -1),
    "nw": (-1, 0),
}
"""Named as they run when the rows are level."""


@dataclass(frozen=True)
class Tiling:
    steps: tuple[Cell, ...]
    """To a cell's neighbours, clockwise."""
    down: Point
    right: Point
    """How far the next row and the next column lie."""

    def centre(self, cell: Point) -> Point:
        row, column = cell
        return row * self.down[0] + column * self.right[0], row * self.down[1] + column * self.right[1]

    def turned(self, cell: Cell) -> Cell:
        """About cell (0, 0), clockwise by the smallest turn that takes cells to cells."""
        row, column = cell
        return (column, -row) if self.steps == SIDE_STEPS else (row + column, -row)

    def images(self, cells: frozenset[Cell]) -> set[frozenset[Cell]]:
        """Every turn and mirror image of a shape, each moved so that its first cell is (0, 0)."""
        found = set()
        for shape in (list(cells), [(column, row) for row, column in cells]):
            for _ in self.steps:
                shape = list(map(self.turned, shape))
                top, left = min(shape)
                found.add(frozenset((row - top, column - left) for row, column in shape))
        return found


_RISE = sqrt(3) / 2
TILINGS: dict[TilingName, Tiling] = {
    "squares": Tiling(SIDE_STEPS, (1, 0), (0, 1)),
    "hexagons": Tiling(tuple(HEX_DIRECTIONS.values()), (_RISE, 0.5), (0, 1)),
    "flat-hexagons": Tiling(tuple(HEX_DIRECTIONS.values()), (1, 0), (0.5, _RISE)),
}
SQUARES = TILINGS["squares"]
