"""Which of a grid's cells are board, and which are voids, as one layout has it."""

from dataclasses import replace

import numpy as np
import scipy

from solver.clues.at_ends import AtEnds
from solver.clues.banks import Words
from solver.clues.in_cells import GreyNumbers
from solver.clues.layout import Layout
from solver.puzzle.tokens import GREY
from vision.arrays import Floats, Mask
from vision.find.ruled.extent import Extent
from vision.find.ruled.lattice import DARK_SHARE, bounds, neighbours
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.read.cells.slots import has_slots, without_gaps
from vision.read.cells.tints import Tints
from vision.read.seen import SeenGrid

PLAIN_TINT = 0.98
# Where grey cells are there to hold numbers, few are empty.
BARE_GREY_ODDS = 0.1
# A board with black voids seldom has cut-outs too, so they have no more than these log-odds.
CUT_OUT_ODDS = 2.0
# And one that fills this share of a rectangle is taken to fill it all.
NEARLY_FULL = 0.95
# A chequered outline is no chance, so it settles its cells with these log-odds.
CHEQUER_ODDS = 6.0
# With clues in this share of the cells, a cell without one is hardly board.
CLUED_SHARE = 0.8


def outline_of(layout: Layout, seen: SeenGrid, glyphs: Glyphs) -> Extent:
    grid, text = seen.grid, glyphs.chance(out.TEXT)
    if has_slots(layout):
        slots = replace(grid.ragged, cells=without_gaps(grid.ragged.cells, grid.ragged.voids))
        return _with_dark_gaps(slots, seen) if slots.voids.any() else slots
    is_shaped = grid.ragged.voids.any() or (grid.ragged.cells ^ grid.rectangle.cells).mean() > 1 - NEARLY_FULL
    if not layout.surface.ragged or (layout.has(Words) and not is_shaped):
        return grid.square if layout.surface.square and not layout.has(AtEnds) else grid.rectangle
    if layout.has(GreyNumbers):
        tints = _with_numbered_greys(seen.tints, text)
        return _as_chequers(_with_tints(grid.ragged, tints), tints.tinted > 0.5)
    if GREY in layout.symbols:
        return _with_tints(grid.ragged, seen.tints)
    return _with_pale_voids(grid.ragged, seen, text) if layout.surface.written_over else grid.ragged


def _with_dark_gaps(extent: Extent, seen: SeenGrid) -> Extent:
    """Large black blocks have no rules, and may pass for the table seen through a cut-out."""
    greys = seen.pyramid.flatten(seen.grid.mesh, 8).reshape(len(extent.cells), 8, -1, 8)
    greys = np.median(greys[:, 2:6, :, 2:6], axis=(1, 3))
    open_cells = extent.cells & ~extent.voids
    paper = greys[
        tuple(scipy.ndimage.distance_transform_edt(~open_cells, return_distances=False, return_indices=True))
    ]
    dark = np.zeros_like(extent.cells)
    dark[bounds(extent.cells)] = (~extent.cells & (greys < DARK_SHARE * paper))[bounds(extent.cells)]
    # White cells in a black rectangle are plain, whatever its lines are like.
    odds = np.where(dark | (extent.cells | dark)[bounds(extent.cells)].all(), np.inf, extent.odds)
    return Extent(extent.cells | dark, np.where(dark, 1.0, extent.void_chance), odds, extent.is_cut)


def _with_tints(extent: Extent, tints: Tints) -> Extent:
    """Rules show badly on grey, but a cell that is tinted is board."""
    tinted = _plainly_tinted(extent, tints)
    cells = extent.cells | tinted
    odds = np.where(tinted, np.inf, extent.odds)
    if (tints.black[cells] > 0.5).any():
        odds = np.where(cells, odds, np.minimum(odds, CUT_OUT_ODDS))
        cells = scipy.ndimage.binary_fill_holes(cells)
        box = bounds(cells)
        if cells[box].mean() > NEARLY_FULL:
            # The edges of tints outdo faint rules, which then seem to be missing.
            cells[box] = True
            odds = np.where(neighbours(cells).all(axis=0) & extent.cells, np.inf, odds)
    return Extent(cells, tints.black * cells, odds, extent.is_cut)


def _plainly_tinted(extent: Extent, tints: Tints) -> Mask:
    tinted = np.zeros_like(extent.cells)
    tinted[bounds(extent.cells)] = tints.tinted[bounds(extent.cells)] > PLAIN_TINT
    return tinted


def _with_numbered_greys(tints: Tints, text: Floats) -> Tints:
    """Where greys are there to hold numbers, a dark cell with none is more likely a void."""
    black = tints.black * ((1 - text) / BARE_GREY_ODDS + text * BARE_GREY_ODDS)
    return replace(tints, black=black / (black + 1 - tints.black))


def _as_chequers(extent: Extent, tinted: Mask) -> Extent:
    """Where cells touch only at their corners, a gap among them has rules all round, as a cell does."""
    outermost = extent.cells & ~neighbours(extent.cells).all(axis=0)
    colour = np.indices(extent.cells.shape).sum(axis=0) % 2
    colours = set(colour[outermost | (tinted & extent.cells)].tolist())
    if len(colours) != 1:
        return extent
    return replace(
        extent, cells=extent.cells & (colour == colours.pop()), odds=np.maximum(extent.odds, CHEQUER_ODDS)
    )


def _with_pale_voids(extent: Extent, seen: SeenGrid, clued: Floats) -> Extent:
    """Among cells that all hold clues, one that is tinted and bare is a void, printed grey or under glare."""
    if (clued > 0.5)[extent.cells & ~extent.voids].sum() < CLUED_SHARE * (extent.cells & ~extent.voids).sum():
        return extent
    cells = extent.cells | _plainly_tinted(extent, seen.tints)
    void = np.maximum(extent.void_chance, seen.tints.tinted * (1 - clued) * cells)
    return replace(extent, cells=cells, void_chance=void)
