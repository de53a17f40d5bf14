"""Adds diagonals, shaded regions, grey shapes and dots to the reading of a Sudoku.

Each is measured only if the cells, as they are read already, show a sign of it.
"""

from dataclasses import replace

import numpy as np

from solver.clues import extras
from solver.puzzle.options import YES
from solver.puzzle.places import Marking
from solver.puzzle.puzzle import EMPTY
from solver.rules.latin import groups_of
from vision.arrays import Mask
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.read.candidate import Candidate
from vision.read.doubts import DOUBT_BELOW, doubt_among
from vision.read.extras.diagonals import cross, has_both_diagonals, only_diagonals
from vision.read.extras.dots import with_dots
from vision.read.extras.grey import FEWEST_CELLS, measure_grey
from vision.read.extras.shapes import markings_in
from vision.read.seen import SeenGrid

_SURE = 0.9
_HIDDEN_SHARE = 0.15


def read_extra_rules(kind: extras.ExtraRules, read: Candidate, seen: SeenGrid) -> Candidate:
    corner = seen.grid.mesh.from_pixels(read.mesh.to_pixels((0, 0)))
    (top, left), side = np.maximum(corner.round().astype(int), 0).tolist(), len(read.grid)
    window = slice(top, top + side), slice(left, left + side)
    glyphs = seen.glyphs[window]
    if glyphs.darkness.shape != read.clues.shape:
        return read
    if has_both_diagonals(glyphs):
        read = replace(read, options={extras.DIAGONALS.key: YES})
    read = _with_shading(read, seen.tints.tinted[window] > 0.5)
    if ((marked := glyphs.extra(out.GREY_SHAPE) > _SURE).sum()) >= FEWEST_CELLS:
        read = _with_grey_shapes(read, seen, marked)
    elif read.cages:
        # The network misses a shape that fills its cell up to a dashed outline.
        read = _with_grey_shapes(read, seen, None)
    if seen.may_have_edge_marks:
        read = with_dots(read, seen)
    return _without_false_clues(read, glyphs)


def _with_shading(read: Candidate, tinted: Mask) -> Candidate:
    """Only shading that is the two diagonals, or whole regions that the board does not have yet."""
    if not tinted.any():
        return read
    puzzle, side = read.puzzle("sudoku"), len(tinted)
    cells = {(row, column) for row, column in np.argwhere(tinted).tolist()}
    patches, usual = puzzle.board.groups(cells), {frozenset(own) for _, own in groups_of(puzzle)}
    if all(len(patch) == side and patch not in usual for patch in patches):
        return replace(read, markings=frozenset(Marking.of("extra region", patch) for patch in patches))
    # The two usual patterns are known even if glare or a shadow hides a few cells.
    if (tinted != cross(side)).sum() <= _HIDDEN_SHARE * cross(side).sum():
        return replace(read, options={extras.DIAGONALS.key: YES})
    windows = {cell for window in extras.windows(side) for cell in window.cells}
    is_windoku = len(cells ^ windows) <= _HIDDEN_SHARE * len(windows)
    return replace(read, markings=extras.windows(side)) if is_windoku else read


def _with_grey_shapes(read: Candidate, seen: SeenGrid, marked: Mask | None) -> Candidate:
    found = markings_in(measure_grey(seen.pyramid, read.mesh, marked))
    doubts = (doubt_among(at, chances) for at, chances in found.items())
    return replace(read, markings=read.markings.union(found), unsure=(*read.unsure, *filter(None, doubts)))


def marked_cells(read: Candidate) -> Mask:
    """Those that the print of an extra rule runs through, but for dots."""
    marked = np.zeros_like(read.clues)
    if extras.DIAGONALS.key in read.options:
        marked |= cross(len(marked))
    for marking in read.markings:
        marked[tuple(np.transpose(marking.cells))] = True
    return marked


def _without_false_clues(read: Candidate, glyphs: Glyphs) -> Candidate:
    """A bulb or a line in an empty cell is no foreign print, and no number."""
    is_marked = marked_cells(read) | (glyphs.extra(out.GREY_SHAPE) > _SURE)
    bare = is_marked & (glyphs.chance(out.TEXT, out.CIRCLED) < 1 - _SURE)
    if extras.DIAGONALS.key in read.options:
        bare |= only_diagonals(glyphs) & (read.chances.max(axis=-1) < DOUBT_BELOW)
    if not bare.any():
        return read
    chances = np.where(bare[..., None], np.equal(read.alphabet, EMPTY), read.chances)
    return replace(read, chances=chances, foreign=read.foreign & ~bare)
