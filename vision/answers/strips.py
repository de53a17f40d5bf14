"""Measures the ink along straight courses over a board. Lengths are in cells."""

from itertools import product

import cv2
import numpy as np
import scipy

from vision.arrays import Floats
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

CELL_PIXELS, SAMPLES = 32, 16
_MOST_SLANT = 6
"""In pixels, from end to end."""


def ridges_along(
    pyramid: Pyramid, mesh: Mesh, starts: Floats, ends: Floats, reach: int, widest: int = 9
) -> Floats:
    """The darkness up to `reach` pixels on each side of each course; shape (course, sample, offset).

    It is measured against the paper on both sides, so that a line which crosses the course, a shadow, and
    whatever is more than `widest` pixels wide count for nothing.
    """
    flat = cv2.GaussianBlur(pyramid.flatten(mesh, CELL_PIXELS, CELL_PIXELS).astype(np.float32), (0, 0), 0.7)
    first, along = (starts + 1.5) * CELL_PIXELS - 0.5, (ends - starts) * CELL_PIXELS
    across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    points = first.T[..., None, None] + along.T[..., None, None] * np.linspace(0, 1, SAMPLES)[:, None]
    points = points + across.T[..., None, None] * np.arange(-reach - widest, reach + widest + 1)
    rows, columns = points.reshape(2, len(starts), -1).astype(np.float32)
    strips = cv2.remap(flat, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    strips = strips.reshape(len(starts) * SAMPLES, -1)
    paper = cv2.morphologyEx(strips, cv2.MORPH_CLOSE, np.ones((1, widest), np.uint8))
    return np.asarray(1 - strips / np.maximum(paper, 1)).reshape(len(starts), SAMPLES, -1)[
        ..., widest:-widest
    ]


def clearest_line(ridges: Floats, margin: int = 0) -> Floats:
    """For each course, the darkness of the clearest thin line that runs most of its length."""
    ridges = scipy.ndimage.maximum_filter1d(ridges, 3, axis=-1)
    ends = range(margin, ridges.shape[-1] - margin, 2)
    lines = np.round(
        [np.linspace(a, b, SAMPLES) for a, b in product(ends, ends) if abs(a - b) <= _MOST_SLANT]
    )
    return np.asarray(mostly(ridges[:, np.arange(SAMPLES), lines.astype(int)]).max(axis=-1))


def mostly(samples: Floats) -> Floats:
    """The paler half of each line: a small gap takes little from it, and a small cross adds nothing."""
    return np.asarray(np.sort(samples, axis=-1)[..., 1 : SAMPLES // 2].mean(axis=-1))
