"""What a title says of the genre."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from solver.catalogue import all_genres
from solver.clues.extras import ExtraRules
from solver.genre import Genre
from solver.other_genres import FURTHER_RULES, OTHER_GENRES, SAME_RULES, is_coined
from vision.text.extra_names import extra_names_in

# How like a genre's name a word must be: one wrong letter in five passes. Short names must be exact.
MIN_LIKENESS = 0.8
_SHORT_NAME = 4
# A name of this many letters is still itself with a space lost or gained.
_LONG_NAME = 12


@dataclass(frozen=True)
class Names:
    genres: tuple[Genre, ...] = ()
    other: str | None = None
    """The printed name of a genre that is not offered."""
    is_variant: bool = False
    """That name is a play on one that is."""
    unknown: str | None = None
    """A name with a strange word before it, which may make it such a genre."""
    is_caption: bool = False
    """The name stands just over this board."""
    is_borrowed: bool = False
    """It is another board's."""
    is_chosen: bool = False
    """The user gave it."""
    extras: frozenset[str] = frozenset()
    """The extra rules that it names."""

    def among(self, chosen: Sequence[Genre]) -> "Names":
        """The print may still say which of the user's genres is meant."""
        return Names(
            tuple(genre for genre in self.genres if genre in chosen) or tuple(chosen),
            is_chosen=True,
            extras=frozenset() if self.is_borrowed else self.extras,
        )

    @property
    def typed_only(self) -> str | None:
        """The name of the genre, if it is one that no picture is read as."""
        return next((genre.name for genre in self.genres if genre.typed_only), None)

    def __bool__(self) -> bool:
        return bool(self.genres or self.other)


@lru_cache(maxsize=256)
def names_in(text: str) -> Names:
    # The x of a size is not that of Sudoku X.
    text = re.sub("(?i)(?<=[0-9]) ?x ?(?=[0-9])", "-", text)
    extra = extra_names_in(text)
    rest = _names_in(extra.rest) if extra.rules else Names()
    if not (genres := tuple(genre for genre in rest.genres if genre.layout.has(ExtraRules))):
        return _names_in(text)
    if extra.is_other:
        return Names(other=_name_of(text), is_variant=True)
    return replace(rest, genres=genres, unknown=rest.unknown and _name_of(text), extras=extra.rules)


def _names_in(text: str) -> Names:
    # Tesseract takes @ for other signs in a ring.
    text = re.sub("[@©®]", " at ", text)
    # And a capital I with serifs for a 1 or an l, which leaves nothing of so short a word.
    text = re.sub(r"\b(?:[1l]t\b|[1lI][1l](?=\?))", "It", text)
    words = re.findall(r"[A-Za-z]+", text)
    named = _longest_named(text, all_genres())
    # A name that is spelt out is no misreading of one that it resembles.
    is_misread = all(likeness(text, (*genre.printed_as, genre.family)) < 1 for genre in named)
    spelt = [name for name in OTHER_GENRES if is_misread and likeness(text, [name]) == 1] if named else []
    # Unless it is only the first word of the misread name, as that of Crossword Pieces is.
    spelt = [name for name in spelt if not any(g.name.lower().startswith(f"{name} ") for g in named)]
    if spelt and not _longest_named(
        re.sub("|".join(spelt).replace(" ", r"\W+"), "", text, flags=re.I), named
    ):
        named = []
    if named:
        own = {word for genre in named for name in (*genre.printed_as, genre.family) for word in name.split()}
        rest = " ".join(word for word in words if likeness(word, own) < MIN_LIKENESS)
        if likeness(rest, FURTHER_RULES) > MIN_LIKENESS + 0.05:
            return Names(other=_name_of(text), is_variant=True)
        last = text.replace("-", " ").split()
        before = [a for a, b in pairwise(last) if b[0].isalpha() and likeness(b, own) >= MIN_LIKENESS][:1]
        strange = [
            w
            for w in before
            if w.isalpha() and len(w) > 2 and likeness(w, [*SAME_RULES, *own]) < MIN_LIKENESS
        ]
        return Names(tuple(named), unknown=_name_of(text) if strange else None)
    is_prose = sum(word.islower() and len(word) > 2 for word in words[1:]) >= 2
    if any(map(is_coined, words)):
        # In running text such a word is as likely two that were read as one.
        return Names() if is_prose else Names(other=_name_of(text), is_variant=True)
    other = next((name for name in OTHER_GENRES if likeness(text, [name]) > MIN_LIKENESS + 0.05), None)
    return Names(other=other and (other.title() if is_prose else _name_of(text)))


