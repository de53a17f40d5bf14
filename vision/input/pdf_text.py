"""A PDF page's text layer, as lines placed in the rendered picture."""

import ctypes
import sys
from collections.abc import Iterator

import numpy as np
import pypdfium2

from vision.input.page import TextLine

Box = tuple[float, float, float, float]

WIDE_GAP = 1.2
"""In letter heights. Words stand closer than this, and captions side by side farther apart."""
MOST_CHARACTERS = 50_000
"""Ten times a dense page. More is not captions, and would only cost time."""


def text_lines(page: pypdfium2.PdfPage, width: int, height: int) -> tuple[TextLine, ...]:
    """`width` and `height` are those of the rendered picture."""
    lines = []
    for text, boxes in _runs(page.get_textpage()):
        (left, bottom, _, _), (_, _, right, top) = np.min(boxes, axis=0), np.max(boxes, axis=0)
        (x1, y1), (x2, y2) = (_to_pixel(page, width, height, x, y) for x, y in ((left, top), (right, bottom)))
        box = (min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
        if box[2] > 0 and box[3] > 0 and box[0] < width and box[1] < height:
            lines.append(TextLine(" ".join(text.split()), box))
    return tuple(lines)


def _runs(layer: pypdfium2.PdfTextPage) -> Iterator[tuple[str, list[Box]]]:
    text = ""
    boxes: list[Box] = []
    for index in range(min(layer.count_chars(), MOST_CHARACTERS)):
        character = chr(min(pypdfium2.raw.FPDFText_GetUnicode(layer, index), sys.maxunicode))
        box = layer.get_charbox(index, loose=True) if character.isprintable() and character != " " else None
        if boxes and (character == "\n" or (box and _far_apart(boxes[-1], box))):
            yield text, boxes
            text, boxes = "", []
        text += character if box else " "
        if box:
            boxes.append(box)
    if boxes:
        yield text, boxes


def _far_apart(first: Box, second: Box) -> bool:
    """Works along either axis, since the page may be turned."""
    across = max(first[0] - second[2], second[0] - first[2])
    up = max(first[1] - second[3], second[1] - first[3])
    size = min(max(right - left, top - bottom) for left, bottom, right, top in (first, second))
    return max(across, up) > WIDE_GAP * size


def _to_pixel(page: pypdfium2.PdfPage, width: int, height: int, x: float, y: float) -> tuple[float, float]:
    column, row = ctypes.c_int(), ctypes.c_int()
    pypdfium2.raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, x, y, column, row)
    return float(column.value), float(row.value)
