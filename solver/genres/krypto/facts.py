"""What a Krypto says about its letters, read from short English sentences."""

import re
from typing import Literal, NamedTuple

from solver.errors import InputError

Kind = Literal["key", "with", "without", "cells", "more", "letters", "words"]

FORMS = (
    "7 is A",
    "D is used in 3 words",
    "A and I are both missing from 2 words",
    "E is used 12 times",
    "Q is not used",
    "Z is used 1 more time than F",
    "Z is used as often as F",
    "24 different letters are used",
    "there are 46 words",
)
MOST_FACTS = 200


class Fact(NamedTuple):
    kind: Kind
    """`number` is what the letter is coded as, the words `with` or `without` the letters, the `cells` of
    the letter, how many `more` cells the first has than the second, or all the `letters` or `words`."""
    letters: str
    number: int
    text: str


_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS += " sixteen seventeen eighteen nineteen twenty"
_SAME_AS = {
    **{name: str(number) for number, name in enumerate(_NUMBERS.split())},
    "no": "0",
    "once": "1 time",
    "twice": "2 time",
    "never": "not",
    "unused": "not",
    "absent": "missing",
    "words": "word",
    "entry": "word",
    "entries": "word",
    "letters": "letter",
    "less": "fewer",
    **dict.fromkeys(("times", "cell", "cells", "square", "squares"), "time"),
    # These say nothing that the words round them do not.
    **dict.fromkeys(("is", "are", "used", "appear", "appears", "occur", "occurs", "stands", "for"), ""),
    **dict.fromkeys(("the", "there", "in", "from", "both", "all", "only", "exactly", "just", "does"), ""),
    **dict.fromkeys(("number", "different", "our", "this", "krypto", "grid", "puzzle", "equals"), ""),
}
# Without its filling words, "E occurs 12" would look just like "E is 12".
_NOT_A_KEY = re.compile(r"(?i)\b(used|appears?|occurs?|different|from|in|no|there)\b")
_N, _X, _Y = "(?P<n>[0-9]{1,4})", "(?P<x>[a-z])", "(?P<y>[a-z])"
_PATTERNS: tuple[tuple[Kind, str], ...] = (
    ("key", f"{_N} {_X}"),
    ("key", f"{_X} {_N}"),
    ("with", f"{_X} {_N} word"),
    ("without", f"(?P<x>[a-z](?: (?:and )?[a-z])*) missing {_N} word"),
    ("cells", f"{_X} (?:{_N} time|not|missing)"),
    ("more", f"{_X} {_N} (?:time )?(?:more|(?P<fewer>fewer)) (?:time )?than {_Y}"),
    ("more", f"{_X} as (?:often|many time) as {_Y}"),
    ("letters", f"{_N} letter"),
    ("words", f"{_N} word"),
)


def facts_in(text: str) -> list[Fact]:
    sentences = [part.strip() for part in re.split(r"[.\n]", text) if part.strip()]
    if len(sentences) > MOST_FACTS:
        raise InputError(f"facts has {len(sentences)} entries; the limit is {MOST_FACTS}")
    return [fact for sentence in sentences for fact in _read(sentence)]


def _read(sentence: str) -> list[Fact]:
    words = (_SAME_AS.get(word, word) for word in re.findall(r"\w+|[^\w\s=:'\"]", sentence.lower()))
    plain = re.sub(r"letter (?=[a-z]\b)", "", " ".join(filter(None, words))).strip(", ")
    if fact := _matched(plain.replace(" ,", ""), sentence):
        return [fact]
    facts = [_matched(part.strip(), sentence) for part in re.split(", and |,| and ", plain)]
    if not all(facts):
        raise InputError(f"facts: {sentence[:80]!r} is not understood; the forms are: {'; '.join(FORMS)}")
    return [fact for fact in facts if fact]


def _matched(plain: str, sentence: str) -> Fact | None:
    for kind, pattern in _PATTERNS:
        if (found := re.fullmatch(pattern, plain)) and not (kind == "key" and _NOT_A_KEY.search(sentence)):
            parts = found.groupdict("")
            letters = re.findall(r"\b[a-z]\b", f"{parts.get('x', '')} {parts.get('y', '')}")
            number = int(parts.get("n") or 0) * (-1 if parts.get("fewer") else 1)
            return Fact(kind, "".join(letters).upper(), number, sentence)
    return None
