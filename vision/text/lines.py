"""Cuts lines of text out of a flat view: Tesseract's own search is slow, and a boxed caption defeats it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from vision.arrays import Floats, Picture

UNIT_PIXELS = 56
"""Lengths are in units, which are about cells."""
MIN_HEIGHT, MAX_HEIGHT = 0.13, 1.5
WORD_GAP = 0.42
# Lines longer than this many heights are prose, which is never a title.
MAX_LENGTH = 30
_LINE_PIXELS = 32
# Tesseract reads blurred letters far better once their counters are opened up.
_SHARPENING = 2.5
_MIN_SLOPE, _DARKEST_PAPER = 0.012, 0.35


@dataclass(frozen=True, eq=False)
class Cutting:
    box: Floats
    """Left, top, right and bottom in the flat view."""
    picture: Callable[[], Picture]


def cut_lines(flat: Picture, boards: Floats) -> list[Cutting]:
    """Those that lie outside the boxes of `boards`."""
    window = (UNIT_PIXELS // 2 | 1,) * 2
    smooth = cv2.GaussianBlur(flat, (0, 0), UNIT_PIXELS / 70)
    paper = cv2.blur(cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones(window, np.uint8)), window)
    ink: Floats = 1 - smooth / np.maximum(paper, 1).astype(np.float32)
    # Letters are upright strokes side by side; level rules have none, and an upright rule has only one.
    strokes = cv2.blur(np.abs(cv2.Sobel(ink, -1, 1, 0, scale=1 / 8)), (UNIT_PIXELS // 3, 3))
    floor = max(2.5 * float(np.quantile(strokes[::3, ::3], 0.4)), _MIN_SLOPE * 20 / UNIT_PIXELS)
    strongest = cv2.dilate(strokes, np.ones((UNIT_PIXELS // 2, 2 * UNIT_PIXELS), np.uint8))
    text = (strokes > np.maximum(floor, 0.35 * strongest)).astype(np.uint8)
    for left, top, right, bottom in boards.clip(0).astype(int):
        text[top:bottom, left:right] = 0
    # The grain of a dark table has strokes too.
    text[paper < _DARKEST_PAPER * np.quantile(paper[::9, ::9], 0.9)] = 0
    text = cv2.morphologyEx(text, cv2.MORPH_CLOSE, np.ones((1, int(WORD_GAP * UNIT_PIXELS)), np.uint8))
    text = cv2.morphologyEx(text, cv2.MORPH_OPEN, np.ones((UNIT_PIXELS // 12, UNIT_PIXELS // 2), np.uint8))
    cuttings = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(text)[2][1:].tolist():
        if MIN_HEIGHT < height / UNIT_PIXELS < MAX_HEIGHT and 1.5 < width / height < MAX_LENGTH:
            box = np.array([left, top, left + width, top + height])
            cuttings.append(Cutting(box, partial(_cleaned, ink, box)))
    return cuttings


def _cleaned(ink: Floats, box: Floats) -> Picture:
    left, top, right, bottom = box.tolist()
    height = bottom - top
    above, aside = round(0.35 * height), round(0.5 * height)
    line = ink[max(top - above, 0) : bottom + above, max(left - aside, 0) : right + aside]
    scale = _LINE_PIXELS / height
    line = cv2.resize(
        line, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    )
    # A box's top and bottom are the rows that are dark nearly all along.
    is_beyond = np.abs(np.arange(len(line)) - len(line) / 2) > 0.42 * _LINE_PIXELS
    rows = np.quantile(line, 0.25, axis=1)
    line = line - 1.3 * (np.maximum(rows - np.median(rows), 0) * is_beyond)[:, None]
    line = line + _SHARPENING * (line - cv2.GaussianBlur(line, (0, 0), _LINE_PIXELS / 14))
    paper, darkest = np.quantile(line, (0.4, 0.995))
    grey = 255 - 255 * np.clip((line - paper) / max(darkest - paper, 1e-3), 0, 1)
    return np.asarray(np.pad(grey.astype(np.uint8), 8, constant_values=255))
