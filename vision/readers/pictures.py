"""Reads circles, stones and arithmetic signs, with perceptrons that `tools/train_pictures.py` trains."""

from dataclasses import dataclass

from solver.puzzle import EMPTY
from solver.tokens import CIRCLE, SIGNS, SPOT
from vision.arrays import Floats
from vision.mesh import Mesh
from vision.pyramid import Pyramid
from vision.readers.ship_parts import perceived

CROSSING = "crossing"
"""Lines of a Go board that meet with no stone on them."""
OTHER = "other"


@dataclass(frozen=True)
class Perceptron:
    weights: str
    outputs: tuple[str, ...]

    def read(self, pyramid: Pyramid, mesh: Mesh) -> dict[str, Floats]:
        """Each output's chance in each cell."""
        return perceived(self.weights, self.outputs, pyramid, mesh)


CIRCLE_MODEL = Perceptron("circles.npz", (EMPTY, CIRCLE, SPOT, OTHER))
SIGN_MODEL = Perceptron("signs.npz", (EMPTY, *SIGNS, OTHER))
STONE_MODEL = Perceptron("stones.npz", (EMPTY, CROSSING, CIRCLE, SPOT, OTHER))
