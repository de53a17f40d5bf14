"""Convex rings as arrays. "Anticlockwise" means of positive area, whatever the axes are called."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.silhouettes.figure import Ring

Floats = NDArray[np.floating[Any]]


def area(ring: Floats) -> float:
    after = np.roll(ring, -1, axis=0)
    return float((ring[:, 0] * after[:, 1] - ring[:, 1] * after[:, 0]).sum() / 2)


def anticlockwise(ring: Floats) -> Floats:
    return ring if area(ring) > 0 else ring[::-1]


def normals(ring: Floats) -> Floats:
    """Outward, of the side from each corner to the next."""
    return unit_vectors((np.roll(ring, -1, axis=0) - ring)[:, ::-1] * (1, -1))


def unit_vectors(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def rotation(radians: float) -> Floats:
    return np.array([[np.cos(radians), -np.sin(radians)], [np.sin(radians), np.cos(radians)]])


def diameter(ring: Floats) -> float:
    return float(np.linalg.norm(ring[:, None] - ring, axis=-1).max())


def ring_of(points: Floats) -> Ring:
    return tuple((y, x) for y, x in points.tolist())


def overhang(ring: Floats, other: Floats) -> float:
    """How far the ring reaches beyond the other, at most."""
    runs, spokes = np.roll(other, -1, axis=0) - other, ring[:, None] - other
    share = np.clip((spokes * runs).sum(axis=-1) / (runs**2).sum(axis=1), 0, 1)
    distances = np.linalg.norm(spokes - share[..., None] * runs, axis=-1).min(axis=1)
    return float(distances[((spokes * normals(other)).sum(axis=-1) > 0).any(axis=1)].max(initial=0))


def heights(ring: Floats) -> Floats:
    """How far each corner stands above the line between its neighbours."""
    before, after = np.roll(ring, 1, axis=0), np.roll(ring, -1, axis=0)
    return np.asarray(((ring - before) * unit_vectors((after - before)[:, ::-1] * (1, -1))).sum(axis=1))


def without_flat_corners(ring: Floats, least_height: float) -> Floats:
    """Drop, flattest first, the corners of less than this height."""
    while len(ring) > 3:
        standing = heights(ring)
        if standing.min() >= least_height:
            break
        ring = np.delete(ring, standing.argmin(), axis=0)
    return ring


def turn_of(linear: Floats) -> float:
    (a, b), (c, d) = linear
    return float(np.arctan2(c - b, a + d))


def with_stretch_at_most(linear: Floats, most: float) -> Floats:
    """A stretch is the share by which a map lengthens one axis and shortens the other, beyond its scale."""
    left, (longer, shorter), right = np.linalg.svd(linear)
    stretch = min(most, (longer - shorter) / (longer + shorter))
    return np.asarray(left * (1 + stretch, 1 - stretch) @ right * (longer + shorter) / 2)
