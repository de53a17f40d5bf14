"""Reads circles, stones and arithmetic signs, with perceptrons that `tools/train_pictures.py` trains."""

from dataclasses import dataclass

import cv2
import numpy as np

from solver.puzzle import EMPTY
from solver.tokens import CIRCLE, SIGNS, SPOT
from vision.arrays import Floats
from vision.mesh import Mesh
from vision.pyramid import Pyramid
from vision.readers.ship_parts import crops_of, paper_of, perceived

CROSSING = "crossing"
"""Lines of a Go board that meet with no stone on them."""
OTHER = "other"
# A cell that is nowhere as light as this share of the paper near it is filled in, which no model was shown.
_BLACK_SHARE, _INSIDE = 0.42, slice(4, -4)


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
