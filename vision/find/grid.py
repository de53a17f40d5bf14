"""Where a board's cells lie, before any genre gives its print a meaning."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from solver.clues.grids import Surface
from vision.arrays import Floats, Mask
from vision.find.ruled.extent import Extent, full_extent, full_extents, ragged_extent
from vision.find.ruled.framing import is_cut
from vision.find.ruled.lattice import MARGIN, Lattice, bounds, joined_to, snap
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

# Fewer cells left over than this are text or clutter beside the board.
MIN_FURTHER_CELLS = 12
NEARLY_ALL = 0.8
"""A rectangle with this share of a ragged outline's cells is the board, and the rest is other print."""


@dataclass(frozen=True, eq=False)
class Grid:
    mesh: Mesh
    ragged: Extent
    rectangle: Extent
    square: Extent
    """The board's cells if it may have any outline, and if it must be a full rectangle or square."""
    placed: bool = False
    """A person gave its rows and columns, so none may be trimmed off."""
    unruled: bool = False
    """It was found by its glyphs, which may then be of any size, in cells of any shape."""
    surface: type[Surface] | None = None
    """It was found by the print that only this surface has."""
    framed: bool = False
    """It was found by its frame, and its cells have labels in their corners."""
    box_size: float | None = None
    """If each cell is a box that stands apart: the side of one, in pixels."""
    boxes: Floats | None = None
    """If the cells are boxes at uneven distances: the (x, y) corners of each, shape (height, width, 2, 2, 2).

    Their arrangement has shown which way is up, so such a grid is never turned."""

    @classmethod
    def whole(cls, mesh: Mesh) -> "Grid":
        box = full_extent(np.ones((mesh.height, mesh.width), bool))
        return cls(mesh, box, box, box)

    @classmethod
    def spaced(cls, mesh: Mesh, cells: Mask) -> "Grid":
        return replace(cls.whole(mesh), ragged=full_extent(cells), unruled=True).facing(1)

    @property
    def is_cut(self) -> bool:
        return self.ragged.is_cut

    @property
    def cells(self) -> Mask:
        return np.asarray(self.ragged.cells | self.rectangle.cells | self.square.cells)

    @property
    def rightward(self) -> complex:
        """The way that the board's rows run in the picture, as a unit x + iy."""
        x, y = np.diff(self.mesh.corners, axis=1).mean(axis=(0, 1))
        return complex(x, y) / abs(complex(x, y))

    def turned(self, quarters: int) -> "Grid":
        return self._mapped(self.mesh.turned(quarters), partial(np.rot90, k=quarters))

    def mirrored(self) -> "Grid":
        return self._mapped(Mesh(np.ascontiguousarray(self.mesh.corners[:, ::-1])), np.fliplr)

    def facing(self, rightward: complex) -> "Grid":
        """Turned so that its rows run as nearly as they can in the given direction."""
        return max(map(self.turned, range(4)), key=lambda turned: (turned.rightward / rightward).real)

    def part(self, rows: slice, columns: slice) -> "Grid":
        return self._mapped(self.mesh.part(rows, columns), lambda values: values[rows, columns])

    def _mapped(self, mesh: Mesh, change: Callable[[Floats], Floats]) -> "Grid":
        ragged, rectangle, square = (e.mapped(change) for e in (self.ragged, self.rectangle, self.square))
        return replace(self, mesh=mesh, ragged=ragged, rectangle=rectangle, square=square)


def grids_on(pyramid: Pyramid, lattice: Lattice) -> Iterator[Grid]:
    """The boards on a lattice. Boards printed a whole number of cells apart may have grown into one."""
    if lattice.is_whole:
        box = replace(full_extent(lattice.grown), is_cut=is_cut(pyramid, lattice, lattice.grown))
        yield Grid(lattice.mesh, box, box, box).part(*bounds(lattice.grown)).facing(1)
        return
    while True:
        ragged = ragged_extent(pyramid, lattice)
        rectangle, square = _full_extents_on(pyramid, lattice, ragged.cells)
        rectangle = _up_to_a_gap(rectangle, ragged.cells, lattice.grown)
        if rectangle.cells.sum() > NEARLY_ALL * ragged.cells.sum():
            # A list or a caption that has joined the ragged outline may well run off the picture.
            ragged = replace(ragged, is_cut=ragged.is_cut and is_cut(pyramid, lattice, rectangle.cells))
        whole = Grid(lattice.mesh, ragged, rectangle, square)
        yield whole.part(*bounds(whole.cells)).facing(1)
        rest = lattice.grown & ~whole.cells
        rest = joined_to(rest, rest)
        if rest.sum() < MIN_FURTHER_CELLS or rest.sum() == lattice.grown.sum():
            return
        lattice = replace(lattice, grown=rest)


def _full_extents_on(pyramid: Pyramid, lattice: Lattice, board: Mask) -> tuple[Extent, Extent]:
    """The best rectangle or square may be the next board, which would then count as seen."""
    extents = full_extents(pyramid, lattice)
    if all((extent.cells & board).any() for extent in extents):
        return extents
    return full_extents(pyramid, replace(lattice, grown=board), reach=0)


def _up_to_a_gap(rectangle: Extent, board: Mask, grown: Mask) -> Extent:
    """A rectangle that reaches across a bare row or column to further cells has taken in the next board."""
    ruled = rectangle.cells & (board | grown)
    near_side = joined_to(np.outer(ruled.any(axis=1), ruled.any(axis=0)), board)
    return full_extent(near_side) if (ruled & ~near_side).sum() >= MIN_FURTHER_CELLS else rectangle


def placed_grid(pyramid: Pyramid, mesh: Mesh) -> Grid:
    """The board inside a mesh that a person placed, whether or not its rules can be made out."""
    placed = replace(Grid.whole(mesh), placed=True)
    lattice = snap(pyramid, mesh)
    if lattice is None:
        return placed
    ragged = replace(ragged_extent(pyramid, lattice), is_cut=False)
    inside = slice(MARGIN, MARGIN + mesh.height), slice(MARGIN, MARGIN + mesh.width)
    return replace(
        placed, mesh=lattice.mesh.part(*inside), ragged=ragged.mapped(lambda values: values[inside])
    )
