"""A frame or a piece: some cells of a mesh."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Mask
from vision.find.loose.outlines import Ink, Outline
from vision.find.ruled.lattice import bounds
from vision.mesh import Mesh

# Where a cell is sampled: clear of its rules, however heavy and blurred.
_SPOTS = np.stack(np.meshgrid(*[np.linspace(-0.27, 0.27, 9)] * 2), axis=-1).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Patch:
    outline: Outline
    mesh: Mesh
    cells: Mask

    @classmethod
    def inside(cls, outline: Outline, mesh: Mesh) -> "Patch | None":
        """The cells of the mesh whose middles lie within the outline."""
        cells = outline.holds(mesh.to_pixels(np.moveaxis(np.indices((mesh.height, mesh.width)), 0, -1)))
        return cls(outline, mesh.part(*bounds(cells)), cells[bounds(cells)]) if cells.any() else None

    @property
    def count(self) -> int:
        return int(self.cells.sum())

    @property
    def steps(self) -> Floats:
        """The (x, y) from one cell to the next on the right, and to the next below."""
        return np.array([np.diff(self.mesh.corners, axis=axis).mean(axis=(0, 1)) for axis in (1, 0)])

    def turned(self, quarters: int) -> "Patch":
        return Patch(self.outline, self.mesh.turned(quarters), np.rot90(self.cells, quarters))

    def facing(self, rightward: Floats) -> "Patch":
        turns = map(self.turned, range(4))
        return max(turns, key=lambda each: float(each.steps[0] @ rightward / np.linalg.norm(each.steps[0])))

    def grounds(self, ink: Ink) -> Floats:
        """How dark each cell is, apart from what it carries. The cells are in reading order."""
        return np.asarray(np.quantile(self._samples(ink, ink.areas), 0.15, axis=1))

    def strokes(self, ink: Ink) -> Floats:
        """How dark the lines in each cell are."""
        return np.asarray(np.quantile(self._samples(ink, ink.lines), 0.95, axis=1))

    def borders(self, ink: Ink) -> Floats:
        """How dark the darkest print in each cell or round it is."""
        return np.asarray(self._samples(ink, ink.areas, 2.1).max(axis=1))

    def _samples(self, ink: Ink, values: Floats, spread: float = 1) -> Floats:
        return ink.at(values, self.mesh.to_pixels(np.argwhere(self.cells)[:, None] + spread * _SPOTS))
