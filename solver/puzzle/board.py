"""A board is any set of cells, so ragged and holed boards are not special."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from solver.puzzle.tiling import SIDE_STEPS, SQUARES, Tiling

__all__ = ["COMPASS_STEPS", "SIDE_STEPS", "Board", "Cell"]

Cell = tuple[int, int]
"""(row, column), from 0 at the top left of the board's bounding box."""

COMPASS_STEPS: tuple[Cell, ...] = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""Clockwise from north."""


@dataclass(frozen=True)
class Board:
    height: int
    width: int
    cells: frozenset[Cell]
    voids: frozenset[Cell] = frozenset()
    tiling: Tiling = SQUARES

    def neighbours(self, cell: Cell, steps: Iterable[Cell] = ()) -> tuple[Cell, ...]:
        """Those that share a side with it, unless other steps are given."""
        if not steps and (known := self._beside.get(cell)) is not None:
            return known
        (row, column), cells = cell, self.cells
        found = tuple(
            [
                at
                for down, right in steps or self.tiling.steps
                if (at := (row + down, column + right)) in cells
            ]
        )
        if not steps:
            self._beside[cell] = found
        return found

    @cached_property
    def _beside(self) -> dict[Cell, tuple[Cell, ...]]:
        return {}

    @cached_property
    def rows(self) -> list[list[Cell]]:
        return [[(r, c) for c in range(self.width) if (r, c) in self.cells] for r in range(self.height)]

    @cached_property
    def columns(self) -> list[list[Cell]]:
        return [[(r, c) for r in range(self.height) if (r, c) in self.cells] for c in range(self.width)]

    @cached_property
    def sides(self) -> list[tuple[Cell, Cell]]:
        """Each pair of neighbours, in reading order."""
        cells, onward = self.cells, sorted(step for step in self.tiling.steps if step > (0, 0))
        return [
            (cell, near)
            for cell in sorted(cells)
            for down, right in onward
            if (near := (cell[0] + down, cell[1] + right)) in cells
        ]

    @cached_property
    def windows(self) -> list[tuple[Cell, ...]]:
        """On squares: each block of 2x2 cells, in reading order."""
        blocks = (((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in sorted(self.cells))
        return list(filter(self.cells.issuperset, blocks))

    def groups(self, cells: Iterable[Cell], walls: Iterable[tuple[Cell, Cell]] = ()) -> list[frozenset[Cell]]:
        """Split `cells` into their largest groups joined by sides with no wall, in reading order."""
        left = set(cells)
        parted = set(walls)
        steps, groups = self.tiling.steps, []
        for start in sorted(left):
            if start not in left:
                continue
            left.remove(start)
            group = [start]
            for cell in group:
                row, column = cell
                for down, right in steps:
                    near = row + down, column + right
                    if (
                        near in left
                        and near in self.cells
                        and not (parted and ((cell, near) in parted or (near, cell) in parted))
                    ):
                        left.remove(near)
                        group.append(near)
            groups.append(frozenset(group))
        return groups
