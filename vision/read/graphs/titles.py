"""Which genre the title over a graph names, and so which way is up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Indel

from solver.genre import Genre
from vision.arrays import Floats
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.reading import GenreSource
from vision.text import tesseract
from vision.text.lists.checked import FIRST_LOOK, FURTHER_LOOKS
from vision.text.lists.phrases import Phrase, cutting, find_phrases
from vision.text.lists.view import View, view_round
from vision.text.names import names_in
from vision.text.page_text import read_text
from vision.text.titles import MAX_TITLE_WORDS, caption_of, placed

_LEAST_LIKENESS = 0.75
_CLOSELY_READ = 2
# In cells: on curled paper a caption may lie this far inside the box round the graph.
_SAG = 1.5
# Of a phrase's darkness: the most that the paper just over and under it has. A table's grain has more.
_CLEAN = 0.4

Title = tuple[str, int, GenreSource]
"""With the quarter turns that stand the frame upright under it."""


@dataclass(frozen=True)
class Naming:
    genre: Genre
    source: GenreSource
    title: str | None = None
    quarters: int | None = None
    """By which the frame must be turned to stand upright, if the text shows that."""


def named_in_print(page: Page, pyramid: Pyramid, frame: Mesh, genres: Sequence[Genre]) -> Naming | None:
    """The drawing has shown what sort of puzzle this is, so a title that is half read is enough."""
    frames = [frame.turned(quarters) for quarters in range(4)]
    for titles in (_titles(page, pyramid, frames), () if page.text else _closely_read(pyramid, frames)):
        likely = [
            (_likeness(title[0], name), title, genre)
            for title in titles
            if len(title[0].split()) <= MAX_TITLE_WORDS
            for genre in genres
            for name in genre.printed_as
        ]
        if likely and (best := max(likely, key=lambda each: each[0]))[0] >= _LEAST_LIKENESS:
            _, (text, quarters, source), genre = best
            names = names_in(text)
            if names.other or (names.genres and genre not in names.genres):
                return None
            return Naming(genre, source, text if names.genres and source == "caption" else None, quarters)
    return None


def _titles(page: Page, pyramid: Pyramid, frames: Sequence[Mesh]) -> Iterator[Title]:
    text = read_text(page, pyramid, frames[:1], frames)
    for quarters, frame in enumerate(frames):
        caption = caption_of(text, frame)
        for line in placed(text, frame):
            if line.box[1] < -0.5:
                yield line.text, quarters, "caption" if line == caption else "heading"


def _closely_read(pyramid: Pyramid, frames: Sequence[Mesh]) -> Iterator[Title]:
    """As a list is read, which is slower, but finds small print among grain."""
    pictures, turns = [], list[int]()
    for quarters, frame in enumerate(frames):
        view = view_round(pyramid, frame)
        board = view.box_of(frame) + np.array([0, _SAG * view.cell, 0, 0])
        over = [each for each in clear_phrases(view, board, 3) if each.box[1] < board[1]]
        for phrase in over[:_CLOSELY_READ]:
            pictures += [cutting(view, phrase, *look) for look in (FIRST_LOOK, *FURTHER_LOOKS)]
        turns += [quarters] * (len(pictures) - len(turns))
    for words, quarters in zip(tesseract.read_words(pictures), turns, strict=True):
        yield " ".join(word.text for word in words), quarters, "heading"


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


def _likeness(text: str, name: str) -> float:
    """Of the name to any run of words in the text."""
    words, letters = re.findall("[a-z]+", text.lower()), name.replace(" ", "")
    runs = ("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return max((Indel.normalized_similarity(run, letters) for run in runs), default=0.0)
