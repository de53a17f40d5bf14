"""Looks for listed words among a grid's uncertain letters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats

BLANK_SPELLS = "FI"
"""What a blank cell stands for, in a grid of letters that has some."""
CERTAIN = 0.995
# A letter less likely than this is no alternative at all.
MIN_CHANCE = 0.002
# A short word turns up by luck if any letter may change, so each right letter buys only so much change.
_LOG_ODDS_PER_LETTER = 1.6
_IMPOSSIBLE = 1e3
_SPELLINGS = (*ascii_uppercase, BLANK_SPELLS)


@dataclass(frozen=True)
class Placement:
    cells: tuple[Cell, ...]
    cost: float
    """The log-odds against the letters that it needs, beside the likeliest ones: 0 if it needs no change."""


def letters_mended(letters: Floats, words: Sequence[str]) -> dict[Cell, str]:
    """Doubtful letters, each with the alternative that lets a listed word be found.

    `letters` holds the chances of A to Z in each cell, and then of a blank if the grid may have any. No mend
    takes a letter from a word already found.
    """
    costs, mended = letter_costs(letters), {}
    first = {word: place for word in words if (place := best_placement(costs, word)) is not None}
    for word in sorted(first, key=lambda word: first[word].cost):
        if (place := best_placement(costs, word)) is None:
            continue
        for cell, index in zip(place.cells, _indices(costs, word), strict=True):
            if letters[cell].argmax() != index:
                mended[cell] = (*ascii_uppercase, EMPTY)[index]
            costs[cell] = _IMPOSSIBLE
            costs[cell][index] = 0
    return mended


def letter_costs(letters: Floats) -> Floats:
    best = letters.max(axis=-1, keepdims=True)
    possible = (letters == best) | ((best < CERTAIN) & (letters >= MIN_CHANCE))
    odds = np.maximum(best, 1e-9) / np.maximum(letters, 1e-9)
    return np.where(possible & (best > 0), np.log(odds), _IMPOSSIBLE)


def best_placement(costs: Floats, word: str) -> Placement | None:
    """Where the word lies with the least change to the grid, if that change is believable."""
    if not _is_spelt(word):
        return None
    indices = _indices(costs, word)
    totals = _along_lines(costs, indices).sum(axis=0)
    at = np.unravel_index(totals.argmin(), totals.shape)
    if totals[at] > _LOG_ODDS_PER_LETTER * max(len(indices) - 2, 0):
        return None
    return Placement(_cells(at, len(indices)), float(totals[at]))


def near_words(costs: Floats, word: str) -> list[str]:
    """What the grid spells that differs from the word in just one letter."""
    if not _is_spelt(word):
        return []
    likeliest, indices = costs.argmin(axis=-1), _indices(costs, word)
    wrong = (_along_lines(costs, indices) > 0).sum(axis=0)
    near = set()
    for at in np.argwhere(wrong == 1).tolist():
        cells = _cells(at, len(indices))
        if all(0 <= r < costs.shape[0] and 0 <= c < costs.shape[1] for r, c in cells):
            near.add("".join(_SPELLINGS[likeliest[cell]] for cell in cells))
    return sorted(near)


def _is_spelt(word: str) -> bool:
    return bool(word) and set(word) <= set(ascii_uppercase)


def _indices(costs: Floats, word: str) -> list[int]:
    """What each of the word's cells must hold."""
    has_blanks = costs.shape[-1] == len(_SPELLINGS)
    return list(map(_SPELLINGS.index, re.findall(f"{BLANK_SPELLS}|.", word) if has_blanks else word))


def _along_lines(costs: Floats, indices: list[int]) -> Floats:
    """Each letter's cost from each start; shape (letter, direction, height, width)."""
    height, width, reach = *costs.shape[:2], len(indices)
    planes = costs[..., indices]
    padded = np.pad(planes, ((reach,), (reach,), (0,)), constant_values=_IMPOSSIBLE)
    return np.array(
        [
            [
                padded[reach + n * down :, reach + n * right :, n][:height, :width]
                for down, right in COMPASS_STEPS
            ]
            for n in range(reach)
        ]
    )


def _cells(start: Sequence[int | np.integer], length: int) -> tuple[Cell, ...]:
    direction, row, column = map(int, start)
    down, right = COMPASS_STEPS[direction]
    return tuple((row + n * down, column + n * right) for n in range(length))
