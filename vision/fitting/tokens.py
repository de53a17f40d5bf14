"""Picks the readers for a layout's tokens, and joins what they see."""

from collections.abc import Mapping

import numpy as np

from solver.clues.layout import Layout
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.symbols import SHIP_PARTS
from solver.puzzle.tokens import CIRCLE, GREY, SIGNS, SPOT, is_grey
from vision.arrays import Floats
from vision.evidence import Evidence
from vision.read.pictures import OTHER
from vision.read.tokens import TokenChances, token_chances

# The glyph model is the better judge of text, so what it reads keeps this weight against any picture.
TEXT_FLOOR = 0.003
# Where grey cells are there to hold numbers, few are empty.
BARE_GREY_ODDS = 0.1
# A layout's picture clues and dots tell it from layouts that have only numbers.
SIGNATURE_WORTH, MOST_SIGNS_COUNTED = 3.0, 6
FOREIGN_BELOW = 0.1
"""A cell with less chance than this of showing a token shows something else."""


def read_tokens(layout: Layout, evidence: Evidence, alphabet: tuple[str, ...]) -> TokenChances:
    if not SHIP_PARTS.keys().isdisjoint(alphabet):
        return only_pictures(evidence.parts, alphabet)
    # A grey cell holds what a white one might.
    bare = tuple(EMPTY if token == GREY else token.strip("[]") for token in alphabet)
    glyphs = evidence.labels if layout.writes_over else evidence.glyphs
    if layout.letters and not layout.numbers:
        glyphs = (glyphs if layout.full else glyphs.without_show_through()).as_letters()
    tokens = token_chances(glyphs, tuple(dict.fromkeys(bare)))
    if CIRCLE in alphabet or SPOT in alphabet:
        tokens = _with_pictures(tokens, evidence.circles)
    if not SIGNS.keys().isdisjoint(alphabet):
        tokens = _with_pictures(tokens, evidence.signs)
    if bare == alphabet:
        return tokens
    grey = evidence.tints.tinted
    if layout.on_grey:
        odds = 1 - (1 - BARE_GREY_ODDS) * tokens.chances[..., tokens.alphabet.index(EMPTY)]
        grey = grey * odds / (grey * odds + 1 - grey)
    return _with_greys(tokens, grey, alphabet, bare)


def only_pictures(pictures: Mapping[str, Floats], alphabet: tuple[str, ...]) -> TokenChances:
    chances = np.stack([pictures[token] for token in alphabet], axis=-1)
    fit = chances.sum(axis=-1)
    chances[..., alphabet.index(EMPTY)] += (1 - fit) / 2
    return TokenChances(alphabet, chances, fit)


def _with_pictures(text: TokenChances, pictures: Mapping[str, Floats]) -> TokenChances:
    """The glyph model knows no such pictures, so it has its say where they are not seen."""
    nothing = np.zeros(text.fit.shape)
    seen = np.stack([pictures.get(token, nothing) for token in text.alphabet], axis=-1)
    rest = pictures[OTHER] + TEXT_FLOOR
    chances = (seen + rest[..., None] * text.chances) / (1 + TEXT_FLOOR)
    return TokenChances(text.alphabet, chances, np.minimum(seen.sum(axis=-1) + rest * text.fit, 1))


def _with_greys(
    tokens: TokenChances, grey: Floats, alphabet: tuple[str, ...], bare: tuple[str, ...]
) -> TokenChances:
    """`bare` is each token of the alphabet without its ground."""
    ground = np.where(list(map(is_grey, alphabet)), grey[..., None], 1 - grey[..., None])
    chances = tokens.chances[..., list(map(tokens.alphabet.index, bare))] * ground
    return TokenChances(
        alphabet, chances, tokens.fit * chances.sum(axis=-1) / (tokens.chances.sum(axis=-1) + 1e-12)
    )