def _longest_named(text: str, genres: Sequence[Genre]) -> list[Genre]:
    """The genres that the text names; failing that, the variants of a family that it names."""
    # A word with a hyphen needs only one capital.
    capitalised = re.sub(r"\b[A-Z][a-z]+-[a-z]+", lambda word: word[0].title(), text)
    printed = re.findall(r"[A-Za-z]+", re.sub("(?<=[a-z])[0-9](?=[a-z])", "", capitalised))
    words = list(map(str.lower, printed))
    found = {}
    for genre in genres:
        mentions = [mention for name in genre.printed_as for mention in _mentions(words, name)]
        if not genre.known_by_layout:
            # The rules of any puzzle may speak of "rows and columns".
            mentions = [
                m for m in mentions if len(m.words) == len(words) or not _last_long(printed, m).islower()
            ]
        if mentions:
            found[genre] = max(mentions, key=lambda mention: mention.weight)
    # A name does not also stand for a shorter one inside it, nor for one that it merely resembles.
    named = [
        genre
        for genre, own in found.items()
        if not any(other.weight > own.weight and other.words & own.words for other in found.values())
        and (own.is_exact or len(own.words) > 1 or not any(other.is_exact for other in found.values()))
    ]
    return named or [genre for genre in genres if likeness(text, [genre.family]) >= MIN_LIKENESS]


class _Mention(NamedTuple):
    words: frozenset[int]
    weight: float
    """The letters that agree with the name, less those that do not."""
    is_exact: bool


def _last_long(printed: Sequence[str], mention: _Mention) -> str:
    """A title may leave its short words in small letters."""
    return printed[max(mention.words, key=lambda at: (len(printed[at]) > 2, at))]


def _mentions(words: Sequence[str], name: str) -> Iterator[_Mention]:
    letters, first, count = name.replace(" ", ""), name.split()[0], len(name.split())
    is_long = len(letters) >= _LONG_NAME
    for size in range(max(count - is_long, 1), count + is_long + 1):
        for at in range(len(words) - size + 1):
            seen = words[at : at + size]
            if is_long and abs(len("".join(seen)) - len(letters)) <= 2:
                alike = Indel.normalized_similarity("".join(seen), letters)
                is_alike = alike > MIN_LIKENESS and (size == count or seen[0][0] == name[0])
            else:
                alike = likeness(" ".join(seen), [name])
                is_alike = alike >= MIN_LIKENESS and (len(first) > 2 or seen[0] == first)
            if is_alike:
                yield _Mention(frozenset(range(at, at + size)), (2 * alike - 1) * len(letters), alike == 1)


def _name_of(text: str) -> str:
    """A title without its numbering and points."""
    phrases = re.findall(r"[A-Za-z][A-Za-z/' -]+[A-Za-z]", re.sub(r"(?i)\(?\d+\s*points?\)?", "", text))
    # A misread number in front of a name comes out as a word in small letters.
    return re.sub(r"^[a-z]+ (?=[A-Z])", "", max(phrases, key=len, default=text))


def likeness(text: str, names: Iterable[str]) -> float:
    """How nearly the text holds one of the names, from 0 to 1."""
    close = (
        Indel.normalized_similarity(seen, name)
        for name in names
        for seen in _runs(text, name.count(" ") + 1)
        if seen == name or (abs(len(seen) - len(name)) <= 1 and len(name) > _SHORT_NAME)
    )
    return max(close, default=0.0)


@lru_cache(maxsize=1024)
def _runs(text: str, count: int) -> tuple[str, ...]:
    """Each run of so many words, in small letters."""
    words = re.findall(r"[a-z]+", text.lower())
    return tuple(" ".join(words[at : at + count]) for at in range(len(words)))
