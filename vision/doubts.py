"""Lists the cells that may be misread, and asks Tesseract about the ones that hold text."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from vision.arrays import Floats, Picture
from vision.fit import Fit
from vision.text import tesseract

DOUBT_BELOW = 0.98
MAX_ALTERNATIVES = 4
MIN_ALTERNATIVE = 1e-4
# Tesseract is far weaker than the model on a lone glyph, so its vote only tips a close call.
SECOND_OPINION_ODDS = 2.0
CLOSE_CALL = 0.2
MAX_SECOND_OPINIONS = 40


def doubts_of(fit: Fit) -> tuple[Doubt, ...]:
    outside = sorted(fit.margins.chances.items())
    return (
        *(_doubt(cell, fit.chances[cell], fit.alphabet) for cell in _doubtful_cells(fit)),
        *(
            _doubt(cell, chances, fit.margins.alphabet)
            for cell, chances in outside
            if chances.max() < DOUBT_BELOW
        ),
        *fit.unsure,
    )


def _doubtful_cells(fit: Fit) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(fit.chances.max(axis=-1) < DOUBT_BELOW).tolist()]


def _doubt(cell: Cell, chances: Floats, alphabet: Sequence[str]) -> Doubt:
    best, *others = np.argsort(-chances, kind="stable")[: 1 + MAX_ALTERNATIVES]
    alternatives = tuple((alphabet[at], float(chances[at])) for at in others if chances[at] > MIN_ALTERNATIVE)
    return Doubt(cell, alphabet[best], float(chances[best]), alternatives)


def with_second_opinions(fits: Sequence[Fit]) -> list[Fit]:
    """One Tesseract run for all of a page's close calls between numbers. It never clears a doubt."""
    asked = [
        (index, cell)
        for index, fit in enumerate(fits)
        for cell in _doubtful_cells(fit)
        if (doubt := _doubt(cell, fit.chances[cell], fit.alphabet)).read.isdigit()
        and any(
            token.isdigit() and chance > CLOSE_CALL * doubt.confidence for token, chance in doubt.alternatives
        )
    ][:MAX_SECOND_OPINIONS]
    pictures = [_glyph_picture(fits[index].crops[cell]) for index, cell in asked]
    answers = tesseract.read_words(pictures, "0123456789")
    revised = [replace(fit, chances=fit.chances.copy()) for fit in fits]
    for (index, cell), words in zip(asked, answers, strict=True):
        fit, text = revised[index], "".join(word.text for word in words if word.confidence > 0.5)
        if text in fit.alphabet:
            total = fit.chances[cell].sum()
            fit.chances[cell][fit.alphabet.index(text)] *= SECOND_OPINION_ODDS
            fit.chances[cell] *= total / fit.chances[cell].sum()
    return revised


def _glyph_picture(crop: Floats) -> Picture:
    inside = np.clip(crop[5:-5, 5:-5], 0, None)
    grey = (255 - 255 * inside / max(float(inside.max()), 1e-3)).astype(np.uint8)
    return np.pad(cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 12, constant_values=255)
