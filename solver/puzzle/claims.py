"""Claims about a digit `x` and its neighbours `l`, `r`, `u` and `d`, such as `x>3`, `x+r=7` or `u=even`."""

import operator
import re
from collections.abc import Mapping
from math import prod

NO_CLAIM = "?"
LONGEST = 11
NEIGHBOURS = {"l": "←", "r": "→", "u": "↑", "d": "↓"}
PROPERTIES = {"even": (0, 2, 4, 6, 8), "odd": (1, 3, 5, 7, 9), "prime": (2, 3, 5, 7)}
CHARACTERS = "1234567890xlrud+-*=<>!?evnopim"
EXAMPLES = "x>3, x+r=7, x!=u or d=even"

_RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥", "*": "·", "-": "\N{MINUS SIGN}"}
_TYPED = {
    **{printed: typed for typed, printed in (NEIGHBOURS | _SIGNS).items()},
    **{word: word[0] for word in ("left", "right", "up", "down")},
    "\N{MULTIPLICATION SIGN}": "*",
    "<>": "!=",
    "==": "=",
}
_TERM = "(?:[xlrud]|[0-9]{1,3})"
_SIDE = f"{_TERM}(?:[-+*]{_TERM})*"
_COMPARISON = re.compile(f"({_SIDE})({'|'.join(_RELATIONS)})({_SIDE})")
_PROPERTY = re.compile(f"(?:([xlrud])=)?({'|'.join(PROPERTIES)})")


def is_claim(token: str) -> bool:
    is_spelt = token == NO_CLAIM or _COMPARISON.fullmatch(token) or _PROPERTY.fullmatch(token)
    return len(token) <= LONGEST and bool(is_spelt)


def as_typed(text: str) -> str:
    """Arrows, words and printed signs become the characters of a token."""
    return re.sub("|".join(_TYPED), lambda found: _TYPED[found[0]], text.lower())


def as_printed(claim: str) -> str:
    if found := _PROPERTY.fullmatch(claim):
        return f"{NEIGHBOURS.get(found[1], 'x')} {found[2]}"
    return re.sub("[lrud*-]|[!<>]=", lambda found: (NEIGHBOURS | _SIGNS)[found[0]], claim)


def subjects_of(claim: str) -> list[str]:
    """The letters of the digits that it speaks of."""
    found = _PROPERTY.fullmatch(claim)
    return [found[1] or "x"] if found else sorted(set(re.findall("[a-z]", claim)))


def is_true(claim: str, digits: Mapping[str, int]) -> bool:
    if found := _PROPERTY.fullmatch(claim):
        return digits[found[1] or "x"] in PROPERTIES[found[2]]
    found = _COMPARISON.fullmatch(claim)
    assert found is not None
    return bool(_RELATIONS[found[2]](_worth(found[1], digits), _worth(found[3], digits)))


def _worth(side: str, digits: Mapping[str, int]) -> int:
    terms = side.replace("-", "+-1*").split("+")
    return sum(prod(digits[f] if f in digits else int(f) for f in term.split("*")) for term in terms)
