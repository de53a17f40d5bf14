"""Finds every board of hexagons in a picture, and stands it upright."""

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.hexagons.board import HexBoard
from vision.find.hexagons.extent import Extent, find_extent
from vision.find.hexagons.lattice import MAX_CELLS, Lattice, grow
from vision.find.hexagons.plane import centres
from vision.find.hexagons.prints import find_marks
from vision.find.hexagons.seeds import find_seeds
from vision.find.hexagons.ways import ways_up
from vision.input.pyramid import Pyramid

MAX_BOARDS = 12
MAX_FAILURES = 8
MIN_SEEDED_CELLS = 3
# In cells: a point this near the centre of a cell lies in it, or on its rules.
_WITHIN = 0.65
_CENTRED = 0.15


def find_hex_boards(pyramid: Pyramid) -> tuple[list[HexBoard], bool]:
    """Whole ones first, and then the largest; and whether a lattice was too large to follow to its end."""
    extents, oversized = _extents(pyramid)
    boards = [(extent, find_marks(pyramid, extent)) for extent in extents]
    ways = ways_up(pyramid, boards)
    return [HexBoard(*board, way) for board, way in zip(boards, ways, strict=True)], oversized


def _extents(pyramid: Pyramid) -> tuple[list[Extent], bool]:
    seeds, failures, grown = find_seeds(pyramid), 0, 0
    if len(seeds) < MIN_SEEDED_CELLS:
        return [], False
    patches = np.array([seed.centre for seed in seeds])
    extents: list[Extent] = []
    oversized = False
    while seeds and failures < MAX_FAILURES and len(extents) < MAX_BOARDS:
        lattice = grow(pyramid, seeds.pop(0))
        grown += len(lattice.cells) if lattice else 0
        if grown >= MAX_CELLS:
            oversized = lattice is not None and len(lattice.cells) >= MAX_CELLS
            break
        extent = find_extent(pyramid, lattice) if lattice else None
        if extent and not _is_seeded(extent, patches):
            extent = None
        extents += [extent] if extent else []
        if extent and (extent.is_whole or extent.is_cut):
            lattice = _lattice_of(extent)
        else:
            # Another seed may lead further.
            failures += 1
        if lattice and seeds:
            taken = _holds(lattice, np.array([seed.centre for seed in seeds]))
            seeds = [seed for seed, is_taken in zip(seeds, taken, strict=True) if not is_taken]
    kept: list[Extent] = []
    for extent in sorted(extents, key=lambda extent: (not extent.is_whole, -extent.cells.sum())):
        middles = extent.sheet.to_pixels(extent.centres[extent.cells])
        if all(_holds(_lattice_of(other), middles).mean() < 0.25 for other in kept):
            kept.append(extent)
    return kept, oversized


def _is_seeded(extent: Extent, patches: Floats) -> bool:
    """A square grid has ink near all six sides of some places too, but its paper is not cut into hexagons."""
    misses = scipy.spatial.KDTree(patches).query(extent.sheet.to_pixels(extent.centres[extent.cells]))[0]
    return bool((misses < _CENTRED * extent.sheet.mesh.cell_size).sum() >= MIN_SEEDED_CELLS)


def _lattice_of(extent: Extent) -> Lattice:
    return Lattice(extent.sheet, extent.places[extent.cells])


def _holds(lattice: Lattice, pixels: Floats) -> Mask:
    middles = lattice.sheet.to_pixels(centres(lattice.cells))
    nearest = scipy.spatial.KDTree(middles).query(pixels)[1]
    apart = lattice.sheet.from_pixels(pixels) - lattice.sheet.from_pixels(middles[nearest])
    return np.asarray(np.abs(apart) < _WITHIN)
