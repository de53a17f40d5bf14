"""Judges whether the picture shows the whole of a board of hexagons, and of the clues round it."""

import numpy as np

from vision.arrays import Floats, Mask
from vision.find.hexagons.plane import CORNERS, NORMALS, Sheet, beside, widened
from vision.input.pyramid import Pyramid

# Lengths are in cells. A rule that runs on from a corner is looked for this far along it.
_STUB = 0.13
# From the centre of a cell to the arrowhead of a clue that looks at it, and to the far side of its number.
_ARROW, _CLUE = 0.69, 1.3
_ASIDE = np.array([-0.14, -0.03, 0, 0.03, 0.14])
# An arrowhead is this much darker than the paper beside it.
_ARROW_DARKNESS = 0.12


def is_cut(
    pyramid: Pyramid, sheet: Sheet, centres: Floats, cells: Mask, seen: Mask, outline: float | None
) -> bool:
    """`outline` is its darkness if it is a mere rule, and so does not show where the board ends."""
    if not seen[cells].all():
        return True
    if outline is None or seen[widened(cells, 1)].all():
        return False
    off = cells[..., None] & ~beside(cells)
    rows, columns, corners = np.nonzero(off & np.roll(off, -1, axis=-1))
    ways = CORNERS[corners] / np.abs(CORNERS[corners])
    stubs = centres[rows, columns] + CORNERS[corners] + _STUB * ways
    near_frame = ~pyramid.holds(sheet.to_pixels(stubs + 2 * _STUB * ways))
    return _may_be_inked(pyramid, sheet, stubs[near_frame], ways[near_frame], outline / 2)


def cuts_clues(pyramid: Pyramid, sheet: Sheet, centres: Floats, cells: Mask) -> bool:
    """Whether a number with an arrow may stand where the picture does not show all of it."""
    rows, columns, sides = np.nonzero(cells[..., None] & ~beside(cells))
    starts, ways = centres[rows, columns], NORMALS[sides]
    hidden = ~pyramid.holds(sheet.to_pixels(starts + _CLUE * ways))
    return _may_be_inked(pyramid, sheet, (starts + _ARROW * ways)[hidden], ways[hidden], _ARROW_DARKNESS)


def _may_be_inked(pyramid: Pyramid, sheet: Sheet, points: Floats, ways: Floats, darkness: float) -> bool:
    """Whether any point is out of view, or darker than the paper to the side of its way."""
    if not len(points):
        return False
    greys = sheet.greys(pyramid, points[:, None] + 1j * ways[:, None] * _ASIDE)
    inked = greys[:, 1:-1].min(axis=1) < (1 - darkness) * greys[:, [0, -1]].mean(axis=1)
    return bool(inked.any() or not pyramid.holds(sheet.to_pixels(points)).all())
