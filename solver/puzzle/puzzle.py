"""A puzzle is what was printed: tokens on a board and round it, under a genre's name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar, get_args

from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import SIDES, Margin, Side, line_count, locate, places_of
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.panels import Panels
from solver.puzzle.places import Cage, Corner, Edge, Entry, Marking, MarkingName, NotCell, Place
from solver.puzzle.tiling import TILINGS, TilingName
from solver.puzzle.tokens import pointer
from solver.silhouettes.figure import Ring, Silhouette

__all__ = ["EMPTY", "OUTSIDE", "SPLIT", "VOID", "Entry", "Grid", "Place", "Puzzle"]

EMPTY = "."
VOID = "#"
OUTSIDE = "-"
SPLIT = "/"
"""Parts the two clues of a split cell, as they are printed: `17/9` is 17 downward and 9 to the right."""

Grid = tuple[tuple[str, ...], ...]
P = TypeVar("P", Edge, Corner)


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
    silhouette: Silhouette | None = None
    """In the place of a grid, which is then empty."""
    pieces: tuple[str, ...] = ()
    """To lay in the silhouette, where they are not the genre's own."""
    step: float | None = None
    """Degrees by whose multiples they may be turned, or 0 for any angle."""
    flips: bool = True
    tiling: TilingName = "squares"
    walls: tuple[tuple[Cell, Cell], ...] = ()
    """Those that are printed between cells. Each is the two cells that it parts, all in reading order."""
    options: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What the user says that the print does not, by the keys that the genre gives."""
    cages: Mapping[Cage, str] = field(default_factory=dict, hash=False)
    """Each with its label, or `.` for none."""
    edges: Mapping[Edge, str] = field(default_factory=dict, hash=False)
    corners: Mapping[Corner, str] = field(default_factory=dict, hash=False)
    markings: frozenset[Marking] = frozenset()
    outlines: Mapping[Cell, Ring] = field(default_factory=dict, hash=False)
    """Of a quilt's patches, in rows and columns. They are only drawn: `edges` says which patches meet."""
    panels: Panels | None = None
    """Pictures in the place of a grid, which is then empty."""

    def option(self, option: Option) -> str:
        return self.options.get(option.key, option.default)

    @property
    def figure(self) -> Silhouette:
        """The silhouette of a puzzle that is known to have one."""
        assert self.silhouette is not None
        return self.silhouette

    @property
    def pictures(self) -> Panels:
        """The panels of a puzzle that is known to have them."""
        assert self.panels is not None
        return self.panels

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
        if self.silhouette:
            return Board(*self.silhouette.size, frozenset())
        if self.panels:
            return Board(*self.panels.size, frozenset())
        voids = frozenset(cell for cell, token in self.tokens.items() if token == VOID or SPLIT in token)
        if self.tiling != "squares":
            voids |= {cell for cell, token in self.tokens.items() if pointer(token)}
        cells = frozenset(cell for cell, token in self.tokens.items() if token != OUTSIDE) - voids
        return Board(len(self.grid), len(self.grid[0]), cells, voids, TILINGS[self.tiling])

    def with_tokens(self, changes: Mapping[Cell, str] | Mapping[Place, str]) -> "Puzzle":
        """`.` removes a token. Round the board and in banks, tokens separated by spaces make several."""
        # Repair tries thousands of these, so what does not change is not rebuilt.
        tokens: dict[Place, str] = dict(changes.items())
        cells: dict[Cell, str] = {at: token for at, token in tokens.items() if not isinstance(at, NotCell)}
        rows = {row for row, column in cells if column >= 0}
        grid = tuple(
            tuple(cells.get((r, c), token) for c, token in enumerate(row)) if r in rows else row
            for r, row in enumerate(self.grid)
        )
        stacks: dict[Side, dict[int, dict[int, str]]] = {side: {} for side in SIDES}
        for cell, token in cells.items():
            if where := locate(cell, self.board):
                side, line, depth = where
                stacks[side].setdefault(line, {})[depth] = token
        top, bottom, left, right = (self._margin_with(side, stacks[side]) for side in SIDES)
        banks = {
            key: tuple(
                part
                for at, entry in ((Entry(key, number), entry) for number, entry in enumerate(entries))
                # A piece of one bare cell is spelt `.`, and stays.
                for part in (_apart([tokens[at]]) if at in tokens else (entry,))
            )
            for key, entries in self.banks.items()
        }
        return replace(
            self,
            grid=grid,
            top=top,
            bottom=bottom,
            left=left,
            right=right,
            banks=banks,
            cages={**self.cages, **{at: label for at, label in tokens.items() if isinstance(at, Cage)}},
            edges=_changed(self.edges, tokens, Edge),
            corners=_changed(self.corners, tokens, Corner),
            markings=_renamed(self.markings, tokens),
        )

    def _margin_with(self, side: Side, changes: Mapping[int, Mapping[int, str]]) -> Margin | None:
        """`changes` are by line, then by depth."""
        margin: Margin | None = getattr(self, side)
        if not changes:
            return margin
        lines = dict(enumerate(margin or ()))
        inward = side in ("top", "left")
        for line, changed in changes.items():
            stack = lines.get(line, ())
            by_depth = {**dict(enumerate(reversed(stack) if inward else stack, start=1)), **changed}
            lines[line] = _apart(by_depth[depth] for depth in sorted(by_depth, reverse=inward))
        if margin is None and not any(lines.values()):
            return None
        return tuple(lines.get(line, ()) for line in range(line_count(side, self.board)))


def _changed(clues: Mapping[P, str], changes: Mapping[Place, str], sort: type[P]) -> dict[P, str]:
    merged = {**clues, **{at: token for at, token in changes.items() if isinstance(at, sort)}}
    return {at: token for at, token in merged.items() if token != EMPTY}


def _renamed(markings: frozenset[Marking], changes: Mapping[Place, str]) -> frozenset[Marking]:
    own = ((at, token) for at, token in changes.items() if isinstance(at, Marking))
    new = (Marking(name, at.cells) for at, token in own for name in get_args(MarkingName) if name == token)
    return markings.difference(changes).union(new)


def _apart(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(token for text in texts for token in text.split() if token != EMPTY)
