"""What is printed between neighbouring cells, apart from any genre."""

from dataclasses import dataclass

import numpy as np

from solver.puzzle.places import Edge
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.network import outputs as out
from vision.network.model import read_crops, read_glyphs

LOOKS = {
    "<": ("chevron-w", "tri-w", "arrow-w"),
    ">": ("chevron-e", "tri-e", "arrow-e"),
    "circle": (out.CIRCLE,),
    "spot": (out.SPOT,),
    "X": (out.CROSS,),
    ".": (out.LINE,),
}
"""The network's kinds for each token, on an upright edge."""
FEWEST_MARKS = 3
# In cells, from the edge.
_SIGN_REACH = 0.22


@dataclass(frozen=True, eq=False)
class EdgePrint:
    chances: dict[Edge, dict[str, float]]
    """Of each token in `LOOKS`."""

    @classmethod
    def of(cls, pyramid: Pyramid, mesh: Mesh) -> "EdgePrint":
        # The network knows upright edges only, so level ones are read on the board's transpose.
        across, down = (_upright(pyramid, each) for each in (mesh, Mesh(mesh.corners.swapaxes(0, 1))))
        chances = {Edge((row, column), (row, column + 1)): each for (row, column), each in across.items()}
        chances |= {Edge((row, column), (row + 1, column)): each for (column, row), each in down.items()}
        return cls(dict(sorted(chances.items(), key=lambda each: each[0].cells)))

    @property
    def has_signs(self) -> bool:
        return sum(each["<"] + each[">"] > 0.9 for each in self.chances.values()) >= FEWEST_MARKS


def _upright(pyramid: Pyramid, mesh: Mesh) -> dict[tuple[int, ...], dict[str, float]]:
    """For the right side of each cell."""
    between = Mesh(mesh.to_pixels(corner_lattice(mesh.height, mesh.width - 1)[..., ::-1] + (0, 0.5)))
    glyphs = read_glyphs(pyramid, between)
    # Writing that comes close makes a sign look like text, so the cells on both sides are covered.
    is_near = np.abs(np.arange(out.CROP_PIXELS) + 0.5 - out.CROP_PIXELS / 2) < _SIGN_REACH * out.CELL_PIXELS
    as_text = glyphs.chance(out.TEXT)
    alone = read_crops(glyphs.crops * is_near, as_text > 0.1)
    seen = {token: glyphs.chance(*kinds) + as_text * alone.chance(*kinds) for token, kinds in LOOKS.items()}
    places = np.ndindex(between.height, between.width)
    return {place: {token: float(each[place]) for token, each in seen.items()} for place in places}
