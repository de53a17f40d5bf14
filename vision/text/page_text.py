"""Reads the lines of a page that may be titles, all in one run of Tesseract."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from vision.arrays import Floats
from vision.flat import box_round, flat_view, visible
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, project
from vision.text import tesseract
from vision.text.lines import UNIT_PIXELS, Cutting, cut_lines
from vision.text.titles import CAPTION_REACH, CONFIDENT, placed

# Text is sought at the scale of the cells, but a page is neither fewer nor more such units long than this.
_PAGE_UNITS = 8, 40
# The lines that are read: so many of the nearest over each board, and of the tallest.
_NEAREST, _TALLEST = 3, 4
_SCRAP = re.compile(r"(?!X$|@|\w\w\?)\W*[^\W\d]{,2}\W*")


def read_text(
    page: Page, pyramid: Pyramid, boards: Sequence[Mesh], ways: Sequence[Mesh]
) -> Sequence[TextLine]:
    """`ways` are a board turned each way in which the text may stand. A PDF's text layer is exact."""
    middles = np.reshape([line.box for line in page.text], (-1, 2, 2)).mean(axis=1)
    is_outside = ~np.any([np.zeros(len(middles), bool), *(board.holds(middles) for board in boards)], axis=0)
    layer = list(compress(page.text, is_outside))
    # But it may hold only a page number or a scanner's stamp, over a picture of the real text.
    if any(line.box[3] < 0 for way in ways for line in placed(layer, way)):
        return layer
    read = _read([_cuttings(pyramid, way, boards, np.inf, anywhere=len(ways) > 1) for way in ways])
    return (*layer, *chain(*read))


def read_captions(pyramid: Pyramid, boards: Sequence[Mesh]) -> list[list[TextLine]]:
    """Only the lines just above each board, for when it may stand in many ways."""
    return _read([_cuttings(pyramid, board, [board], 2 * CAPTION_REACH, anywhere=False) for board in boards])


def _cuttings(
    pyramid: Pyramid, way: Mesh, boards: Sequence[Mesh], reach: float, anywhere: bool
) -> list[Cutting]:
    """With their top left and bottom right corners in the picture."""
    longer = max(pyramid.height, pyramid.width) / way.cell_size
    unit = np.clip(1, longer / _PAGE_UNITS[1], longer / _PAGE_UNITS[0])
    cell = np.full(2, UNIT_PIXELS / unit)
    flat, to_view = flat_view(pyramid, way, visible(pyramid, way, min(reach, longer)), cell)
    boxes = np.array([box_round(project(to_view, board.outline)) for board in boards])
    chosen = _likely_titles(cut_lines(flat, boxes), boxes, anywhere)
    return [
        replace(each, box=project(np.linalg.inv(to_view), each.box.reshape(2, 2)).ravel()) for each in chosen
    ]


def _read(groups: Sequence[Sequence[Cutting]]) -> list[list[TextLine]]:
    read = iter(tesseract.read_words([cutting.picture() for cutting in chain(*groups)]))
    return [[line for cutting in group if (line := _line(cutting, next(read)))] for group in groups]


def _line(cutting: Cutting, words: Sequence[tesseract.Word]) -> TextLine | None:
    # The sides of a box round the line come back as bars, brackets or quotes, or as a doubtful letter or two.
    words = [w for w in words if w.confidence > CONFIDENT or not _SCRAP.fullmatch(w.text)]
    text = " ".join(re.sub(r"[][|_]", "", " ".join(word.text for word in words)).split())
    text = re.sub(r"^\W+|[^\w).,:;]+$|\s[^\dX\s]$", "", text).strip()
    sure = [word.confidence for word in words for letter in word.text if letter.isalnum()]
    return TextLine(text, tuple(cutting.box.tolist()), float(np.mean(sure))) if text and sure else None


def _likely_titles(cuttings: Sequence[Cutting], boards: Floats, anywhere: bool) -> list[Cutting]:
    """With `anywhere`, the nearest lines on the other sides too, as they show which way is up."""
    lowest = boards[:, 1].max()
    above = [each for each in cuttings if each.box[1] < lowest]
    chosen = sorted(above, key=lambda each: each.box[1] - each.box[3])[:_TALLEST]
    for left, top, right, _ in boards:
        over = [each for each in above if each.box[1] < top and each.box[0] < right and each.box[2] > left]
        chosen += sorted(over, key=lambda each: -each.box[3])[:_NEAREST]
        # Stacks of clues may stand between a board and its caption.
        chosen += sorted(over, key=lambda each: each.box[1])[:1]
    if anywhere:
        middle = boards.reshape(-1, 2).mean(axis=0)
        chosen += sorted(cuttings, key=lambda each: np.hypot(*each.box[:2] - middle))[: 2 * _NEAREST]
    return list(dict.fromkeys(chosen))
