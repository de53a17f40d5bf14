"""Notices cells that are printed as one, with no line between them."""

import numpy as np

from solver.puzzle.puzzle import OUTSIDE, VOID
from vision.input.pyramid import Pyramid
from vision.read.candidate import Candidate

_CELL = 24
# In pixels: across a side, and the two stretches of it that are clear of its middle and its ends.
_ACROSS, _STRETCHES = slice(9, 15), (slice(3, 10), slice(14, 21))
# Of the contrast of the usual line.
_BARE = 0.12
# With more of its lines missing than this, a board is drawn in some other manner.
_FEWEST, _MOST_SHARE = 3, 0.3


def has_merged_cells(pyramid: Pyramid, read: Candidate) -> bool:
    cells = ~np.isin(read.grid, (OUTSIDE, VOID))
    if min(cells.shape) < 2:
        return False
    flat, contrasts = pyramid.flatten(read.mesh, _CELL).astype(float), []
    for view, board in ((flat, cells), (flat.T, cells.T)):
        strips = view[_CELL // 2 : -_CELL // 2].reshape(len(board) - 1, _CELL, -1, _CELL)[:, _ACROSS]
        # Between two black cells no line shows either.
        is_light = strips.max(axis=(1, 3)) > 0.8 * np.median(flat)
        contrast = np.min([np.ptp(strips[..., stretch], axis=(1, 3)) for stretch in _STRETCHES], axis=0)
        contrasts.append(contrast[board[:-1] & board[1:] & is_light])
    sides = np.concatenate(contrasts)
    bare = (sides < _BARE * np.quantile(sides, 0.35)).sum() if len(sides) else 0
    return bool(_FEWEST <= bare <= _MOST_SHARE * len(sides))
