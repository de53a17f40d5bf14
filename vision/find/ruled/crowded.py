"""Finds the whole of a board that is crowded with parts of ships, whose edges outdo its rules."""

import cv2
import numpy as np

from vision.arrays import Mask
from vision.find.ruled.lattice import Lattice, grow_from
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import read_glyphs
from vision.network.outputs import BLANK, ROUND_ENDS, SPOT

# A board with a few parts given, or with one fleet drawn in, has a smaller share than this.
MIN_PARTS, MIN_PART_SHARE = 2, 0.2
MAX_CELLS = 600
# In cells: wider than any rule and narrower than any part, and wide enough to hold some paper.
_THIN, _PAPER = 0.25, 1.5


def crowded_board(pyramid: Pyramid, mesh: Mesh, cells: Mask) -> Lattice | None:
    """The board that these cells are a part of, if parts of ships crowd in and round them."""
    if cells.size > MAX_CELLS:
        return None
    near = cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(bool)
    glyphs = read_glyphs(pyramid, mesh, near, carefully=False)
    # Black voids may pass for the middles of ships, so only parts with a round end count.
    parts = (glyphs.chance(SPOT, *ROUND_ENDS) > 0.5).sum()
    if parts < max(MIN_PARTS, MIN_PART_SHARE * cells.sum()):
        return None
    lines = only_lines(pyramid, mesh.cell_size)
    # The edges of parts may have pulled the mesh askew, so it is also grown afresh from where few lie.
    clear = (
        cv2.blur((cells * glyphs.chance(BLANK)).astype(np.float32), (3, 3))[1:-1, 1:-1] * cells[1:-1, 1:-1]
    )
    row, column = divmod(int(clear.argmax()), clear.shape[1])
    patch = mesh.part(slice(row, row + 3), slice(column, column + 3))
    grown = [grow_from(lines, mesh, cells), grow_from(lines, patch, np.pad([[True]], 1))]
    return max(filter(None, grown), key=lambda lattice: int(lattice.grown.sum()), default=None)


def only_lines(pyramid: Pyramid, cell_size: float) -> Pyramid:
    grey = pyramid.levels[0]
    thin, wide = (np.ones((round(cells * cell_size) | 1,) * 2, np.uint8) for cells in (_THIN, _PAPER))
    lines = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, thin)
    return Pyramid(cv2.bitwise_not(cv2.divide(lines, cv2.dilate(grey, wide), scale=255)))
