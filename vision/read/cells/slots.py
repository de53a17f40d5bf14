"""The slots of a board that words are to be written in."""

from collections import Counter
from itertools import groupby

import cv2
import numpy as np

from solver.clues.banks import Words
from solver.clues.layout import Layout
from vision.arrays import Mask


def has_slots(layout: Layout) -> bool:
    """The board's shape shows where its words go."""
    return layout.surface.ragged and not layout.surface.full and layout.has(Words)


def has_straight_slots(layout: Layout) -> bool:
    """Words that may be listed as across or down fill their stretches exactly. Others may turn corners."""
    return has_slots(layout) and any(bank.key == "across" for bank in layout.banks)


def without_gaps(cells: Mask, voids: Mask) -> Mask:
    """A gap of one cell among slots has rules all round, as a cell does, but slots seldom lie abreast."""
    slots = cells & ~voids
    enclosed = cv2.erode(slots.astype(np.uint8), np.ones((3, 3), np.uint8), borderValue=(0,)).astype(bool)
    thin = slots & ~enclosed
    # Where gaps are near each other, the crossing between them is enclosed too. It is a step further in.
    while enclosed.any():
        corners = thin[:-1, :-1] & thin[:-1, 1:] & thin[1:, :-1] & enclosed[1:, 1:]
        if not corners.any():
            break
        row, column = np.argwhere(corners)[0] + 1
        ring = np.s_[row - 1 : row + 2, column - 1 : column + 2]
        thin[ring], enclosed[ring] = True, False
        thin[row, column] = False
    side_by_side = thin[1:, 1:] & thin[:-1, 1:] & thin[1:, :-1] & thin[:-1, :-1]
    return cells if side_by_side.any() or voids.any() or cells.all() else thin


def slot_lengths(cells: Mask) -> Counter[int]:
    lines = [*cells.tolist(), *cells.T.tolist()]
    lengths = (len(list(run)) for line in lines for is_cell, run in groupby(line) if is_cell)
    return Counter(length for length in lengths if length > 1)
