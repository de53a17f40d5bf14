"""Convex rings as arrays. "Anticlockwise" means of positive area, whatever the axes are called."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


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


def without_flat_corners(ring: Floats, least_height: float) -> Floats:
    """Drop, flattest first, the corners that stand less than this above the line between their neighbours."""
    while len(ring) > 3:
        before, after = np.roll(ring, 1, axis=0), np.roll(ring, -1, axis=0)
        heights = ((ring - before) * unit_vectors((after - before)[:, ::-1] * (1, -1))).sum(axis=1)
        if heights.min() >= least_height:
            break
        ring = np.delete(ring, heights.argmin(), axis=0)
    return ring


def stretch_of(linear: Floats) -> float:
    """By what share a map lengthens one axis and shortens the other, beyond its scale."""
    longer, shorter = np.linalg.svd(linear, compute_uv=False)
    return float((longer - shorter) / (longer + shorter))


def with_stretch_at_most(linear: Floats, most: float) -> Floats:
    left, (longer, shorter), right = np.linalg.svd(linear)
    stretch = min(most, (longer - shorter) / (longer + shorter))
    return np.asarray(left * (1 + stretch, 1 - stretch) @ right * (longer + shorter) / 2)
