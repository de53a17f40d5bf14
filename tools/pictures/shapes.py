"""Outlines to draw with. Points are complex numbers, x + iy, with y growing downwards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Floats, Picture

Colour = tuple[int, int, int]
INK, WHITE = (25, 25, 30), (255, 255, 255)
PAINTS = (
    (220, 50, 45),
    (245, 150, 30),
    (250, 220, 60),
    (70, 170, 80),
    (50, 110, 210),
    (150, 80, 180),
    (140, 90, 50),
)
_OVERSAMPLE = 3


@dataclass(frozen=True, eq=False)
class Shape:
    points: Floats
    fill: Colour | None = None
    """None for an open line."""

    def placed(self, at: complex, scale: complex) -> "Shape":
        return replace(self, points=self.points * scale + at)


def line(*points: complex) -> Shape:
    return Shape(np.array(points, complex))


def polygon(fill: Colour, *points: complex) -> Shape:
    return Shape(np.array(points, complex), fill)


def box(fill: Colour, first: complex, last: complex) -> Shape:
    return polygon(fill, first, complex(last.real, first.imag), last, complex(first.real, last.imag))


def arc(middle: complex, across: float, down: float, start: float = 0, end: float = 1) -> Floats:
    """`start` and `end` are in turns, clockwise from the right."""
    angles = np.linspace(start, end, 40) * 2 * np.pi
    return np.asarray(middle + across * np.cos(angles) + 1j * down * np.sin(angles))


def oval(fill: Colour, middle: complex, across: float, down: float | None = None) -> Shape:
    return Shape(arc(middle, across, down or across), fill)


def radial(fill: Colour, middle: complex, radii: ArrayLike) -> Shape:
    """Corners at even angles, such as a star's."""
    lengths = np.asarray(radii)
    return Shape(middle - 1j * lengths * np.exp(2j * np.pi * np.arange(len(lengths)) / len(lengths)), fill)


def render(shapes: Iterable[Shape], width: int, height: int, pen: float, *, coloured: bool) -> Picture:
    """A length of 1 is the picture's width, and `pen` is in pixels. Line art keeps only its black fills."""
    picture = np.full((height * _OVERSAMPLE, width * _OVERSAMPLE, 3), 255, np.uint8)
    for shape in shapes:
        points = (np.c_[shape.points.real, shape.points.imag] * width * _OVERSAMPLE).round().astype(np.int32)
        if shape.fill:
            cv2.fillPoly(picture, [points], shape.fill if coloured or shape.fill == INK else WHITE)
        cv2.polylines(picture, [points], bool(shape.fill), INK, round(pen * _OVERSAMPLE))
    return np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA))
