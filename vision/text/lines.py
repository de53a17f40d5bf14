"""Cuts lines of text out of a flat view: Tesseract's own search is slow, and a boxed caption defeats it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Picture

# Lengths are in cells.
MIN_HEIGHT, MAX_HEIGHT = 0.13, 1.5
WORD_GAP = 0.42
# Lines longer than this many heights are prose, which is never a title.
MAX_LENGTH = 30
_LINE_PIXELS = 32
# Tesseract reads blurred letters far better once their counters are opened up.
_SHARPENING = 2.5
_MIN_SLOPE = 0.012


@dataclass(frozen=True, eq=False)
class Cutting:
    picture: Picture
    box: tuple[int, int, int, int]
    """Left, top, right and bottom in the flat view."""


def cut_lines(flat: Picture, cell_pixels: int, word_gap: float = WORD_GAP) -> list[Cutting]:
    window = (cell_pixels // 2 | 1,) * 2
    smooth = cv2.GaussianBlur(flat, (0, 0), cell_pixels / 70)
    paper = cv2.blur(cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones(window, np.uint8)), window)
    ink: Floats = 1 - smooth / np.maximum(paper, 1).astype(np.float32)
    # Letters are upright strokes side by side; level rules have none, and an upright rule has only one.
    strokes = cv2.blur(np.abs(cv2.Sobel(ink, -1, 1, 0, scale=1 / 8)), (cell_pixels // 3, 3))
    floor = max(2.5 * float(np.quantile(strokes[::3, ::3], 0.4)), _MIN_SLOPE * 20 / cell_pixels)
    strongest = cv2.dilate(strokes, np.ones((cell_pixels // 2, 2 * cell_pixels), np.uint8))
    text = (strokes > np.maximum(floor, 0.35 * strongest)).astype(np.uint8)
    text = cv2.morphologyEx(text, cv2.MORPH_CLOSE, np.ones((1, int(word_gap * cell_pixels)), np.uint8))
    text = cv2.morphologyEx(text, cv2.MORPH_OPEN, np.ones((cell_pixels // 12, cell_pixels // 2), np.uint8))
    cuttings = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(text)[2][1:].tolist():
        if MIN_HEIGHT < height / cell_pixels < MAX_HEIGHT and 1.5 < width / height < MAX_LENGTH:
            box = (left, top, left + width, top + height)
            cuttings.append(Cutting(_cleaned(ink, box), box))
    return cuttings


def _cleaned(ink: Floats, box: tuple[int, int, int, int]) -> Picture:
    left, top, right, bottom = box
    height = bottom - top
    above, aside = round(0.35 * height), round(0.5 * height)
    line = ink[max(top - above, 0) : bottom + above, max(left - aside, 0) : right + aside]
    scale = _LINE_PIXELS / height
    line = cv2.resize(
        line, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    )
    # A box's top and bottom are the rows that are dark nearly all along.
    line = line - np.quantile(line, 0.25, axis=1, keepdims=True) * _beyond_letters(len(line))[:, None]
    line = line + _SHARPENING * (line - cv2.GaussianBlur(line, (0, 0), _LINE_PIXELS / 14))
    paper, darkest = np.quantile(line, (0.4, 0.995))
    grey = 255 - 255 * np.clip((line - paper) / max(darkest - paper, 1e-3), 0, 1)
    return np.asarray(np.pad(grey.astype(np.uint8), 8, constant_values=255))


def _beyond_letters(rows: int) -> Floats:
    return np.where(np.abs(np.arange(rows) - rows / 2) > 0.42 * _LINE_PIXELS, 1.3, 0)
