"""Finds the shapes round a board that may be ships or their segments."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats

# In cells.
MIN_BEAM, MAX_BEAM = 0.22, 1.3
MIN_CONVEXITY = 0.9
# Ink fills this much of a solid shape; an outline's inside is paper.
SOLID_FILL = 0.93
# A half disc stands out by 0.2 beams where it is measured, and a flat end by none.
ROUND_BULGE = 0.11
_SHOULDER = 0.4


@dataclass(frozen=True, eq=False)
class Hull:
    """Lengths are in pixels, along the rows of the view."""

    box: Floats
    beam: float
    length: float
    bulges: tuple[float, float]
    """How far the middle of the left and of the right end stands out, in beams."""
    solid: bool
    darkness: float

    @property
    def rounded(self) -> tuple[bool, bool]:
        return self.bulges[0] > ROUND_BULGE, self.bulges[1] > ROUND_BULGE


def find_hulls(ink: Floats, printed: Floats, cell: int) -> tuple[list[Hull], Floats]:
    """The convex shapes that lie level, and the boxes of all other print of their size."""
    contours, tree = cv2.findContours(printed, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    hulls, strays = [], []
    for index, contour in enumerate(contours):
        left, top, width, height = cv2.boundingRect(contour)
        if tree[0, index, 3] >= 0 or not MIN_BEAM * cell <= height <= 2.5 * MAX_BEAM * cell:
            continue
        box = np.array([left, top, left + width, top + height], float)
        convex = cv2.contourArea(contour) > MIN_CONVEXITY * cv2.contourArea(cv2.convexHull(contour))
        hull = _measured(ink, printed, contour, box) if width > 0.6 * height else None
        if hull and (convex or _is_string(hull)) and MIN_BEAM <= hull.beam / cell <= MAX_BEAM:
            hulls.append(hull)
        else:
            strays.append(box)
    return hulls, np.array(strays).reshape(-1, 4)


def _is_string(hull: Hull) -> bool:
    """Segments that blur has joined leave notches, so they are not quite convex."""
    return hull.solid and hull.length > 1.8 * hull.beam and all(hull.rounded)


def _measured(ink: Floats, printed: Floats, contour: Floats, box: Floats) -> Hull | None:
    left, top, right, bottom = box.astype(int).tolist()
    filled = np.zeros((bottom - top, right - left), np.uint8)
    cv2.drawContours(filled, [contour], -1, (1,), cv2.FILLED, offset=(-left, -top))
    heights = filled.sum(axis=0)
    beam = float(np.quantile(heights, 0.85))
    if right - left < 0.7 * beam or heights.mean() < 0.55 * beam or bottom - top > beam + 0.2 * len(heights):
        return None
    window = slice(top, bottom), slice(left, right)
    fill = (printed[window] & filled).sum() / filled.sum()
    bulges = _bulge(filled, beam), _bulge(filled[:, ::-1], beam)
    # Measured along the middle, which a slanting view does not lengthen.
    length = float(right - left if right - left > 1.6 * beam else np.quantile(filled.sum(axis=1), 0.85))
    darkness = float(np.quantile(ink[window][filled > 0], 0.9))
    return Hull(box, beam, length, bulges, bool(fill > SOLID_FILL), darkness)


def _bulge(filled: Floats, beam: float) -> float:
    """Of the left end. The two shoulders are averaged, which cancels a slant."""
    end = filled[:, : round(0.75 * beam)]
    depths = np.where(end.any(axis=1), end.argmax(axis=1), end.shape[1])
    rows = np.arange(len(end))
    middle = float(np.average(rows, weights=end.sum(axis=1)))
    at = middle + beam * np.array([-_SHOULDER, 0.05 - _SHOULDER, _SHOULDER - 0.05, _SHOULDER, -0.06, 0.06])
    found = np.interp(at, rows, depths)
    return float(found[:4].mean() - found[4:].mean()) / beam
