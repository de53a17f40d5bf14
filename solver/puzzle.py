"""A puzzle is what was printed: tokens on a board, under a genre's name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from solver.board import Board, Cell
from solver.marks import Marks

EMPTY = "."
VOID = "#"
OUTSIDE = "-"

Grid = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Puzzle:
    genre: str
    grid: Grid
    title: str | None = None
    regions: Grid | None = None
    answer: Marks | None = None
    """A person's own work on the puzzle, whole or in part."""

    @cached_property
    def tokens(self) -> dict[Cell, str]:
        return {(r, c): token for r, row in enumerate(self.grid) for c, token in enumerate(row)}

    @cached_property
    def clues(self) -> dict[Cell, str]:
        return {cell: token for cell, token in self.tokens.items() if token not in (EMPTY, VOID, OUTSIDE)}

    @cached_property
    def board(self) -> Board:
        return Board(
            height=len(self.grid),
            width=len(self.grid[0]),
            cells=frozenset(cell for cell, token in self.tokens.items() if token not in (VOID, OUTSIDE)),
            voids=frozenset(cell for cell, token in self.tokens.items() if token == VOID),
        )

    def with_tokens(self, changes: Mapping[Cell, str]) -> "Puzzle":
        grid = tuple(
            tuple(changes.get((r, c), token) for c, token in enumerate(row))
            for r, row in enumerate(self.grid)
        )
        return replace(self, grid=grid)
