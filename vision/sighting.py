"""A board as seen, before any genre gives its print a meaning."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from vision.arrays import Floats, Mask
from vision.boards.extent import Extent, full_extent, ragged_extent, square_extent
from vision.boards.lattice import MARGIN, Lattice, bounds, joined_to, snap
from vision.glyphs.model import Glyphs, read_glyphs
from vision.mesh import Mesh
from vision.pyramid import Pyramid

# Fewer cells left over than this are text or clutter beside the board.
MIN_FURTHER_CELLS = 12


@dataclass(frozen=True, eq=False)
class Sighting:
    mesh: Mesh
    ragged: Extent
    square: Extent
    """The board's cells if it may have any outline, and if it must be a full square."""

    @property
    def cells(self) -> Mask:
        return np.asarray(self.ragged.cells | self.square.cells)

    @property
    def rightward(self) -> complex:
        """The way that the board's rows run in the picture, as a unit x + iy."""
        x, y = np.diff(self.mesh.corners, axis=1).mean(axis=(0, 1))
        return complex(x, y) / abs(complex(x, y))

    def turned(self, quarters: int) -> "Sighting":
        turn = partial(np.rot90, k=quarters)
        return Sighting(self.mesh.turned(quarters), self.ragged.mapped(turn), self.square.mapped(turn))

    def facing(self, rightward: complex) -> "Sighting":
        """Turned so that its rows run as nearly as they can in the given direction."""
        return max(map(self.turned, range(4)), key=lambda turned: (turned.rightward / rightward).real)

    def part(self, rows: slice, columns: slice) -> "Sighting":
        def crop(values: Floats) -> Floats:
            return values[rows, columns]

        return Sighting(self.mesh.part(rows, columns), self.ragged.mapped(crop), self.square.mapped(crop))

    def glyphs(self, pyramid: Pyramid) -> Glyphs:
        return read_glyphs(pyramid, self.mesh, self.cells)


def sight(pyramid: Pyramid, lattice: Lattice) -> Iterator[Sighting]:
    """The boards on a lattice. Boards printed a whole number of cells apart may have grown into one."""
    while True:
        whole = Sighting(lattice.mesh, ragged_extent(pyramid, lattice), square_extent(pyramid, lattice))
        yield whole.part(*bounds(whole.cells)).facing(1)
        rest = lattice.grown & ~whole.cells
        rest = joined_to(rest, rest)
        if rest.sum() < MIN_FURTHER_CELLS or rest.sum() == lattice.grown.sum():
            return
        lattice = replace(lattice, grown=rest)


def sight_placed(pyramid: Pyramid, mesh: Mesh) -> Sighting:
    """The board inside a mesh that a person placed, whether or not its rules can be made out."""
    box = full_extent(np.ones((mesh.height, mesh.width), bool))
    lattice = snap(pyramid, mesh)
    if lattice is None:
        return Sighting(mesh, box, box)
    ragged = replace(ragged_extent(pyramid, lattice), framing="clear")
    inside = slice(MARGIN, MARGIN + mesh.height), slice(MARGIN, MARGIN + mesh.width)
    return replace(Sighting(lattice.mesh, ragged, ragged).part(*inside), square=box)
