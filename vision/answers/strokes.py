"""Reads lines drawn from cell centre to cell centre."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from solver.clues.at_ends import AtEnds
from solver.clues.banks import Bank
from solver.clues.layout import Layout
from solver.puzzle.board import COMPASS_STEPS, Cell
from vision.arrays import Floats
from vision.network.model import Glyphs
from vision.network.outputs import CELL_PIXELS, CROP_PIXELS

Step = tuple[Cell, Cell]

# How many bends show a drawing: two in clear lines, or three in faint or dashed ones.
MIN_BENDS = ((0.95, 2), (0.2, 3))
MIN_UNEXPECTED_BENDS = ((0.95, 4),)
_CERTAINTY_CAP = 1e-3
# A line with less than this share of the print's darkness is on the back of the sheet. Pencil has twice that.
SHOW_THROUGH = 0.16
# In cells from the centre: clear of both a dot and the rules.
_PROBE_REACH = 0.3


def front_strokes(glyphs: Glyphs) -> Floats:
    """`glyphs.strokes`, less the outlines of other boards that show through the paper."""
    probes = np.round((CROP_PIXELS - 1) / 2 + _PROBE_REACH * CELL_PIXELS * np.array(COMPASS_STEPS))
    darkness = [
        glyphs.crops[..., y - 3 : y + 4, x - 3 : x + 4].max(axis=(-2, -1)) for y, x in probes.astype(int)
    ]
    return np.asarray(glyphs.strokes * (np.stack(darkness, axis=-1) > SHOW_THROUGH))


def shows_through_lines(layout: Layout) -> bool:
    """Whether the answer is plain lines on a plain board, which leave its print as legible as before."""
    is_plain = not (layout.surface.ragged or layout.surface.full or layout.has(AtEnds, Bank))
    return is_plain and layout.marks in (("polygons",), ("paths",))


def step_chances(strokes: Floats) -> dict[Step, float]:
    """The chance of a line between each two neighbouring cells, from what both of them saw leave."""
    height, width = strokes.shape[:2]
    capped = np.clip(strokes, _CERTAINTY_CAP, 1 - _CERTAINTY_CAP)
    odds = np.log(capped / (1 - capped))
    chances = {}
    for row, column in np.ndindex(height, width):
        for way in range(2, 6):
            other = (row + COMPASS_STEPS[way][0], column + COMPASS_STEPS[way][1])
            if other[0] < height and 0 <= other[1] < width:
                both = odds[row, column, way] + odds[other][(way + 4) % 8]
                chances[(row, column), other] = float(1 / (1 + np.exp(-both)))
    return chances


def is_drawn_on(strokes: Floats, expected: bool) -> bool:
    """A crease in the paper also runs from cell to cell, but only a drawing bends.

    `expected` says that the puzzle is answered with lines. Where it is not, crumples are the likelier cause.
    """
    chances = step_chances(strokes)
    bars = MIN_BENDS if expected else MIN_UNEXPECTED_BENDS
    return any(_bends(step for step, chance in chances.items() if chance > sure) >= n for sure, n in bars)


def _bends(steps: Iterable[Step]) -> int:
    ends: dict[Cell, list[Cell]] = defaultdict(list)
    for first, second in steps:
        ends[first].append(second)
        ends[second].append(first)
    return sum(len(near) > 1 and tuple(np.mean(near, axis=0)) != cell for cell, near in ends.items())
