"""The flat paper under a board of hexagons, and where it lies in the picture.

A point of the plane is x + iy in cells, with y downward, and with the rows of hexagons level.
"""

from dataclasses import dataclass

import cv2
import numpy as np
import scipy
from numpy.typing import ArrayLike

from solver.puzzle.tiling import TILINGS
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

STEPS = np.array(TILINGS["hexagons"].steps)
"""To the six neighbours, clockwise. Sides are numbered by the neighbours beyond them."""
_DOWN = complex(*TILINGS["hexagons"].down[::-1])
NORMALS = STEPS[:, 0] * _DOWN + STEPS[:, 1]
CORNERS = (NORMALS + np.roll(NORMALS, -1)) / 3
"""Each lies between the side of its own number and the next."""
NEIGHBOURHOOD = np.array([[0, 1, 1], [1, 1, 1], [1, 1, 0]], bool)

# In cells: how far a measured corner bends the sheet round it, and how far beyond them all it stays bent.
CURL_SPREAD, REACH = 0.8, 3
_STRAY = 0.05
_NEAREST = 32
_SLOPE_PRIOR = 0.05
# Perspective measured on fewer corners is mostly noise.
_MIN_FOR_PERSPECTIVE = 13
_NEAREST_HORIZON = 0.15
_MAX_SAMPLED_CELL_PIXELS = 72


def centres(cells: ArrayLike) -> Floats:
    """Of (row, column) cells of any leading shape."""
    places = np.asarray(cells)
    return np.asarray(places[..., 0] * _DOWN + places[..., 1])


def cells_at(points: Floats) -> Floats:
    """The (row, column) of the cells whose centres are at or near the points."""
    rows = np.round(points.imag / _DOWN.imag)
    return np.stack([rows, np.round(points.real - rows * _DOWN.real)], axis=-1).astype(int)


def beside(values: Floats) -> Floats:
    """For each place of an array, the values of its six neighbours along a last axis; 0 beyond the array."""
    padded, (height, width) = np.pad(values, 1), values.shape
    return np.stack([padded[1 + down :, 1 + right :][:height, :width] for down, right in STEPS], axis=-1)


def widened(cells: Mask, rings: int) -> Mask:
    return np.asarray(scipy.ndimage.binary_dilation(cells, NEIGHBOURHOOD, rings))


def as_pairs(points: Floats) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


@dataclass(frozen=True, eq=False)
class Sheet:
    mesh: Mesh
    origin: complex
    """The point at the middle of the mesh's first cell."""

    def to_pixels(self, points: Floats) -> Floats:
        return self.mesh.to_pixels(as_pairs(points - self.origin)[..., ::-1])

    def from_pixels(self, pixels: Floats) -> Floats:
        """By the flat fit."""
        return np.asarray(self.mesh.from_pixels(pixels) @ (1j, 1) + self.origin)

    def mesh_at(self, origin: complex, rightward: complex, height: int, width: int) -> Mesh:
        """A square mesh whose first cell is centred on `origin`, and whose rows run along `rightward`."""
        return Mesh(self.to_pixels(origin + corner_lattice(height, width) @ (1, 1j) * rightward))

    def greys(self, pyramid: Pyramid, points: Floats) -> Floats:
        """The picture at points of any shape but the empty one."""
        level = np.ceil(np.log2(self.mesh.cell_size / _MAX_SAMPLED_CELL_PIXELS))
        level = int(np.clip(level, 0, len(pyramid.levels) - 1))
        pixels = (self.to_pixels(points) + 0.5) / 2**level - 0.5
        source = pixels.reshape(len(points), -1, 2).astype(np.float32)
        greys = cv2.remap(
            pyramid.levels[level], source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.maximum(greys.reshape(points.shape), 1).astype(np.float32)


def fit_sheet(points: Floats, pixels: Floats) -> Sheet:
    """A flat fit to measured points, plus the smoothed remainder, which is the paper's curl."""
    places = as_pairs(points)
    first, last = np.floor(places.min(axis=0)) - REACH, np.ceil(places.max(axis=0)) + REACH
    width, height = (last - first + 1).astype(int)
    lattice = corner_lattice(height, width) + first
    matrix = _flat_fit(places, pixels, lattice)
    # In the plane, where the remainder is as large at the far end of the paper as at the near one.
    remainder = project(np.linalg.inv(matrix), pixels) - places
    stray = np.linalg.norm(remainder - _local_planes(places, remainder, np.ones(len(places)), places), axis=1)
    trust = 1 / (1 + (stray / _STRAY) ** 4)
    curl = _local_planes(places, remainder, trust, lattice.reshape(-1, 2)).reshape(lattice.shape)
    return Sheet(Mesh(project(matrix, lattice + curl)), complex(*first))


def _flat_fit(places: Floats, pixels: Floats, lattice: Floats) -> Floats:
    matrix = cv2.findHomography(places, pixels)[0] if len(places) >= _MIN_FOR_PERSPECTIVE else None
    if matrix is not None:
        depths = lattice @ matrix[2, :2] + matrix[2, 2]
        if depths.min() > _NEAREST_HORIZON * depths.mean():
            return np.asarray(matrix)
    affine = np.linalg.lstsq(np.c_[places, np.ones(len(places))], pixels)[0]
    return np.vstack([affine.T, (0, 0, 1)])


def _local_planes(places: Floats, values: Floats, trust: Floats, asked: Floats) -> Floats:
    """At each asked place, the value of the plane that best fits the values nearest to it."""
    count = min(_NEAREST, len(places))
    distances, nearest = scipy.spatial.KDTree(places).query(asked, count)
    # Far from all measurements, more of them have a say, so that the sheet stays smooth.
    spread = CURL_SPREAD + distances[:, :1] / 2
    weights = trust[nearest] * np.exp(-0.5 * (distances / spread) ** 2) + 1e-9
    terms = np.concatenate([np.ones((*nearest.shape, 1)), places[nearest] - asked[:, None]], axis=-1)
    weighted = (terms * (weights / weights.sum(axis=1, keepdims=True))[..., None]).transpose(0, 2, 1)
    normal = weighted @ terms + np.diag([0, _SLOPE_PRIOR, _SLOPE_PRIOR]) * spread[..., None] ** 2
    return np.linalg.solve(normal, weighted @ values[nearest])[:, 0]
