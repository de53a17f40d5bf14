"""A puzzle is what was printed: tokens on a board and round it, under a genre's name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from solver.board import Board, Cell
from solver.margins import SIDES, Margin, Side, margin_from, places_of
from solver.marks import Marks

EMPTY = "."
VOID = "#"
OUTSIDE = "-"
SPLIT = "/"
"""Parts the two clues of a split cell, as they are printed: `17/9` is 17 downward and 9 to the right."""

Grid = tuple[tuple[str, ...], ...]


class Entry(NamedTuple):
    """A place in one of a puzzle's banks."""

    bank: str
    number: int
    """From 0."""


Place = Cell | Entry
"""Where a token is printed. Clues round the board have cells too, beyond it: see `solver.margins`."""


@dataclass(frozen=True)
class Puzzle:
    genre: str
    grid: Grid
    title: str | None = None
    regions: Grid | None = None
    answer: Marks | None = None
    """A person's own work on the puzzle, whole or in part."""
    top: Margin | None = None
    bottom: Margin | None = None
    left: Margin | None = None
    right: Margin | None = None
    banks: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """What is listed beside the board, such as a fleet or words, by the keys that the layout gives."""

    @cached_property
    def tokens(self) -> dict[Cell, str]:
        return {(r, c): token for r, row in enumerate(self.grid) for c, token in enumerate(row)}

    @cached_property
    def clues(self) -> dict[Cell, str]:
        """Those on the board."""
        return {cell: token for cell, token in self.tokens.items() if token not in (EMPTY, VOID, OUTSIDE)}

    @property
    def margins(self) -> dict[Side, Margin]:
        return {side: margin for side in SIDES if (margin := getattr(self, side)) is not None}

    @cached_property
    def outside(self) -> dict[Cell, str]:
        """The clues round the board."""
        return {
            cell: token
            for side, margin in self.margins.items()
            for cell, token in places_of(side, margin, self.board).items()
        }

    @cached_property
    def printed(self) -> dict[Cell, str]:
        """The clues on the board and round it."""
        return self.clues | self.outside

    @cached_property
    def board(self) -> Board:
        voids = frozenset(cell for cell, token in self.tokens.items() if token == VOID or SPLIT in token)
        cells = frozenset(cell for cell, token in self.tokens.items() if token != OUTSIDE) - voids
        return Board(len(self.grid), len(self.grid[0]), cells, voids)

    def with_tokens(self, changes: Mapping[Cell, str] | Mapping[Place, str]) -> "Puzzle":
        """`.` removes a clue round the board, or an entry. Tokens parted by spaces make several entries."""
        tokens: dict[Place, str] = dict(changes.items())
        grid = tuple(
            tuple(tokens.get((r, c), token) for c, token in enumerate(row)) for r, row in enumerate(self.grid)
        )
        changed = {place: token for place, token in tokens.items() if not isinstance(place, Entry)}
        outside = {cell: token for cell, token in (self.outside | changed).items() if token != EMPTY}
        top, bottom, left, right = (
            margin if any(margin := margin_from(side, outside, self.board)) or side in self.margins else None
            for side in SIDES
        )
        banks = {
            key: tuple(
                token
                for number, entry in enumerate(entries)
                for token in tokens.get(Entry(key, number), entry).split()
                if token != EMPTY
            )
            for key, entries in self.banks.items()
        }
        return replace(self, grid=grid, top=top, bottom=bottom, left=left, right=right, banks=banks)
