"""Reads the nearest phrases over a board as a list is read: slower, but it finds small print among grain."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.text import tesseract
from vision.text.lists.checked import FIRST_LOOK, FURTHER_LOOKS
from vision.text.lists.phrases import Phrase, cutting, find_phrases
from vision.text.lists.view import View, view_round

_PHRASES = 2
# In cells: on curled paper a caption may lie this far inside the box round the board.
_SAG = 1.5
# Of a phrase's darkness: the most that the paper just over and under it has. A table's grain has more.
_CLEAN = 0.4


def phrases_over(pyramid: Pyramid, frames: Sequence[Mesh]) -> list[tuple[str, int]]:
    """Several readings of each, with the index of its frame."""
    pictures, owners = [], list[int]()
    for index, frame in enumerate(frames):
        view = view_round(pyramid, frame)
        board = view.box_of(frame) + np.array([0, _SAG * view.cell, 0, 0])
        over = [each for each in clear_phrases(view, board, 3) if each.box[1] < board[1]]
        for phrase in over[:_PHRASES]:
            pictures += [cutting(view, phrase, *look) for look in (FIRST_LOOK, *FURTHER_LOOKS)]
        owners += [index] * (len(pictures) - len(owners))
    texts = (" ".join(word.text for word in words) for words in tesseract.read_words(pictures))
    return list(zip(texts, owners, strict=True))


def clear_phrases(view: View, board: Floats, narrowest: float) -> list[Phrase]:
    """Those that stand on clean paper, the nearest first."""

    def is_clear(phrase: Phrase) -> bool:
        left, top, right, bottom = phrase.box
        gap = max(round(0.25 * phrase.height), 3)
        around = view.ink[[max(top - gap, 0), min(bottom + gap, len(view.ink) - 1)], left:right]
        return bool(np.quantile(around, 0.85) < _CLEAN * darkness_of(view, phrase))

    return list(filter(is_clear, find_phrases(view, [board], narrowest)))


def darkness_of(view: View, phrase: Phrase) -> float:
    left, top, right, bottom = phrase.box
    return float(np.quantile(view.ink[top:bottom, left:right], 0.95))
