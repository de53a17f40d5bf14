"""Draws on one cell's tile. 0 is paper and 255 is full ink, and lengths are in cells from the centre."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Floats, Picture
from vision.network.outputs import CELL_PIXELS

CELL = 2 * CELL_PIXELS
SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
_ANGLES = np.linspace(0, 2 * np.pi, 28, endpoint=False)
_CIRCLE = np.column_stack([np.sin(_ANGLES), np.cos(_ANGLES)])
_SUBPIXEL_BITS = 4


def tile() -> Picture:
    return np.zeros((CELL, CELL), np.uint8)


def circle(radius: float) -> Floats:
    return radius * _CIRCLE


def traced(
    *paths: ArrayLike,
    width: float | None = None,
    closed: bool = False,
    on: Picture | None = None,
    tone: float = 1,
) -> Picture:
    """Paths of (down, right) points: filled, or stroked if a width is given."""
    ink = tile() if on is None else on
    points = [
        (((np.asarray(path)[:, ::-1] + 0.5) * CELL - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)
        for path in paths
    ]
    if width is None:
        for outline in points:
            cv2.fillPoly(ink, [outline], (255 * tone,), cv2.LINE_AA, _SUBPIXEL_BITS)
    else:
        # Smoothing adds about a pixel to a line.
        thickness = max(1, round(width * CELL - 0.7))
        cv2.polylines(ink, points, closed, (255 * tone,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    return ink


def placed(
    glyph: Picture, down: float, across: float, centre: ArrayLike = (0, 0), slant: float = 0
) -> Picture:
    """A picture scaled by these factors, on a tile."""
    size = max(round(glyph.shape[1] * across), 1), max(round(len(glyph) * down), 1)
    small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA if down < 0.6 else cv2.INTER_LINEAR)
    y, x = (np.asarray(centre) + 0.5) * CELL - (size[1] / 2, size[0] / 2)
    return cv2.warpAffine(small, np.array([[1, slant, x - slant * size[1] / 2], [0, 1, y]]), (CELL, CELL))


def over(ink: Picture, more: Picture) -> Picture:
    """Inks darken each other, so that pale print still shows on a tint."""
    return cv2.bitwise_not(cv2.multiply(cv2.bitwise_not(ink), cv2.bitwise_not(more), scale=1 / 255))


def turned(points: Floats, quarters: int) -> Floats:
    """Clockwise."""
    for _ in range(quarters):
        points = points[..., ::-1] * (1, -1)
    return points
