"""Looks for listed words among a grid's uncertain letters."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats

# A letter less likely than this is no alternative at all, and nor is any beside one that is certain.
MIN_CHANCE, CERTAIN = 0.002, 0.995
# A short word turns up by luck if any letter may change, so each right letter buys only so much change.
_LOG_ODDS_PER_LETTER = 1.6
_IMPOSSIBLE = 1e3


class LetterGrid:
    def __init__(self, chances: Floats, blank: str = "") -> None:
        """The chances of A to Z in each cell, and then of a blank if that stands for some letters."""
        best = chances.max(axis=-1, keepdims=True)
        possible = (chances == best) | ((best < CERTAIN) & (chances >= MIN_CHANCE))
        odds = np.maximum(best, 1e-9) / np.maximum(chances, 1e-9)
        self._costs = np.where(possible & (best > 0), np.log(odds), _IMPOSSIBLE)
        self._spellings = (*ascii_uppercase, *filter(None, [blank]))

    def holds(self, word: str) -> bool:
        """As it is, or with a change that is believable."""
        return self._placement(self._costs, word) is not None

    def near_words(self, word: str) -> list[str]:
        """What the grid spells that differs from the word in just one letter."""
        likeliest, indices = self._costs.argmin(axis=-1), self._indices(word)
        misses = (_along_lines(self._costs, indices) > 0).sum(axis=0) if indices else np.zeros(0)
        lines = [_cells(start, len(indices)) for start in np.argwhere(misses == 1).tolist()]
        inside = [line for line in lines if np.min(line) >= 0 and np.less(line, likeliest.shape).all()]
        return sorted({"".join(self._spellings[likeliest[cell]] for cell in line) for line in inside})

    def mends(self, words: Sequence[str]) -> dict[Cell, str]:
        """Doubtful letters, each with the alternative that lets a word be found and spoils no other."""
        costs, mended = self._costs.copy(), {}
        first = {word: place[0] for word in words if (place := self._placement(costs, word))}
        for word in sorted(first, key=first.__getitem__):
            _, cells = self._placement(costs, word) or (0, ())
            for cell, index in zip(cells, self._indices(word), strict=False):
                if self._costs[cell].argmin() != index:
                    mended[cell] = (*ascii_uppercase, EMPTY)[index]
                costs[cell] = _IMPOSSIBLE
                costs[cell][index] = 0
        return mended

    def _placement(self, costs: Floats, word: str) -> tuple[float, tuple[Cell, ...]] | None:
        """Where the word needs the least change to the grid, with the log odds against that change."""
        if not (indices := self._indices(word)):
            return None
        totals = _along_lines(costs, indices).sum(axis=0)
        at = np.unravel_index(totals.argmin(), totals.shape)
        is_believable = totals[at] <= _LOG_ODDS_PER_LETTER * max(len(indices) - 2, 0)
        return (float(totals[at]), _cells(at, len(indices))) if is_believable else None

    def _indices(self, word: str) -> list[int]:
        """What each of the word's cells must hold; nothing if it has other characters."""
        parts = re.findall("|".join(reversed(self._spellings)), word)
        return list(map(self._spellings.index, parts)) if "".join(parts) == word else []


def _along_lines(costs: Floats, indices: list[int]) -> Floats:
    """Each letter's cost from each start; shape (letter, direction, height, width)."""
    height, width, reach = *costs.shape[:2], len(indices)
    padded = np.pad(costs[..., indices], ((reach,), (reach,), (0,)), constant_values=_IMPOSSIBLE)
    return np.array(
        [
            [padded[reach + n * r :, reach + n * c :, n][:height, :width] for r, c in COMPASS_STEPS]
            for n in range(reach)
        ]
    )


def _cells(start: Sequence[int | np.integer], length: int) -> tuple[Cell, ...]:
    direction, row, column = map(int, start)
    down, right = COMPASS_STEPS[direction]
    return tuple((row + n * down, column + n * right) for n in range(length))
