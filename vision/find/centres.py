"""Makes a board's mesh from the middles of its cells."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.mesh import Mesh, corner_lattice, project

# A line of the lattice belongs to the board when more than this share of its places hold a spot.
_LINE_SHARE = 0.5
# In cells. Glyphs are centred less exactly than rules are drawn, so curl is averaged widely.
_CURL_SPREAD = 1.6


def trimmed(filled: Mask) -> tuple[slice, slice]:
    """What is left once the emptiest outer lines are peeled off."""
    edges = [0, len(filled), 0, filled.shape[1]]
    while (part := filled[edges[0] : edges[1], edges[2] : edges[3]]).size:
        shares = [line.mean() for line in (part[0], part[-1], part[:, 0], part[:, -1])]
        if min(shares) > _LINE_SHARE:
            break
        side = int(np.argmin(shares))
        edges[side] += (-1) ** side
    return slice(*edges[:2]), slice(*edges[2:])


def mesh_round(centres: Floats, filled: Mask) -> Mesh | None:
    """A flat fit to the cells' centres, plus the local plane of what remains, which is the curl."""
    places, points = np.argwhere(filled)[:, ::-1].astype(float), centres[filled]
    matrix = cv2.findHomography(places, points)[0]
    lattice = corner_lattice(*filled.shape)
    if matrix is None or (lattice @ matrix[2, :2] + matrix[2, 2]).min() <= 0:
        return None
    remainder = points - project(matrix, places)
    curl = np.zeros_like(lattice)
    for row, corners in enumerate(lattice):
        offsets = places - corners[:, None]
        terms = np.concatenate([np.ones((*offsets.shape[:2], 1)), offsets], axis=-1)
        weights = np.exp(-0.5 * (offsets**2).sum(axis=-1, keepdims=True) / _CURL_SPREAD**2)
        weighted = (terms * weights).transpose(0, 2, 1)
        curl[row] = np.linalg.solve(weighted @ terms + np.diag([0.1, 2, 2]), weighted @ remainder)[:, 0]
    return Mesh(project(matrix, lattice) + curl)
