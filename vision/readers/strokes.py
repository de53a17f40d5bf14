"""Reads lines drawn from cell centre to cell centre."""

import numpy as np

from solver.board import COMPASS_STEPS, Cell
from vision.arrays import Floats

Step = tuple[Cell, Cell]

# The smallest polygon has three steps.
MIN_STEPS_DRAWN = 3
_CERTAINTY_CAP = 1e-3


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


def is_drawn_on(strokes: Floats) -> bool:
    return sum(chance > 0.95 for chance in step_chances(strokes).values()) >= MIN_STEPS_DRAWN
