"""The words that a codeword may hold, and which of them fit a run."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import combinations
from string import ascii_uppercase

from solver.errors import InputError
from solver.files import typed
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle

WORDS = Option("words", "lines", "Words to add to the list")
DICTIONARY = Option("dictionary", "lines", "A word list to use in the place of the English one")

_ONES = {
    letter: str.maketrans({other: "01"[other == letter] for other in ascii_uppercase})
    for letter in ascii_uppercase
}


class WordList:
    """A set of words of one length is a whole number, with a bit for each."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = frozenset(words)
        self._by_length = defaultdict(list)
        for word in sorted(self.words):
            self._by_length[len(word)].append(word)
        self._having: dict[int, list[dict[str, int]]] = {}

    def having(self, length: int) -> list[dict[str, int]]:
        """For each position and letter, the words that have it there."""
        if length not in self._having:
            text = "".join(reversed(self._by_length[length]))
            self._having[length] = [
                {letter: int("0" + text[at::length].translate(ones), 2) for letter, ones in _ONES.items()}
                for at in range(length)
            ]
        return self._having[length]

    def fitting(self, tokens: Sequence[str]) -> int:
        """The words that have these letters, and repeat letters just as the numbers repeat."""
        having, fits = self.having(len(tokens)), (1 << len(self._by_length[len(tokens)])) - 1
        for token, letters in zip(tokens, having, strict=True):
            fits &= letters.get(token, -1)
        for first, second in combinations((at for at, token in enumerate(tokens) if token.isdecimal()), 2):
            alike = sum(having[first][letter] & having[second][letter] for letter in ascii_uppercase)
            fits &= alike if tokens[first] == tokens[second] else ~alike
        return fits

    def spelt(self, length: int, bits: int) -> list[str]:
        pairs = zip(self._by_length[length], reversed(f"{bits:b}"), strict=False)
        return [word for word, bit in pairs if bit == "1"]


def word_list_of(puzzle: Puzzle) -> WordList:
    return _word_list(puzzle.option(DICTIONARY), puzzle.option(WORDS))


@lru_cache(maxsize=4)
def _word_list(dictionary: str, added: str) -> WordList:
    if stray := [word for word in _entries(added) if not _is_word(word)]:
        raise InputError(f"words: {stray[0][:40]!r} is not a word of two or more letters from A to Z")
    # A word list from elsewhere has entries that no grid could hold, which do no harm.
    words = list(filter(_is_word, _entries(dictionary))) if dictionary else _english()
    if not words:
        raise InputError("dictionary has no word of two or more letters from A to Z")
    return WordList([*words, *_entries(added)])


def _english() -> list[str]:
    packed = files("solver.genres.codeword").joinpath("english.txt.gz").read_bytes()
    return gzip.decompress(packed).decode("ascii").upper().split()


def _entries(text: str) -> list[str]:
    pieces = text.upper().replace(",", " ").split()
    return [piece if piece.isascii() and piece.isalpha() else typed.word(piece) for piece in pieces]


def _is_word(text: str) -> bool:
    return bool(re.fullmatch("[A-Z]{2,}", text))
