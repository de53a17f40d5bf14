"""Reads circles, stones and arithmetic signs, with perceptrons that `tools/train_pictures.py` trains."""

from dataclasses import dataclass

import cv2
import numpy as np

from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import CIRCLE, SIGNS, SPOT
from vision.arrays import Floats
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.ship_parts import crops_of, paper_of, perceived

CROSSING = "crossing"
"""Lines of a Go board that meet with no stone on them."""
OTHER = "other"
# A cell that is nowhere as light as this share of the paper near it is filled in, which no model was shown.
_BLACK_SHARE, _INSIDE = 0.42, slice(4, -4)
# In pixels of a close view: a cell, and the part of it where the bars of a sign lie.
_CLOSE_CELL, _BAR_ROWS, _BAR_COLUMNS = 64, slice(16, 50), slice(26, 38)
# Two bars stand out from the paper between them by this share of their darkness, and settle it at these odds.
_BAR_PROMINENCE, _TWO_BARS_ODDS = 0.4, 1000.0


@dataclass(frozen=True)
class Perceptron:
    weights: str
    outputs: tuple[str, ...]

    def read(self, pyramid: Pyramid, mesh: Mesh) -> dict[str, Floats]:
        """Each output's chance in each cell."""
        crops = crops_of(pyramid, mesh)
        paper = paper_of(crops)
        chances = perceived(self.weights, crops, paper)
        lightest = crops[..., _INSIDE, _INSIDE].max(axis=(-2, -1))
        is_black = lightest < _BLACK_SHARE * cv2.dilate(paper, np.ones((3, 3), np.uint8))
        chances[is_black] = np.equal(self.outputs, OTHER)
        return {output: chances[..., index] for index, output in enumerate(self.outputs)}


CIRCLE_MODEL = Perceptron("circles.npz", (EMPTY, CIRCLE, SPOT, OTHER))
SIGN_MODEL = Perceptron("signs.npz", (EMPTY, *SIGNS, OTHER))
STONE_MODEL = Perceptron("stones.npz", (EMPTY, CROSSING, CIRCLE, SPOT, OTHER))


def read_signs(pyramid: Pyramid, mesh: Mesh) -> dict[str, Floats]:
    """The model's view is too coarse to part the bars of a small equals sign, so those are counted."""
    chances = SIGN_MODEL.read(pyramid, mesh)
    level = chances["minus"] + chances["equals"]
    cells = pyramid.flatten(mesh, _CLOSE_CELL).reshape(mesh.height, _CLOSE_CELL, mesh.width, _CLOSE_CELL)
    for row, column in np.argwhere(level > 0.5):
        darkness = -cells[row, _BAR_ROWS, column, _BAR_COLUMNS].mean(axis=1)
        # How far each row is lighter than the darkest on both sides of it.
        gap = (
            np.minimum(np.maximum.accumulate(darkness), np.maximum.accumulate(darkness[::-1])[::-1])
            - darkness
        )
        if gap.max() > _BAR_PROMINENCE * np.ptp(darkness):
            chances["minus"][row, column] /= _TWO_BARS_ODDS
            chances["equals"][row, column] = level[row, column] - chances["minus"][row, column]
    return chances
