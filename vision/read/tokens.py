"""Turns the glyph model's outputs into ranked tokens of a layout's alphabet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats
from vision.glyphs import outputs
from vision.glyphs.model import Glyphs

# The layout says that other glyphs do not occur, so a 5 that might be an S is a 5. But a glyph that is
# plainly foreign keeps enough weight to make its cell a doubt.
FOREIGN_PRIOR = 0.01
# Ink that is no glyph may be a smudge on an empty cell or may hide a clue.
SMUDGE_IS_EMPTY = 0.5
# A cell that shows no token of the layout costs no more than this share.
_MISFIT_FLOOR = 0.02


@dataclass(frozen=True, eq=False)
class TokenChances:
    alphabet: tuple[str, ...]
    chances: Floats
    """Shape (height, width, token). What a cell's chances lack of 1 is the chance that no token is right."""
    fit: Floats
    """For each cell, the chance that it shows a token of this alphabet at all."""


def token_chances(glyphs: Glyphs, alphabet: Sequence[str]) -> TokenChances:
    kinds = dict(zip(outputs.KINDS, np.moveaxis(glyphs.kind, -1, 0), strict=True))
    raw = np.stack([_chance(glyphs, kinds, token) for token in alphabet], axis=-1)
    fit, smudge = raw.sum(axis=-1), kinds[outputs.NOT_A_GLYPH]
    raw[..., alphabet.index(EMPTY)] += SMUDGE_IS_EMPTY * smudge
    total = fit + smudge + FOREIGN_PRIOR * np.maximum(1 - fit - smudge, 0)
    return TokenChances(tuple(alphabet), raw / total[..., None], fit)


def _chance(glyphs: Glyphs, kinds: dict[str, Floats], token: str) -> Floats:
    if token == EMPTY:
        return kinds[outputs.BLANK] + kinds[outputs.DOT]
    if token in kinds:
        return kinds[token]
    text = token.strip("()")
    if text[-1] not in outputs.LAST_CHARACTERS:
        return np.zeros(glyphs.kind.shape[:2])
    return np.asarray(
        kinds[outputs.TEXT if text == token else outputs.CIRCLED]
        * glyphs.units[..., outputs.LAST_CHARACTERS.index(text[-1])]
        * glyphs.tens[..., outputs.LEADING_DIGITS.index(text[-2:-1])]
        * glyphs.hundreds[..., outputs.LEADING_DIGITS.index(text[-3:-2])]
    )


def log_likelihood(fits: Floats) -> float:
    return float(np.log(fits + _MISFIT_FLOOR).sum())
