"""The closed shapes on a page, each as its outer edge."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.flat import darkness
from vision.input.pyramid import Pyramid

_CELL_PIXELS, _MOST_PIXELS, _MOST_ENLARGED = 44, 4_000_000, 1.5
# Lengths are in the cells of the frame. Dark areas wider than the second are shadow or table.
_WIDEST_LINE, _WIDEST_BLACK = 0.35, 4.5
# Narrower print is a letter, or a line that sticks out of a frame.
_NARROWEST = 0.22
# Show-through and noise stay below these.
_FAINTEST_LINE, _OF_NEARBY_LINES, _FAINTEST_AREA = 0.065, 0.3, 0.22
# In square cells. No letter is as large as this.
_PIECE_AREA = 0.45


@dataclass(frozen=True, eq=False)
class Outline:
    points: Floats
    """The (x, y) of each pixel along it."""

    @cached_property
    def _contour(self) -> Floats:
        return self.points.astype(np.float32)

    @cached_property
    def area(self) -> float:
        return cv2.contourArea(self._contour)

    @cached_property
    def middle(self) -> Floats:
        return np.asarray(self.points.mean(axis=0))

    def holds(self, points: Floats) -> Mask:
        held = np.asarray(
            ((points > self.points.min(axis=0)) & (points < self.points.max(axis=0))).all(axis=-1)
        )
        held[held] = [
            cv2.pointPolygonTest(self._contour, point, False) > 0 for point in points[held].tolist()
        ]
        return held

    def distance(self, other: "Outline") -> float:
        ours, theirs = (each.points[:: len(each.points) // 48 + 1] for each in (self, other))
        return float(np.linalg.norm(ours[:, None] - theirs, axis=-1).min())


@dataclass(frozen=True, eq=False)
class Ink:
    """Darkness against the paper, from 0 to 1, in a copy of the picture that is `scale` times the size."""

    lines: Floats
    areas: Floats
    scale: float
    cell: float
    """In the picture's own pixels."""

    @classmethod
    def of(cls, pyramid: Pyramid, cell: float) -> "Ink":
        scale = min(_CELL_PIXELS / cell, _MOST_ENLARGED, (_MOST_PIXELS / pyramid.levels[0].size) ** 0.5)
        manner = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        grey = cv2.resize(pyramid.levels[0], None, fx=scale, fy=scale, interpolation=manner)
        grey = cv2.GaussianBlur(grey, (0, 0), 0.9)
        lines, areas = (darkness(grey, width * cell * scale, 1.0) for width in (_WIDEST_LINE, _WIDEST_BLACK))
        return cls(lines, areas, scale, cell)

    def at(self, values: Floats, points: Floats) -> Floats:
        """`lines` or `areas` at (x, y) points of the picture."""
        places = np.clip((points + 0.5) * self.scale, 0, np.array(values.shape[::-1]) - 1).astype(int)
        return np.asarray(values[places[..., 1], places[..., 0]])


def find_outlines(ink: Ink) -> list[Outline]:
    """The largest first. A box round several shapes is left out, and so is what a shape carries."""
    cell = ink.cell * ink.scale
    nearby = cv2.dilate(ink.lines, np.ones((int(cell / 2) | 1,) * 2, np.uint8))
    printed = (ink.lines > np.maximum(_FAINTEST_LINE, _OF_NEARBY_LINES * nearby)) | (
        ink.areas > _FAINTEST_AREA
    )
    contours, family = cv2.findContours(printed.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    side = int(_NARROWEST * cell) | 1
    outlines = []
    for contour, (*_, parent) in zip(contours, family[0] if contours else (), strict=True):
        if parent < 0 and cv2.contourArea(contour) > 2 * side**2:
            left, top, width, height = cv2.boundingRect(contour)
            filled, corner = np.zeros((height + 2, width + 2), np.uint8), (left - 1, top - 1)
            cv2.drawContours(filled, [contour - corner], 0, (1,), cv2.FILLED)
            solid = cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
            edges = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=corner)[0]
            outlines += [Outline((edge[:, 0] + 0.5) / ink.scale - 0.5) for edge in edges]
    outlines.sort(key=lambda outline: -outline.area)
    starts = np.reshape([outline.points[0] for outline in outlines], (-1, 2))
    is_large = np.array([outline.area > _PIECE_AREA * ink.cell**2 for outline in outlines], bool)
    kept, carried = [], np.zeros(len(outlines), bool)
    for index, outline in enumerate(outlines):
        if not carried[index] and ((held := outline.holds(starts)) & is_large).sum() < 2:
            kept.append(outline)
            carried |= held
    return kept
