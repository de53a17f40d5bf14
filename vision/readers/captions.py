"""Finds the caption and the headings above a board, and the genres that they name."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

import cv2
import numpy as np

from solver.genre import Genre
from vision import tesseract
from vision.arrays import Picture
from vision.mesh import Mesh, corner_lattice, project
from vision.page import TextLine
from vision.pyramid import Pyramid

# Lengths are in cells, and lines are placed in (column, row) of the board that they are found for.
CAPTION_REACH = 1.7
HEADING_REACH = 28
# A caption's letters are about a third of a cell high, and Tesseract likes them 20 to 30 pixels.
CAPTION_CELL_PIXELS, HEADING_CELL_PIXELS = 80, 56
MAX_TITLE_WORDS = 7
MIN_WORD_CONFIDENCE = 0.3
# How like a genre's name a word must be: one wrong letter in five passes.
MIN_LIKENESS = 0.8


def placed(lines: Iterable[TextLine], mesh: Mesh) -> list[TextLine]:
    """A text layer's lines in the board's coordinates."""
    to_board = np.linalg.inv(mesh.homography)
    moved = []
    for line in lines:
        corners = project(to_board, np.reshape(line.box, (2, 2)))
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        moved.append(TextLine(line.text, (left, top, right, bottom)))
    return moved


def read_captions(pyramid: Pyramid, meshes: Sequence[Mesh]) -> list[list[TextLine]]:
    """The lines just above each board."""
    return _read_above(pyramid, meshes, [(2, 2)] * len(meshes), CAPTION_CELL_PIXELS)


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
    return _read_above(pyramid, meshes, reaches, HEADING_CELL_PIXELS)


def _read_above(
    pyramid: Pyramid, meshes: Sequence[Mesh], reaches: Sequence[tuple[int, int]], cell_pixels: int
) -> list[list[TextLine]]:
    if not tesseract.is_installed():
        return [[] for _ in meshes]
    strips = []
    for mesh, (up, aside) in zip(meshes, reaches, strict=True):
        above = corner_lattice(up, mesh.width + 2 * aside) - (aside, up)
        flat = pyramid.flatten(Mesh(mesh.to_pixels(above[..., ::-1])), cell_pixels)
        strips.append(_text_only(flat, cell_pixels))
    found = []
    for words, (up, aside) in zip(tesseract.read_words(strips, tesseract.SPARSE_TEXT), reaches, strict=True):
        origin = np.array([aside, up] * 2) + 0.5
        found.append(
            [TextLine(line.text, tuple(np.divide(line.box, cell_pixels) - origin)) for line in _lines(words)]
        )
    return found


def _text_only(flat: Picture, cell_pixels: int) -> Picture:
    """Even out the paper and rub out boxes and rules, which Tesseract takes for letters or for a picture."""
    window = np.ones((cell_pixels // 3, cell_pixels // 3), np.uint8)
    ink = 255 - cv2.divide(
        flat, cv2.blur(cv2.morphologyEx(flat, cv2.MORPH_CLOSE, window), window.shape), scale=255
    )
    darkest = max(float(np.quantile(ink[::2, ::2], 0.995)), 30)
    ink = cv2.convertScaleAbs(ink, alpha=255 / darkest)
    strokes = cv2.dilate((ink > 70).astype(np.uint8), np.ones((3, 1), np.uint8))
    rules = cv2.morphologyEx(strokes, cv2.MORPH_OPEN, np.ones((1, cell_pixels * 3 // 2), np.uint8))
    # Blur joins a word's letters into a band as long as a rule, but thicker.
    bands = cv2.morphologyEx(rules, cv2.MORPH_OPEN, np.ones((cell_pixels // 6, 1), np.uint8))
    ink[cv2.dilate(rules & ~bands, np.ones((3, 3), np.uint8)) > 0] = 0
    return cv2.bitwise_not(ink)


def _lines(words: Iterable[tesseract.Word]) -> list[TextLine]:
    """Join words that stand close on one baseline. Captions side by side stay apart."""
    lines: list[TextLine] = []
    for word in sorted(words, key=lambda word: word.box[0]):
        if word.confidence < MIN_WORD_CONFIDENCE or not any(map(str.isalnum, word.text)):
            continue
        left, top, right, bottom = word.box
        for index, line in enumerate(lines):
            start, upper, end, lower = line.box
            if upper < (top + bottom) / 2 < lower and left - end < 1.5 * (lower - upper):
                box = (start, min(top, upper), right, max(bottom, lower))
                lines[index] = TextLine(f"{line.text} {word.text}", box)
                break
        else:
            lines.append(TextLine(word.text.lstrip("|[]_"), word.box))
    return lines


def caption_of(lines: Iterable[TextLine], mesh: Mesh) -> str | None:
    """The nearest title that stands over the board."""
    over = [
        line
        for line in _titles_above(lines)
        if line.box[3] > -0.5 - CAPTION_REACH and -1 < (line.box[0] + line.box[2]) / 2 < mesh.width
    ]
    return over[0].text.strip(" |[]_") if over else None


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
        and not (len(line.text.split()) > 2 and line.text[0].islower())
        and not re.search(r"[a-z)][.,:;!]$", line.text.strip())
    ]
    return sorted(titles, key=lambda line: -line.box[3])


def genres_in(text: str, genres: Iterable[Genre]) -> list[Genre]:
    """The genres that the text names; failing that, the variants of a family that it names."""
    words = re.findall(r"[a-z]+", text.lower())

    def says(name: str) -> bool:
        count = len(name.split())
        phrases = (" ".join(words[at : at + count]) for at in range(len(words)))
        return any(
            abs(len(phrase) - len(name)) <= 1 and SequenceMatcher(None, phrase, name).ratio() >= MIN_LIKENESS
            for phrase in phrases
        )

    genres = list(genres)
    named = [genre for genre in genres if any(map(says, genre.printed_as))]
    return named or [genre for genre in genres if says(genre.family)]
