"""Turns the network's outputs into ranked tokens of a layout's alphabet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np

from solver.puzzle.puzzle import EMPTY
from solver.puzzle.symbols import WATER
from solver.puzzle.tokens import TREE
from vision.arrays import Floats
from vision.network import outputs as out
from vision.network.model import Glyphs

# The layout says that other glyphs do not occur, so a 5 that might be an S is a 5. But a glyph that is
# plainly foreign keeps enough weight to make its cell a doubt.
FOREIGN_PRIOR = 0.01
FOREIGN_BELOW = 0.1
"""A cell with less chance than this of showing a token shows something else."""

_LOOKS = {
    EMPTY: (out.BLANK, out.DOT),
    WATER: (out.WAVES, out.CROSS),
    "ship-single": (out.SPOT, out.CIRCLE),
    "ship-middle": (out.SOLID, "square", "diamond"),
    **{f"ship-{way}": (f"end-{way}", f"tri-{way}") for way in "nesw"},
    TREE: (out.STAR,),
    **{f"arrow-{way}": (f"arrow-{way}", f"tri-{way}", f"chevron-{way}") for way in "nesw"},
    "times": (out.CROSS,),
    "X": (out.CROSS,),
    "O": (out.CIRCLE,),
}
"""The kinds that stand for a token, where that is not just the kind of its name."""
_TWINS = {"0": "O", "1": "I", "times": "X", WATER: "X", out.CIRCLE: "O0", "ship-single": "O0"}
"""Many fonts draw these characters just as the token is drawn."""
_AS_CAPITALS = dict(zip("012568", "OIZSGB", strict=True))
_AS_SMALL = dict(zip("01I2569", "ollzsbg", strict=True))
_TWO_CASES = "ABDEGHMNQRT"
"""Letters whose small form is not a smaller capital."""


@dataclass(frozen=True, eq=False)
class TokenChances:
    alphabet: tuple[str, ...]
    chances: Floats
    """Shape (height, width, token). What a cell's chances lack of 1 is the chance that no token is right."""
    fit: Floats
    """For each cell, the chance that it shows a token of this alphabet at all."""


def token_chances(glyphs: Glyphs, alphabet: Sequence[str]) -> TokenChances:
    units = characters(glyphs, only_letters="A" in alphabet and "1" not in alphabet)

    def spelt(text: str, kind: str = out.TEXT) -> Floats:
        tens, hundreds = (out.LEADING_DIGITS.index(text[-place - 1 : -place]) for place in (1, 2))
        last = units[..., out.LAST_CHARACTERS.index(text[-1])]
        return np.asarray(
            glyphs.chance(kind) * last * glyphs.tens[..., tens] * glyphs.hundreds[..., hundreds]
        )

    def chance(token: str) -> Floats:
        seen = glyphs.chance(*_LOOKS.get(token, [token] if token in out.KINDS else []))
        if (text := token.strip("()")).isdecimal() or text in out.LAST_CHARACTERS:
            seen = seen + spelt(text, out.TEXT if text == token else out.CIRCLED)
        return seen + sum(spelt(twin) for twin in _TWINS.get(token, "") if twin not in alphabet)

    raw = np.stack(list(map(chance, alphabet)), axis=-1)
    fit, smudge = raw.sum(axis=-1), glyphs.chance(out.OTHER)
    # Ink that is no glyph may be a smudge on an empty cell or may hide a clue.
    raw[..., alphabet.index(EMPTY)] += smudge / 2
    total = fit + smudge + FOREIGN_PRIOR * np.maximum(1 - fit - smudge, 0)
    return TokenChances(tuple(alphabet), raw / total[..., None], fit)


def in_one_case(glyphs: Glyphs) -> Glyphs:
    """Among capitals, a heavy T that is a little like a small r is no R."""
    small, capital = (
        [out.LAST_CHARACTERS.index(c) for c in case] for case in (_TWO_CASES.lower(), _TWO_CASES)
    )
    tally, units = (glyphs.units * glyphs.chance(out.TEXT)[..., None]).sum(axis=(0, 1)), glyphs.units.copy()
    units[..., min(small, capital, key=lambda case: tally[case].sum())] *= FOREIGN_PRIOR
    return replace(glyphs, units=units / np.maximum(units.sum(axis=-1, keepdims=True), 1e-12))


def characters(glyphs: Glyphs, only_letters: bool = False) -> Floats:
    """`glyphs.units` with small letters as capitals. A bare stroke is an I, or among small letters an l."""
    index, units = out.LAST_CHARACTERS.index, glyphs.units.copy()
    tally = (units * glyphs.chance(out.TEXT)[..., None]).sum(axis=(0, 1))
    small, capital = (tally[list(map(index, letters))].sum() for letters in (_TWO_CASES.lower(), _TWO_CASES))
    moves = {"I": "l"} if small > capital else {"l": "I"}
    if only_letters and tally[index("A") :].sum() > tally.sum() / 2:
        moves |= _AS_SMALL if small > capital else _AS_CAPITALS
    for source, target in (*moves.items(), *((letter.lower(), letter) for letter in ascii_uppercase)):
        units[..., index(target)] += units[..., index(source)]
        units[..., index(source)] = 0
    return units
