"""A board is any set of cells, so ragged and holed boards are not special."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

Cell = tuple[int, int]
"""(row, column), from 0 at the top left of the board's bounding box."""

SIDE_STEPS: tuple[Cell, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1))
COMPASS_STEPS: tuple[Cell, ...] = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""Clockwise from north."""


@dataclass(frozen=True)
class Board:
    height: int
    width: int
    cells: frozenset[Cell]
    voids: frozenset[Cell] = frozenset()

    def neighbours(self, cell: Cell, steps: Iterable[Cell] = SIDE_STEPS) -> Iterator[Cell]:
        row, column = cell
        return (near for down, right in steps if (near := (row + down, column + right)) in self.cells)

    @cached_property
    def rows(self) -> list[list[Cell]]:
        return [[(r, c) for c in range(self.width) if (r, c) in self.cells] for r in range(self.height)]

    @cached_property
    def columns(self) -> list[list[Cell]]:
        return [[(r, c) for r in range(self.height) if (r, c) in self.cells] for c in range(self.width)]

    def groups(self, cells: Iterable[Cell]) -> list[frozenset[Cell]]:
        """Split `cells` into their largest side-connected groups, in reading order."""
        left = set(cells)
        groups = []
        for start in sorted(left):
            if start not in left:
                continue
            left.remove(start)
            group = [start]
            for cell in group:
                reached = [near for near in self.neighbours(cell) if near in left]
                left.difference_update(reached)
                group.extend(reached)
            groups.append(frozenset(group))
        return groups
