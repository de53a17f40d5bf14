"""Which genre the title over a graph names, and so which way is up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.distance import Indel

from solver.genre import Genre
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.reading import GenreSource
from vision.text.close_look import phrases_over
from vision.text.names import names_in
from vision.text.page_text import read_text
from vision.text.titles import MAX_TITLE_WORDS, caption_of, placed

_LEAST_LIKENESS = 0.75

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
    for text, quarters in phrases_over(pyramid, frames):
        yield text, quarters, "heading"


def _likeness(text: str, name: str) -> float:
    """Of the name to any run of words in the text."""
    words, letters = re.findall("[a-z]+", text.lower()), name.replace(" ", "")
    runs = ("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return max((Indel.normalized_similarity(run, letters) for run in runs), default=0.0)
