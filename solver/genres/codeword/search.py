"""Finds the keys that leave the fewest runs out of the word list.

A grid has some 100,000 fitting words. Ruling them out as bits takes less time than stating them to CP-SAT.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from operator import and_
from string import ascii_uppercase
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.genres.codeword.word_list import WordList

Key = dict[str, str]

_MOST_KEYS = 200


class Keys(NamedTuple):
    unlisted: int
    """How many runs they leave out of the list."""
    found: list[Key]
    """Each lacks the numbers that stand in no listed word."""

    @property
    def are_all(self) -> bool:
        return len(self.found) < _MOST_KEYS


class KeySearch:
    def __init__(self, runs: Sequence[Sequence[str]], words: WordList, budget: Budget) -> None:
        self._runs, self._words, self._budget = runs, words, budget
        uses = Counter(token for run in runs for token in run if token.isdecimal())
        self._numbers = [[number for number, _ in uses.most_common() if number in run] for run in runs]
        self._kept: dict[tuple[str, str], list[int]] = {}
        self._lacking = [{letter: self._without(run, letter) for letter in ascii_uppercase} for run in runs]

    def best(self, starters: Mapping[str, str], most_unlisted: int) -> Keys:
        """None are found if every key leaves more than `most_unlisted` runs out."""
        fits = [self._words.fitting(run) for run in self._runs]
        for number, letter in starters.items():
            fits = self._after(fits, number, letter)
        for unlisted in range(fits.count(0), most_unlisted + 1):
            if found := list(islice(self._keys(dict(starters), fits, unlisted), _MOST_KEYS)):
                return Keys(unlisted, found)
        return Keys(most_unlisted, [])

    def _without(self, run: Sequence[str], letter: str) -> int:
        bits = -1
        for token, having in zip(run, self._words.having(len(run)), strict=True):
            bits &= ~having[letter] if token.isdecimal() else -1
        return bits

    def _after(self, fits: list[int], number: str, letter: str) -> list[int]:
        if (number, letter) not in self._kept:
            self._kept[number, letter] = [
                self._words.having(len(run))[run.index(number)][letter] if number in run else lacking[letter]
                for run, lacking in zip(self._runs, self._lacking, strict=True)
            ]
        return list(map(and_, fits, self._kept[number, letter]))

    def _keys(self, key: Key, fits: list[int], unlisted: int) -> Iterator[Key]:
        """A run that few words fit, for the letters that it settles, is one of them or else is unlisted."""
        self._budget.check()
        choices = [
            (bits.bit_count() ** (1 / len(blank)) * bits.bit_count(), index, blank)
            for index, bits in enumerate(fits)
            if bits and (blank := [number for number in self._numbers[index] if number not in key])
        ]
        if not choices:
            yield key
            return
        _, index, blank = min(choices)
        yield from self._spelling(index, blank, key, fits, unlisted)
        if fits.count(0) < unlisted:
            yield from self._keys(key, [*fits[:index], 0, *fits[index + 1 :]], unlisted)

    def _spelling(
        self, index: int, blank: list[str], key: Key, fits: list[int], unlisted: int
    ) -> Iterator[Key]:
        if not blank:
            yield from self._keys(key, fits, unlisted)
            return
        run, (number, *rest) = self._runs[index], blank
        for letter, having in self._words.having(len(run))[run.index(number)].items():
            if fits[index] & having and (after := self._after(fits, number, letter)).count(0) <= unlisted:
                yield from self._spelling(index, rest, key | {number: letter}, after, unlisted)
