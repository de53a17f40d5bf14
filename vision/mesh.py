"""Where a board lies in a picture. On curled paper one homography is not enough, so every corner is kept."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Floats, Mask

# In no photo that can be read is the near edge of a board at this share of the far edge's distance.
_STEEPEST = 0.1


def project(matrix: Floats, points: Floats) -> Floats:
    """Apply a homography to (x, y) points of any leading shape."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def corner_lattice(height: int, width: int) -> Floats:
    """The (column, row) of every cell corner, with cell centres at whole numbers."""
    return np.stack(np.meshgrid(np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5), axis=-1)


@dataclass(frozen=True, eq=False)
class Mesh:
    corners: Floats
    """The (x, y) pixel of each cell corner; shape (height + 1, width + 1, 2)."""

    @classmethod
    def from_quad(cls, quad: ArrayLike, height: int, width: int) -> "Mesh":
        """A flat board from its outer (x, y) corners, clockwise from its top left."""
        lattice = corner_lattice(height, width)
        outer = lattice[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)
        return cls(project(cv2.getPerspectiveTransform(outer, np.asarray(quad, np.float32)), lattice))

    @property
    def height(self) -> int:
        return int(self.corners.shape[0]) - 1

    @property
    def width(self) -> int:
        return int(self.corners.shape[1]) - 1

    @property
    def outline(self) -> Floats:
        """The (x, y) corners round the bounding box, clockwise from its top left."""
        points = self.corners
        return np.concatenate([points[0, :-1], points[:-1, -1], points[-1, :0:-1], points[:0:-1, 0]])

    @cached_property
    def cell_size(self) -> float:
        """The typical side of a cell, in pixels."""
        down, across = (np.median(np.linalg.norm(np.diff(self.corners, axis=a), axis=-1)) for a in (0, 1))
        return float(np.sqrt(down * across))

    @cached_property
    def homography(self) -> Floats:
        """The best flat fit from (column, row, 1) to (x, y)."""
        lattice = corner_lattice(self.height, self.width)
        matrix = cv2.findHomography(lattice.reshape(-1, 2), self.corners.reshape(-1, 2))[0]
        # Corners that all lie on one line have no fit.
        if matrix is None:
            return np.eye(3)
        depths = lattice @ matrix[2, :2] + matrix[2, 2]
        if depths.min() > _STEEPEST * depths.max():
            return np.asarray(matrix)
        # Two boards that are joined from apart lie on no one plane, and the fit has its horizon among them.
        places = np.c_[lattice.reshape(-1, 2), np.ones(depths.size)]
        return np.vstack([np.linalg.lstsq(places, self.corners.reshape(-1, 2))[0].T, (0, 0, 1)])

    @cached_property
    def _curl(self) -> Floats:
        return np.asarray(self.corners - project(self.homography, corner_lattice(self.height, self.width)))

    def to_pixels(self, points: ArrayLike) -> Floats:
        """The (x, y) of [row, column] points of any leading shape, on the board or beyond it."""
        places = np.asarray(points, float)
        row = np.clip(places[..., 0] + 0.5, 0, self.height)
        column = np.clip(places[..., 1] + 0.5, 0, self.width)
        top, left = (
            np.minimum(row.astype(int), self.height - 1),
            np.minimum(column.astype(int), self.width - 1),
        )
        down, right = (row - top)[..., None], (column - left)[..., None]
        upper = self._curl[top, left] * (1 - right) + self._curl[top, left + 1] * right
        lower = self._curl[top + 1, left] * (1 - right) + self._curl[top + 1, left + 1] * right
        return np.asarray(project(self.homography, places[..., ::-1]) + upper * (1 - down) + lower * down)

    def from_pixels(self, points: ArrayLike) -> Floats:
        """The [row, column] of (x, y) points, by the flat fit."""
        return project(np.linalg.inv(self.homography), np.asarray(points, float))[..., ::-1]

    def holds(self, points: ArrayLike) -> Mask:
        """Which (x, y) points lie within the bounding box."""
        places = self.from_pixels(points) + 0.5
        return np.asarray(((places > 0) & (places < (self.height, self.width))).all(axis=-1))

    def turned(self, quarters: int) -> "Mesh":
        """The same corners, numbered as `np.rot90(cells, quarters)` numbers the cells."""
        return Mesh(np.ascontiguousarray(np.rot90(self.corners, quarters)))

    def scaled(self, factor: float) -> "Mesh":
        """The mesh in a copy of the picture that is `factor` times the size."""
        return Mesh((self.corners + 0.5) * factor - 0.5)

    def padded(self, cells: int, top: int = 0) -> "Mesh":
        """With more cells on every side, and `top` more still above."""
        lattice = corner_lattice(self.height + 2 * cells + top, self.width + 2 * cells)
        return Mesh(self.to_pixels(lattice[..., ::-1] - (cells + top, cells)))

    def part(self, rows: slice, columns: slice) -> "Mesh":
        return Mesh(self.corners[rows.start : rows.stop + 1, columns.start : columns.stop + 1])
