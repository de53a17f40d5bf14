"""A board as one layout explains it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.clues.layout import Layout
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from solver.puzzle.tiling import TilingName
from vision.arrays import Floats, Mask
from vision.find.ruled.framing import Framing
from vision.mesh import Mesh
from vision.read.margins import MarginReading


@dataclass(frozen=True, eq=False)
class Fit:
    layout: Layout
    mesh: Mesh
    alphabet: tuple[str, ...]
    chances: Floats
    """Shape (height, width, token)."""
    foreign: Mask
    """Cells whose print is no token of this layout."""
    strokes: Floats
    crops: Floats
    score: float
    """A rough log-likelihood."""
    framing: Framing
    regions: Grid | None = None
    margins: MarginReading = field(default_factory=lambda: MarginReading((), {}))
    distinctive: bool = False
    """The print shows something more particular to the layout than plain numbers."""
    misfit: str | None = None
    """Why the board cannot be one of this layout."""
    walls: tuple[tuple[Cell, Cell], ...] = ()
    apart: Mesh | None = None
    """Of two boards that are not side by side: the second, which any list is taken to follow."""
    unsure: tuple[Doubt, ...] = ()
    """Doubts that the chances of tokens cannot express, such as of a wall."""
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
        read = {
            cell: self.margins.alphabet[chances.argmax()] for cell, chances in self.margins.chances.items()
        }
        return {cell: token for cell, token in read.items() if token != EMPTY}

    @property
    def outer_mesh(self) -> Mesh:
        """Takes in the clues above the board, so that the caption stands just over it."""
        return self.mesh.padded(0, top=-min((row for row, _ in (*self.outside, (0, 0)))))

    def puzzle(self, genre: str, title: str | None = None) -> Puzzle:
        bare = Puzzle(genre, self.grid, title, self.regions, tiling=self.tiling, walls=self.walls)
        return bare.with_tokens(self.outside)
