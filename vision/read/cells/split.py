"""Reads a board of open cells, blocks, and cells that a diagonal splits."""

from dataclasses import replace

import numpy as np
import scipy

from solver.clues.in_cells import SplitCells
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID
from vision.arrays import Mask
from vision.find.ruled.lattice import bounds, neighbours
from vision.network import outputs as out
from vision.network.model import SHOW_THROUGH
from vision.read.candidate import Candidate
from vision.read.cells.sums import read_sums, run_lengths
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances

# Some runs may have no clue, and some split cells head no run.
HEADED_SHARE = 0.6
# A missed block or a misread digit spoils a sum or two, but not this many and this share of them.
_FEWEST_SHORT, _SHORT_SHARE = 4, 0.2


def split_cells(seen: SeenGrid, kinds: tuple[str, ...] = (out.SPLIT,)) -> tuple[Mask, Mask]:
    """The split cells and the open ones, with one more ring: blocks round the edge may have no lines."""
    split = seen.with_ring.chance(*kinds) > 0.5
    is_dark = seen.with_ring.extra(out.DARK) > 0.5
    board = np.pad(seen.grid.ragged.cells, 1) | split | is_dark
    # Between two black blocks a cell has no lines of its own.
    board = scipy.ndimage.binary_fill_holes(board) if is_dark[1:-1, 1:-1].any() else board
    return split, board & np.pad(np.ones_like(seen.grid.cells), 1) & ~split & ~is_dark


def headed_share(split: Mask, open_cells: Mask) -> float:
    """How far runs of open cells begin at split cells, and split cells begin runs, from 0 to 1."""
    cells = np.pad(open_cells, ((0, 1), (0, 1)))
    heading = (cells[1:, :-1] | cells[:-1, 1:])[split]
    heads = [
        before[:, :-2][~runs[:, :-2] & runs[:, 1:-1] & runs[:, 2:]]
        for runs, before in ((open_cells, split), (open_cells.T, split.T))
    ]
    if min(map(len, heads)) < 2 or len(heading) < 3:
        return 0.0
    return float(np.concatenate(heads).mean() + heading.mean()) / 2


def read_split_cells(kind: SplitCells, read: Candidate, seen: SeenGrid) -> Candidate:
    split, open_cells = split_cells(seen)
    if headed_share(split, open_cells) < HEADED_SHARE:
        return replace(read, misfit="its runs of open cells do not begin at cells split by a diagonal")
    # Where blocks are white, a cell with no split cell before it is one. So is a cell that is in no run.
    if not (seen.with_ring.extra(out.DARK) > 0.5)[1:-1, 1:-1].any():
        open_cells &= np.logical_or.accumulate(split, axis=0) | np.logical_or.accumulate(split, axis=1)
    top, left = np.argwhere(split).min(axis=0)
    open_cells[: top + 1] = open_cells[:, : left + 1] = False
    open_cells &= neighbours(open_cells).any(axis=0)
    # Where the split cells or the blocks of the first row are grey, so are the other blocks.
    is_grey = np.median(seen.with_ring.crops[split]) < SHOW_THROUGH / 2 and not seen.grid.ragged.voids.any()
    tinted = np.pad(seen.tints.tinted > 0.5, 1) if is_grey else np.zeros_like(split)
    if (tinted[split].any() or tinted[top].any()) and tinted[open_cells].mean() < 0.5:
        open_cells &= ~tinted
    if not open_cells.any():
        return replace(read, misfit="it has no open cells")
    rows, columns = bounds(open_cells)
    window = np.s_[rows.start - 1 : rows.stop, columns.start - 1 : columns.stop]
    mesh, glyphs, is_open = seen.grid.mesh.padded(1).part(*window), seen.with_ring[window], open_cells[window]
    is_board = split | tinted | np.pad(seen.grid.ragged.cells, 1) | (seen.with_ring.extra(out.DARK) > 0.5)
    blocked = scipy.ndimage.binary_fill_holes(is_board)[window] & ~is_open
    sums = read_sums(seen.pyramid, mesh, split[window], blocked, is_open)
    # Lines drawn across another kind of board split its cells too, but leave no numbers in their halves.
    if sums.legible_share < HEADED_SHARE / 2:
        return replace(read, misfit="too few of the numbers in its split cells can be made out")
    entered = np.pad(seen.entries.chances(read.layout), 1)[window]
    given = token_chances(glyphs.mixed(out.BLANK, entered), read.alphabet)
    alphabet = read.layout.alphabet(mesh.height, mesh.width)
    # The pair with neither number is a plain block, and the others follow the layout's own tokens in order.
    pairs = (sums.down[..., :, None] * sums.across[..., None, :]).reshape(*is_open.shape, -1)
    chances = np.concatenate([given.chances * is_open[..., None], pairs[..., 1:]], axis=-1)
    chances[..., alphabet.index(VOID)] = pairs[..., 0] * blocked
    chances[..., alphabet.index(OUTSIDE)] = ~blocked & ~is_open
    # The glow of a black neighbour can pass for a mark, and open cells are nearly always empty.
    chances[..., alphabet.index(EMPTY)] += is_open * (1 - chances.sum(axis=-1))
    foreign = is_open & (given.fit < FOREIGN_BELOW)
    return replace(read, mesh=mesh, alphabet=alphabet, chances=chances, foreign=foreign, is_telling=True)


def has_short_sums(read: Candidate) -> bool:
    """Whether many plain sums are less than their runs' different digits make, as where cells stay empty."""
    grid, is_plain = np.array(read.grid), read.chances.max(axis=-1) > 0.9
    down, split, across = np.moveaxis(np.char.partition(grid, SPLIT), -1, 0)
    is_open = (split == "") & ~np.isin(grid, (OUTSIDE, VOID))
    short = [
        int(total) < length * (length + 1) // 2
        for sums, lengths in ((down, run_lengths(is_open.T).T), (across, run_lengths(is_open)))
        for total, length in zip(sums[is_plain & ~is_open], lengths[is_plain & ~is_open], strict=True)
        if total.isdecimal()
    ]
    return bool(sum(short) >= max(_FEWEST_SHORT, _SHORT_SHARE * len(short)))
