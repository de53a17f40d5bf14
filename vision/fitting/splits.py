"""Adds blocks and split cells to a board's fit."""

from dataclasses import replace

import numpy as np

from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID
from vision.arrays import Floats
from vision.evidence import Evidence
from vision.find.ruled.lattice import bounds
from vision.fit import Fit
from vision.read.blocks import HEADED_SHARE
from vision.read.split_cells import read_sums
from vision.read.tokens import log_likelihood, token_chances

SPLITS_WORTH = 45.0
# Lines drawn across another kind of board split its cells too, but leave no numbers in their halves.
MIN_LEGIBLE_SHARE = 0.4
# In cells: the ring beyond the sighting, and the row and column of clues before the first open cell.
_RING = 1


def with_split_cells(fit: Fit, evidence: Evidence) -> Fit:
    blocks = evidence.blocks
    if blocks.headed_share < HEADED_SHARE:
        return replace(fit, misfit="its runs of open cells do not begin at cells split by a diagonal")
    open_cells = blocks.open_cells
    rows, columns = bounds(open_cells)
    window = np.s_[rows.start - 1 : rows.stop, columns.start - 1 : columns.stop]
    mesh = evidence.sighting.mesh.padded(_RING).part(*window)

    def framed(values: Floats) -> Floats:
        return np.pad(values, [(_RING, _RING)] * 2 + [(0, 0)] * (values.ndim - 2))[window]

    is_open = open_cells[window]
    blocked = (blocks.split | blocks.tinted)[window] | (framed(evidence.sighting.ragged.cells) & ~is_open)
    sums = read_sums(blocks.tiles[window], blocks.split[window], blocked, is_open)
    if sums.legible_share < MIN_LEGIBLE_SHARE:
        return replace(fit, misfit="too few of the numbers in its split cells can be made out")
    written = token_chances(evidence.glyphs, fit.alphabet)
    alphabet = fit.layout.alphabet(mesh.height, mesh.width)
    # The pair with neither number is a plain block, and the others follow the layout's own tokens in order.
    pairs = (sums.down[..., :, None] * sums.across[..., None, :]).reshape(*is_open.shape, -1)
    chances = np.concatenate([framed(written.chances) * is_open[..., None], pairs[..., 1:]], axis=-1)
    chances[..., alphabet.index(VOID)] = pairs[..., 0] * blocked
    chances[..., alphabet.index(OUTSIDE)] = ~blocked & ~is_open
    # The glow of a black neighbour can pass for a mark, and open cells are nearly always empty.
    chances[..., alphabet.index(EMPTY)] += is_open * (1 - chances.sum(axis=-1))
    return replace(
        fit,
        mesh=mesh,
        alphabet=alphabet,
        chances=chances,
        foreign=is_open & (framed(written.fit) < 0.1),
        strokes=framed(evidence.strokes) * is_open[..., None],
        crops=framed(evidence.glyphs.crops),
        score=SPLITS_WORTH + log_likelihood(framed(written.fit)[is_open]),
        distinctive=True,
    )
