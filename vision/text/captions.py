"""Finds the caption and the headings above a board."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from vision.arrays import Floats
from vision.input.page import TextLine
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project
from vision.text import tesseract
from vision.text.lines import WORD_GAP, cut_lines

# Lengths are in cells, and lines are placed in (column, row) of the board that they are found for.
CAPTION_REACH = 1.7
# A long name cut short may read as the name of another genre.
CAPTION_OVERHANG = 5
HEADING_REACH = 28
CAPTION_CELL_PIXELS, HEADING_CELL_PIXELS = 64, 40
# Only the tallest lines of a page are read, as headings are set large.
MAX_HEADINGS = 6
MAX_TITLE_WORDS = 7
# A line in which Tesseract is no surer than this of any word is a picture or the edge of the page.
MIN_CONFIDENCE = 0.3


def placed(lines: Iterable[TextLine], mesh: Mesh) -> list[TextLine]:
    """A text layer's lines in the board's coordinates."""
    to_board = np.linalg.inv(mesh.homography)
    moved = []
    for line in lines:
        corners = project(to_board, np.reshape(line.box, (2, 2)))
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        moved.append(TextLine(line.text, (left, top, right, bottom)))
    return moved


def read_captions(
    pyramid: Pyramid, meshes: Sequence[Mesh], min_confidence: float = 0, word_gap: float = WORD_GAP
) -> list[list[TextLine]]:
    """The lines just above each board."""
    reaches = [(2, CAPTION_OVERHANG)] * len(meshes)
    return _read_above(pyramid, meshes, reaches, CAPTION_CELL_PIXELS, min_confidence, word_gap, _is_over)


def read_beyond_clues(pyramid: Pyramid, meshes: Sequence[Mesh], rows: int) -> list[list[TextLine]]:
    """The lines within so many rows, where a caption stands if there are clues round the board."""

    def is_near(box: Floats, mesh: Mesh) -> bool:
        return bool(box[0] < mesh.width - 1 and box[2] > 0 and box[1] > -0.5 - rows)

    reaches = [(rows, CAPTION_OVERHANG)] * len(meshes)
    return _read_above(pyramid, meshes, reaches, CAPTION_CELL_PIXELS, 0, WORD_GAP, is_near, rows + 2)


def read_headings(pyramid: Pyramid, meshes: Sequence[Mesh]) -> list[list[TextLine]]:
    """The lines from each board up to the top of the frame."""
    reaches = []
    for mesh in meshes:
        steps = np.arange(1, HEADING_REACH)
        middle = np.full(steps.shape, mesh.width / 2)
        up = pyramid.holds(mesh.to_pixels(np.c_[-steps, middle])).sum()
        aside = max(
            pyramid.holds(mesh.to_pixels(np.c_[0 * steps, columns])).sum()
            for columns in (-steps, mesh.width + steps)
        )
        reaches.append((int(up) + 1, min(int(aside) + 1, HEADING_REACH // 2)))
    return _read_above(pyramid, meshes, reaches, HEADING_CELL_PIXELS, 0)


def _read_above(
    pyramid: Pyramid,
    meshes: Sequence[Mesh],
    reaches: Sequence[tuple[int, int]],
    cell_pixels: int,
    min_confidence: float,
    word_gap: float = WORD_GAP,
    is_wanted: Callable[[Floats, Mesh], bool] = lambda box, mesh: True,
    most: int = MAX_HEADINGS,
) -> list[list[TextLine]]:
    if tesseract.fault():
        return [[] for _ in meshes]
    pictures, places = [], []
    for board, (mesh, (up, aside)) in enumerate(zip(meshes, reaches, strict=True)):
        above = corner_lattice(up, mesh.width + 2 * aside) - (aside, up)
        flat = pyramid.flatten(Mesh(mesh.to_pixels(above[..., ::-1])), cell_pixels)
        cuttings = sorted(
            cut_lines(flat, cell_pixels, word_gap), key=lambda cutting: cutting.box[1] - cutting.box[3]
        )
        boxes = (np.divide(cutting.box, cell_pixels) - (aside, up, aside, up) - 0.5 for cutting in cuttings)
        wanted = [pair for pair in zip(cuttings, boxes, strict=True) if is_wanted(pair[1], mesh)]
        for cutting, box in wanted[:most]:
            pictures.append(cutting.picture)
            places.append((board, box))
    found: list[list[TextLine]] = [[] for _ in meshes]
    for (board, box), words in zip(places, tesseract.read_words(pictures), strict=True):
        if max((word.confidence for word in words), default=0) < MIN_CONFIDENCE:
            continue
        text = " ".join(word.text for word in words if word.confidence >= min_confidence)
        # The sides of a box round the line come back as bars, brackets or quotes.
        if text := re.sub(r"^\W+|[^\w).,:;]+$|\s[^\d\s]$", "", text).strip():
            found[board].append(TextLine(text, tuple(box)))
    return found


def _is_over(box: Floats, mesh: Mesh) -> bool:
    return bool(-1 < (box[0] + box[2]) / 2 < mesh.width)


def caption_of(lines: Iterable[TextLine], mesh: Mesh) -> str | None:
    """The nearest title that stands over the board."""
    over = [
        line
        for line in _titles_above(lines)
        if line.box[3] > -0.5 - CAPTION_REACH and _is_over(np.array(line.box), mesh)
    ]
    return over[0].text.strip() if over else None


def headings_of(lines: Iterable[TextLine], mesh: Mesh) -> list[str]:
    """Titles above the board, nearest first, but not the captions of boards beside it."""
    return [
        line.text
        for line in _titles_above(lines)
        if line.box[3] < -0.5 - CAPTION_REACH / 2 or (line.box[0] < mesh.width and line.box[2] > -1)
    ]


def _titles_above(lines: Iterable[TextLine]) -> list[TextLine]:
    """Prose mentions other genres in passing, so only short lines that are not a sentence's end count."""
    titles = [
        line
        for line in lines
        if (line.box[1] + line.box[3]) / 2 < -0.5
        and len(line.text.split()) <= MAX_TITLE_WORDS
        and re.search(r"[^\W\d_]{3}|\d", line.text)
        and not _runs_on(line.text.split())
        and not re.search(r"[a-z)][.,:;!]$", line.text.strip())
    ]
    return sorted(titles, key=lambda line: -line.box[3])


def _runs_on(words: Sequence[str]) -> bool:
    """A title's numbering may be misread as a small word, but its other words still have capitals."""
    return len(words) > 2 and words[0][0].islower() and not all(word.istitle() for word in words[1:])
