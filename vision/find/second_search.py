"""Boards that the first search misses or mistakes. They are sought when it gives no puzzle."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from solver.clues.arithmetic import DigitStrings, LongDivision
from solver.clues.kind import Kind
from solver.clues.rooms import Rooms
from vision.find.divisions.finder import find_divisions
from vision.find.divisions.sheet import FEWEST_BOXES
from vision.find.grid import Grid, grids_on, placed_grid
from vision.find.ruled.finder import lattices_from
from vision.find.ruled.lattice import bounds
from vision.find.search import MIN_SIDE, Finds, is_plain
from vision.mesh import Mesh, corner_lattice
from vision.network import outputs as out


def _divisions(finds: Finds) -> list[Grid]:
    """A division runs down in steps, so it is never a full rectangle of cells."""
    if len(finds.seeds) < FEWEST_BOXES:
        return []
    ruled = [each.mesh.part(*bounds(each.grown)) for each in finds.lattices if each.is_large_rectangle]
    ruled += [seen.frame for seen in finds.grids if seen.grid.ragged.cells.all() and is_plain(seen)]
    return find_divisions(finds.pyramid, ruled)


def _halved(finds: Finds) -> Iterator[Grid]:
    """A maze whose rooms line up passes for a grid with a room to a cell, and lines across the rest."""
    for seen in finds.grids:
        is_crossed = (seen.glyphs.chance(out.CROSSING) > 0.5) | (seen.glyphs.strokes[..., ::2] > 0.5).all(
            axis=-1
        )
        if seen.text.any() and np.count_nonzero(is_crossed) > 1:
            coarse = seen.rectangle
            places = (corner_lattice(2 * coarse.height, 2 * coarse.width)[..., ::-1] - 0.5) / 2
            grid = placed_grid(finds.pyramid, Mesh(coarse.to_pixels(places)))
            yield replace(grid, ragged=replace(grid.rectangle, is_cut=seen.grid.is_cut))


def _beside_strips(finds: Finds) -> Iterator[Grid]:
    """Rows of boxed digits have so many seeds that the search may give up before it tries a small grid."""
    meshes = (lattice.mesh.part(*bounds(lattice.grown)) for lattice in finds.lattices)
    strips = [mesh for mesh in meshes if max(mesh.height, mesh.width) > 3 * min(mesh.height, mesh.width)]
    if strips:
        clear = [mesh.padded(1) for mesh in strips]
        seeds = [seed for seed in finds.seeds if not any(mesh.holds(seed.centre) for mesh in clear)]
        for lattice in lattices_from(finds.pyramid, seeds):
            grids = () if lattice.is_oversized else grids_on(finds.pyramid, lattice)
            yield from (grid for grid in grids if min(grid.cells.shape) >= MIN_SIDE)


SECOND_FINDERS: dict[type[Kind], Callable[[Finds], Iterable[Grid]]] = {
    LongDivision: _divisions,
    Rooms: _halved,
    DigitStrings: _beside_strips,
}
