"""The words of a title that name a Sudoku's extra rules."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from solver.other_genres import SAME_RULES

_WORDS = {
    **dict.fromkeys(("diagonal", "diagonals"), "diagonals"),
    **dict.fromkeys(("windoku", "hyper", "window", "windows"), "windows"),
    **dict.fromkeys(("odd", "even", "oddeven", "evenodd"), "parity"),
    **dict.fromkeys(("kropki", "consecutive"), "dots"),
    **dict.fromkeys(("thermo", "thermometer", "thermometers"), "thermometer"),
    **dict.fromkeys(("extraregion", "extraregions"), "extra region"),
    "antiknight": "antiknight",
    "alldotsgiven": "all_dots",
}
"""A rule that is an option goes by the option's key."""
_RESPELT = (
    (r"anti[- ]*knights?", "antiknight"),
    (r"extra[- ]+region", "extraregion"),
    (r"(?<!not )all dots (?:are )?given", "alldotsgiven"),
    (r"\b(consecutive|kropki)[- ](?:pairs|dots)", r"\1"),
    (r"\bwindoku\b", "windoku Sudoku"),
    (r"\b(x|hyper|thermo|diagonal)(sudoku)\b", r"\1 \2"),
    (r"\b(sudoku|killer)[- ]?x\b", r"\1 diagonal"),
    (r"(?<![0-9])(?<![0-9] )\bx[- ](sudoku|killer)", r"diagonal \1"),
)
_GENRE_WORDS = ("sudoku", "su", "doku", "killer", "sumdoku")
_CHANGING = ("non", "no", "not", "slow", "fast", "double", "hidden", "ambiguous", "broken", "little")
"""Before the name of a rule, these make it another rule."""
# One letter in six.
_CLOSE = 0.82


class ExtraNames(NamedTuple):
    rules: frozenset[str]
    rest: str
    """The title without their names."""
    is_other: bool
    """Further words make it the name of a rule that is not offered, as in "Kropki Lines Sudoku"."""


def _rule_of(word: str) -> str | None:
    """A long word may have a letter misread, but "nonconsecutive" is no misreading."""
    alike = [name for name in _WORDS if len(name) == len(word)]
    return next((_WORDS[name] for name in get_close_matches(word, alike, 1, _CLOSE)), None)


def extra_names_in(text: str) -> ExtraNames:
    for pattern, spelling in _RESPELT:
        text = re.sub(pattern, spelling, text, flags=re.IGNORECASE)
    words = [word.lower() for word in re.findall("[A-Za-z]+", text)]
    rules = {word: rule for word in words if (rule := _rule_of(word))}
    if not rules:
        return ExtraNames(frozenset(), text, False)
    own = [
        at for at, word in enumerate(words) if word in rules or get_close_matches(word, _GENRE_WORDS, 1, 0.8)
    ]
    between = {words[at] for at in range(own[0], own[-1]) if at not in own} - {*SAME_RULES, "and", "with"}
    rest = re.sub("[A-Za-z]+", lambda found: "" if found[0].lower() in rules else found[0], text)
    rest = re.sub(r"(?i)\b(?:and|with)\b", "", rest)
    is_changed = not set(words[: own[0]][-1:]).isdisjoint(_CHANGING)
    return ExtraNames(frozenset(rules.values()), rest, bool(between) or is_changed)
