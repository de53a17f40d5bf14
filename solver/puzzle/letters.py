"""The letters of any alphabet, as word puzzles have them."""

import unicodedata
from functools import lru_cache
from string import ascii_uppercase

from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle

_PLAIN = str.maketrans(
    # Letters that Unicode does not take apart into a plain letter and an accent.
    {"Ø": "O", "Ł": "L", "Đ": "D", "Æ": "AE", "Œ": "OE", "\N{ARABIC TATWEEL}": ""}
    # A cell serves words that run both ways, so it has no final form of Hebrew and no small kana.
    | dict(zip("ךםןףץ", "כמנפצ", strict=True))
    | dict(
        zip(
            "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ",
            "あいうえおつやゆよわアイウエオツヤユヨワ",
            strict=True,
        )
    )
)
# In these, what Unicode takes apart is a letter of its own: Й is not И, and ガ is not カ.
_KEPT_WHOLE = ("CYRILLIC", "HIRAGANA", "KATAKANA", "HANGUL")
# Other scripts spell with their marks, so dropping one would make another word.
_ACCENTS = ("COMBINING", "HEBREW", "ARABIC", "VARIATION")
_LOOKALIKES = ("LATIN", "GREEK", "CYRILLIC")


def capitals(text: str) -> str:
    """With no accents, and each letter in the one form that a cell holds."""
    if text.isascii():
        return text.upper()
    return "".join(map(_capital, unicodedata.normalize("NFKC", text)))


@lru_cache(maxsize=4096)
def _capital(character: str) -> str:
    if _script(character) not in _KEPT_WHOLE:
        character = unicodedata.normalize("NFKD", character)
    parts = (part for part in character if not (is_mark(part) and _script(part) in _ACCENTS))
    return "".join(parts).upper().translate(_PLAIN)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def is_letter(token: str) -> bool:
    return len(token) == 1 and token.isalpha() and capitals(token) == token


def is_word(text: str) -> bool:
    return len(text) > 1 and text.isalpha() and capitals(text) == text


def letters_in(puzzle: Puzzle) -> frozenset[str]:
    """Those on the board and in the lists."""
    listed = "".join(entry for entries in puzzle.banks.values() for entry in entries)
    return frozenset(filter(is_letter, {*listed, *puzzle.clues.values()}))


def letters_of(puzzle: Puzzle) -> tuple[str, ...]:
    """What may be written in a word puzzle: its own letters, and all from A to Z if it has any of them."""
    own = letters_in(puzzle)
    return tuple(sorted(own if own and own.isdisjoint(ascii_uppercase) else own.union(ascii_uppercase)))


def refuse_lookalikes(puzzle: Puzzle) -> None:
    """A letter from the wrong keyboard looks right, and would silently hide its word."""
    listed = set()
    for key, entries in puzzle.banks.items():
        for number, entry in enumerate(entries, start=1):
            scripts = sorted({_script(letter) for letter in set(entry)}.intersection(_LOOKALIKES))
            if len(scripts) > 1:
                mixed = " and ".join(map(str.title, scripts))
                raise InputError(f"{key}, entry {number}: {entry!r} mixes {mixed} letters")
            listed.update(scripts)
    for (row, column), token in puzzle.clues.items() if listed else ():
        if (script := _script(token)) in _LOOKALIKES and script not in listed:
            raise InputError(
                f"row {row + 1}, column {column + 1}: {token!r} is a {script.title()} letter, "
                "and none of the words is in that alphabet"
            )
