"""Picks out the caption and the headings above a board."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from vision.input.page import TextLine
from vision.mesh import Mesh, project

CAPTION_REACH = 1.7
"""In cells."""
MAX_TITLE_WORDS = 7
CONFIDENT = 0.75
"""A line that Tesseract is less sure of is neither a title nor a warning, unless it names a genre."""


def placed(lines: Iterable[TextLine], mesh: Mesh) -> list[TextLine]:
    """The lines that stand upright with the board, in its (column, row) coordinates."""
    to_board = np.linalg.inv(mesh.homography)
    moved = []
    for line in lines:
        (left, top), (right, bottom) = project(to_board, np.reshape(line.box, (2, 2))).tolist()
        # Curl tilts a long line by more than its height.
        if right - left > max(top - bottom, 0) * 4 and (bottom - top < 4 * (right - left)):
            moved.append(replace(line, box=(left, min(top, bottom), right, max(top, bottom))))
    return moved


def caption_of(lines: Iterable[TextLine], mesh: Mesh) -> TextLine | None:
    """The nearest title that stands over the board, with its box on the board."""
    for line in _titles_above(placed(lines, mesh)):
        left, top, right, bottom = line.box
        if bottom > -0.5 - max(CAPTION_REACH, 2 * (bottom - top)) and -1 < (left + right) / 2 < mesh.width:
            return line
    return None


def headings_of(lines: Iterable[TextLine], mesh: Mesh) -> list[TextLine]:
    """Titles above the board, nearest first, but not the captions of boards beside it."""
    return [
        line
        for line in _titles_above(placed(lines, mesh))
        if line.box[3] < -0.5 - CAPTION_REACH / 2 or (line.box[0] < mesh.width and line.box[2] > -1)
    ]


def _titles_above(lines: Iterable[TextLine]) -> list[TextLine]:
    """Prose mentions other genres in passing, so only short lines that are not a sentence's end count."""
    titles = [
        line
        for line in lines
        if (line.box[1] + line.box[3]) / 2 < -0.5
        and len(line.text.split()) <= MAX_TITLE_WORDS
        and re.search(r"[^\W\d_]{3}|^\D*\d\D*$", line.text)
        and not _runs_on(line.text.split())
        and not re.search(r"[a-z)][.,:;!]$", line.text.strip())
    ]
    return sorted(titles, key=lambda line: -line.box[3])


def _runs_on(words: Sequence[str]) -> bool:
    """A title's numbering may be misread as a small word, but its other words still have capitals."""
    return len(words) > 2 and words[0][0].islower() and not all(word.istitle() for word in words[1:])
