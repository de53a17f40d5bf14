"""Where a board lies, from four points that a person tapped."""

from collections.abc import Sequence

import numpy as np

from solver.errors import InputError
from vision.mesh import Mesh

SMALLEST_CELL = 4
"""Pixels. Corners closer than this allows are a slip of the finger."""


def mesh_from_taps(taps: Sequence[tuple[float, float]], rows: int, columns: int) -> Mesh:
    """The first tap is the board's top left. The others may come in any order."""
    points = np.array(taps, float)
    offsets = points - points.mean(axis=0)
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    quad = points[np.argsort((angles - angles[0]) % (2 * np.pi))]
    sides = np.roll(quad, -1, axis=0) - quad
    following = np.roll(sides, -1, axis=0)
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    if turns.min() < rows * columns * SMALLEST_CELL**2:
        raise InputError("Those four points do not frame a board. Tap its outer corners again.")
    return Mesh.from_quad(quad, rows, columns)
