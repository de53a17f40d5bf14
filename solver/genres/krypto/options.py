"""What the user tells of a Krypto, which its grid does not show."""

import re
from functools import lru_cache
from typing import NamedTuple

from solver.clues.banks import MOST_ENTRIES
from solver.errors import InputError
from solver.files import typed
from solver.genres.krypto.facts import Fact, facts_in
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle

WORDS = Option("words", "lines", "Words known to be in the grid")
FACTS = Option("facts", "lines", 'Facts about the letters, such as "7 is A" or "D is used in 3 words"')
DICTIONARY = Option("dictionary", "lines", "A list that holds every other word of the grid")
# In running text: what leads up to the list, and the "and" before its last word.
_LEAD_IN, _LAST_JOIN = re.compile(r"\A[^:]*:"), re.compile(r"(?i)(?<=[, ])and\s+(?=\w+\W*\Z)")


class Told(NamedTuple):
    words: tuple[str, ...]
    facts: list[Fact]
    dictionary: frozenset[str]
    """With the known words in it, or empty if none is given."""


def told(puzzle: Puzzle) -> Told:
    return _told(*map(puzzle.option, (WORDS, FACTS, DICTIONARY)))


@lru_cache(maxsize=2)
def _told(words: str, facts: str, dictionary: str) -> Told:
    known = _entries(_without_prose(words))
    if len(known) > MOST_ENTRIES:
        raise InputError(f"words has {len(known)} entries; the limit is {MOST_ENTRIES}")
    if stray := [word for word in known if not _is_word(word)]:
        raise InputError(f"words: {stray[0][:40]!r} is not a word of two or more letters from A to Z")
    # A word list from elsewhere has entries that no grid could hold, which do no harm.
    allowed = frozenset(filter(_is_word, _entries(dictionary)))
    if dictionary and not allowed:
        raise InputError("dictionary has no word of two or more letters from A to Z")
    return Told(known, facts_in(facts), allowed.union(known) if allowed else allowed)


def _without_prose(text: str) -> str:
    """AND stays a word in a list that has no commas and is all in one case."""
    text = _LEAD_IN.sub("", text)
    is_prose = "," in text or not (text.isupper() or text.islower())
    return _LAST_JOIN.sub("", text) if is_prose else text


def _entries(text: str) -> tuple[str, ...]:
    pieces = text.upper().replace(",", " ").split()
    words = (piece if piece.isascii() and piece.isalpha() else typed.word(piece) for piece in pieces)
    return tuple(dict.fromkeys(filter(None, words)))


def _is_word(text: str) -> bool:
    return bool(re.fullmatch("[A-Z]{2,}", text))
