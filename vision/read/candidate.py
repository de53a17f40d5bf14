"""A board as one layout reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from solver.clues.layout import Layout
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.places import Cage, Corner, Edge, Marking
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from solver.puzzle.tiling import TilingName
from vision.arrays import Floats, Mask
from vision.mesh import Mesh
from vision.read.ends.free import MarginReading

# With more of its print foreign than this, a grid is a table or some other puzzle.
MAX_FOREIGN_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Candidate:
    layout: Layout
    mesh: Mesh
    alphabet: tuple[str, ...]
    chances: Floats
    """Shape (height, width, token)."""
    foreign: Mask
    """Cells whose print is no token of this layout."""
    is_cut: bool
    """The grid runs off the picture."""
    is_telling: bool = False
    """The print shows something more particular to the layout than plain numbers or letters."""
    is_painted: bool = False
    """Its clues are colours, which account for whatever else its cells seem to show."""
    misfit: str | None = None
    """Why the board cannot be one of this layout."""
    regions: Grid | None = None
    walls: tuple[tuple[Cell, Cell], ...] = ()
    cages: Mapping[Cage, str] = field(default_factory=dict)
    edges: Mapping[Edge, str] = field(default_factory=dict)
    corners: Mapping[Corner, str] = field(default_factory=dict)
    markings: frozenset[Marking] = frozenset()
    options: Mapping[str, str] = field(default_factory=dict)
    margins: MarginReading = field(default_factory=lambda: MarginReading((), {}))
    unsure: tuple[Doubt, ...] = ()
    """Doubts that the chances of tokens cannot express, such as of a wall."""
    apart: Mesh | None = None
    """Of two boards that are not side by side: the second, which any list is taken to follow."""
    tiling: TilingName = "squares"
    """The mesh is square even for hexagons, whose places on it `Tiling.centre` gives."""

    @cached_property
    def grid(self) -> Grid:
        return tuple(tuple(self.alphabet[index] for index in row) for row in self.chances.argmax(axis=-1))

    @cached_property
    def clues(self) -> Mask:
        return np.asarray(~np.isin(self.grid, (EMPTY, OUTSIDE, VOID)))

    @cached_property
    def outside(self) -> dict[Cell, str]:
        return self.margins.tokens

    @property
    def _elsewhere(self) -> int:
        """The clues that stand in no cell."""
        return self.margins.plain + len(self.cages) + len(self.edges) + len(self.corners) + len(self.markings)

    @property
    def explained(self) -> int:
        """How many clues it reads, less the cells that it cannot."""
        return int((self.clues & ~self.foreign).sum() - self.foreign.sum()) + self._elsewhere

    @property
    def is_mostly_foreign(self) -> bool:
        printed = (self.clues | self.foreign).sum() + self._elsewhere
        return bool(self.foreign.sum() > MAX_FOREIGN_SHARE * printed)

    @property
    def is_filled_in(self) -> bool:
        """As the solution to yesterday's puzzle is."""
        surface = self.layout.surface
        has_room = "written" in self.layout.marks and not (surface.full or surface.written_over)
        return has_room and not np.equal(self.grid, EMPTY).any()

    @property
    def outer_mesh(self) -> Mesh:
        """Takes in the clues above the board, so that the caption stands just over it."""
        return self.mesh.padded(0, top=-min((row for row, _ in (*self.outside, (0, 0)))))

    def part(self, rows: slice, columns: slice) -> "Candidate":
        window = rows, columns
        return replace(
            self, mesh=self.mesh.part(*window), chances=self.chances[window], foreign=self.foreign[window]
        )

    def puzzle(self, genre: str, title: str | None = None) -> Puzzle:
        bare = Puzzle(genre, self.grid, title, self.regions, tiling=self.tiling, walls=self.walls)
        bare = replace(bare, cages=self.cages, edges=self.edges, markings=self.markings, options=self.options)
        return replace(bare, corners=self.corners).with_tokens(self.outside)
