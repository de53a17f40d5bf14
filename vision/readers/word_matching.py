"""Looks for listed words among a grid's uncertain letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from solver.board import COMPASS_STEPS, Cell
from vision.arrays import Floats

CERTAIN = 0.995
# A letter less likely than this is no alternative at all.
MIN_CHANCE = 0.002
# A short word turns up by luck if any letter may change, so each right letter buys only so much change.
_LOG_ODDS_PER_LETTER = 1.6
_IMPOSSIBLE = 1e3


@dataclass(frozen=True)
class Placement:
    cells: tuple[Cell, ...]
    cost: float
    """The log-odds against the letters that it needs, beside the likeliest ones: 0 if it needs no change."""


def letters_mended(letters: Floats, words: Sequence[str]) -> dict[Cell, str]:
    """Doubtful letters, each with the alternative that lets a listed word be found.

    `letters` holds the chances of A to Z in each cell. No mend takes a letter from a word already found.
    """
    costs, mended = letter_costs(letters), {}
    first = {word: place for word in words if (place := best_placement(costs, word)) is not None}
    for word in sorted(first, key=lambda word: first[word].cost):
        if (place := best_placement(costs, word)) is None:
            continue
        for cell, letter in zip(place.cells, word, strict=True):
            index = ascii_uppercase.index(letter)
            if letters[cell].argmax() != index:
                mended[cell] = letter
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
    totals = _along_lines(costs, word).sum(axis=0)
    at = np.unravel_index(totals.argmin(), totals.shape)
    if totals[at] > _LOG_ODDS_PER_LETTER * max(len(word) - 2, 0):
        return None
    return Placement(_cells(at, len(word)), float(totals[at]))


def near_words(costs: Floats, word: str) -> list[str]:
    """What the grid spells that differs from the word in just one letter."""
    if not _is_spelt(word):
        return []
    likeliest = costs.argmin(axis=-1)
    wrong = (_along_lines(costs, word) > 0).sum(axis=0)
    near = set()
    for at in np.argwhere(wrong == 1).tolist():
        cells = _cells(at, len(word))
        if all(0 <= r < costs.shape[0] and 0 <= c < costs.shape[1] for r, c in cells):
            near.add("".join(ascii_uppercase[likeliest[cell]] for cell in cells))
    return sorted(near)


def _is_spelt(word: str) -> bool:
    return bool(word) and set(word) <= set(ascii_uppercase)


def _along_lines(costs: Floats, word: str) -> Floats:
    """Each letter's cost from each start; shape (letter, direction, height, width)."""
    height, width, reach = *costs.shape[:2], len(word)
    planes = costs[..., [ascii_uppercase.index(letter) for letter in word]]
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
