"""Fits a smooth sheet through measured corners, and carries its curve on beyond them."""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.mesh import Mesh, corner_lattice, project

# Spreads are in cells: the wide one follows curl, and the narrow one follows a crease.
CURL_SPREAD, CREASE_SPREAD = 1.2, 0.6
_STRAY = 0.06
_SLOPE_PRIOR = 0.03
_CREASE_PRIOR = 0.3
_MIN_CELL_PIXELS = 4


def fit_mesh(measured: Floats, trust: Floats) -> Mesh | None:
    """A flat fit to the trusted corners, plus the smoothed remainder, which is the paper's curl."""
    lattice = corner_lattice(len(trust) - 1, trust.shape[1] - 1)
    places, pixels = lattice[trust > 0], measured[trust > 0]
    if len(places) < 4 or np.linalg.matrix_rank(places - places[0]) < 2:
        return None
    # Perspective measured over a few cells is mostly noise.
    if np.ptp(places, axis=0).min() >= 4 and len(places) >= 16:
        matrix = cv2.findHomography(places, pixels)[0]
        if matrix is None or (lattice @ matrix[2, :2] + matrix[2, 2]).min() <= 0:
            return None
    else:
        affine = np.linalg.lstsq(np.c_[places, np.ones(len(places))], pixels)[0]
        matrix = np.vstack([affine.T, (0, 0, 1)])
    corners = project(matrix, lattice)
    # A corner that strays from its neighbours was pulled off by a clue's stroke or the edge of a void.
    stray = np.linalg.norm(measured - corners - _local_planes(lattice, measured - corners, trust), axis=-1)
    trust = trust / (1 + (stray / (_STRAY * np.linalg.norm(corners[0, 1] - corners[0, 0]))) ** 4)
    corners = corners + _local_planes(lattice, measured - corners, trust)
    pulled = cv2.GaussianBlur((measured - corners) * trust[..., None], (0, 0), CREASE_SPREAD)
    fitted = Mesh(
        corners + pulled / (cv2.GaussianBlur(trust, (0, 0), CREASE_SPREAD)[..., None] + _CREASE_PRIOR)
    )
    return fitted if fitted.cell_size > _MIN_CELL_PIXELS else None


def _local_planes(lattice: Floats, remainder: Floats, trust: Floats) -> Floats:
    """At each corner, the value of the plane that best fits the remainder round it."""
    down, across = (np.subtract.outer(line, line) for line in (lattice[:, 0, 1], lattice[0, :, 0]))

    def moment(values: Floats, y: int, x: int) -> Floats:
        rows, columns = (
            np.exp(-0.5 * (d / CURL_SPREAD) ** 2) * d**power for d, power in ((down, y), (across, x))
        )
        return np.asarray(rows @ values @ columns.T)

    powers = ((0, 0), (1, 0), (0, 1))
    normal = np.array([[moment(trust, y + v, x + u) for v, u in powers] for y, x in powers]).transpose(
        2, 3, 0, 1
    )
    pull = np.array([[moment(trust * remainder[..., axis], *power) for axis in (0, 1)] for power in powers])
    normal = normal + np.diag([0, _SLOPE_PRIOR, _SLOPE_PRIOR]) * normal[..., :1, :1] + np.eye(3) * 1e-6
    return np.linalg.solve(normal, pull.transpose(2, 3, 0, 1))[..., 0, :]
