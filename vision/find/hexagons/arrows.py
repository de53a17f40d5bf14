"""Finds the arrowhead beside a number, which points at one of the six neighbours of its place."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np
import scipy

from vision.arrays import Floats
from vision.find.hexagons.places import PIXELS, POINTS
from vision.find.hexagons.plane import NORMALS

# Lengths are in cells, from the centre of the place and along the way that the arrow points.
_LENGTHS = (0.14, 0.19, 0.26)
_TIPS = (0.36, 0.39, 0.42, 0.45, 0.48, 0.51)
_ASIDES = (-0.05, -0.025, 0, 0.025, 0.05)
_HALF_WIDTH = 0.55
"""Of the base, as a share of the length."""
_BLUR = 0.016
# A head is compared with the paper this far round it, and less far behind, where the number stands.
_SURROUND, _BEHIND = 0.09, 0.04
_FRINGE = 0.045
_SHAFT_HALF_WIDTH = 0.07
# A head is as dark as this share of the darkest print in its place.
_MIN_DARKNESS = 0.5


@dataclass(frozen=True, eq=False)
class Arrows:
    likeness: Floats
    """How well a head that points each way correlates with the print; shape (place, side)."""
    heads: Floats
    """The number of the best template for each."""


def find_arrows(inks: Floats) -> Arrows:
    shapes, windows, _ = _templates()
    values = inks.reshape(len(inks), PIXELS**2)
    # Each shape has a mean of 0 and a norm of 1 in its window.
    spread = values**2 @ windows.T - (values @ windows.T) ** 2 / windows.sum(axis=1)
    response = values @ shapes.T
    darkness = response * np.ptp(shapes, axis=1) / np.maximum(values.max(axis=1, keepdims=True), 1e-3)
    likeness = response / np.sqrt(np.maximum(spread, 1e-6)) * np.minimum(darkness / _MIN_DARKNESS, 1) ** 2
    likeness = (likeness * (response > 0)).reshape(len(inks), len(NORMALS), len(shapes) // len(NORMALS))
    return Arrows(likeness.max(axis=-1), likeness.argmax(axis=-1) + np.arange(6) * likeness.shape[-1])


def without_arrow(ink: Floats, head: int) -> Floats:
    """Less the head, and any shaft that stands clear of the number."""
    footprints = _templates()[2]
    rest = ink * (1 - footprints[head])
    along = POINTS / NORMALS[head * len(NORMALS) // len(footprints)]
    off_line = (np.abs(along.imag) > _SHAFT_HALF_WIDTH) | (along.real < 0)
    _, labels = cv2.connectedComponents((rest > 0.4 * rest.max()).astype(np.uint8))
    shaft = (labels > 0) & ~np.isin(labels, labels[off_line])
    return np.asarray(rest * (1 - cv2.dilate(shaft.astype(np.uint8), np.ones((5, 5), np.uint8))))


@cache
def _templates() -> tuple[Floats, Floats, Floats]:
    """For each head: its shape, the window in which that is compared, and all that it may have inked."""
    shapes, windows, footprints = [], [], []
    for normal, length, tip, aside in product(NORMALS, _LENGTHS, _TIPS, _ASIDES):
        point = (POINTS / normal - complex(tip, aside)).astype(np.complex64)
        flank = (np.abs(point.imag) + _HALF_WIDTH * point.real) / float(np.hypot(1, _HALF_WIDTH))
        behind = -point.real - length
        # The outline of the board lies just ahead, and has been rubbed out.
        window = (flank < _SURROUND) & (behind < _BEHIND) & (point.real + tip < 0.44)
        shape = scipy.special.expit(-flank / _BLUR) * scipy.special.expit(-behind / _BLUR)
        shape = (shape - shape[window].mean()) * window
        shapes.append(shape.ravel() / np.linalg.norm(shape))
        windows.append(window.ravel())
        footprints.append((flank < 1.5 * _FRINGE) & (behind < _FRINGE))
    return np.array(shapes, np.float32), np.array(windows, np.float32), np.array(footprints)
