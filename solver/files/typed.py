"""Tokens, margins and banks as people type them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from solver.clues.arithmetic import Claims, DigitStrings
from solver.clues.banks import LONGEST_PIECE, Bank, CrossingWords, Fleet, Pairs, Pieces, SymbolRange, Words
from solver.clues.graphs import NameList
from solver.clues.in_cells import SignedNumbers
from solver.clues.kind import Kind, entry_for
from solver.clues.layout import Layout
from solver.clues.shape_banks import StrokeShapes, ValuedShips
from solver.errors import InputError
from solver.files.typed_shapes import stroke_shapes, valued_ships
from solver.puzzle import claims
from solver.puzzle.letters import capitals, is_mark
from solver.puzzle.loose_pieces import piece_entry
from solver.puzzle.margins import Margin
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID
from solver.puzzle.tokens import ARROWS, CIRCLE, COLOURS, GREY, SIGNS, SPOT

_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
_NO_CLUE = (EMPTY, "_", *_DASHES)
_STACKS = r"\s*[|/;\n]\s*"
_SHORTHAND = {
    **dict.fromkeys("Oo○", CIRCLE),
    **dict.fromkeys("*@●", SPOT),
    **dict.fromkeys(("G", "g", "gray", "[]"), GREY),
    **dict(zip("^>v<↑→↓←", [*ARROWS] * 2, strict=True)),
}
_SIGN_SHORTHAND = {
    **{printed: name for name, printed in SIGNS.items()},
    **dict.fromkeys(_DASHES, "minus"),
    **dict.fromkeys("xX*", "times"),
    **dict.fromkeys(":÷", "divide"),
}
_LABEL_SIGNS = str.maketrans(
    {
        **dict.fromkeys(_DASHES, "-"),
        **dict.fromkeys("X*\N{MULTIPLICATION SIGN}", "x"),
        **dict.fromkeys(":÷", "/"),
    }
)


def word(typed: str) -> str:
    """Capitals, with no accents, spaces or punctuation."""
    return "".join(part for part in capitals(typed) if part.isalnum() or is_mark(part))


def token(typed: str) -> str:
    """Single letters are symbols, which are capitals. Longer words are names, which are not."""
    if len(letter := capitals(typed)) == 1:
        typed = letter
    if sums := re.fullmatch(r"0*([0-9]*)[\\/]0*([0-9]*)", typed):
        return SPLIT.join(sums.groups()) if any(sums.groups()) else VOID
    return typed if len(typed) == 1 else typed.lower()


def cell_token(typed: str, layout: Layout) -> str:
    if layout.has(Claims):
        return EMPTY if typed in _NO_CLUE else claims.as_typed(typed)
    if layout.has(SignedNumbers):
        return re.sub(f"^[{_DASHES}](?=[0-9])", "-", token(typed)).removeprefix("+")
    return named_token(re.sub(f"[{_DASHES}]", "-", typed), layout.symbols)


def named_token(typed: str, names: Collection[str]) -> str:
    """A picture among `names` may be typed as the character that looks like it."""
    for shorthand in (_SHORTHAND, _SIGN_SHORTHAND):
        if (name := shorthand.get(typed.lower())) in names:
            return str(name)
    return token(typed)


def label(typed: str) -> str:
    """Of a cage. Publishers print each sign in several ways."""
    return typed.strip().translate(_LABEL_SIGNS)


def _run(typed: str) -> str:
    """Black is the colour of a bare number."""
    return re.sub(f"(?<=[0-9]){COLOURS[0]}$", "", token(typed))


def _scalar(value: object, key: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"{key}: expected a whole number or text in quotes, not {value!r}")
    return str(value)


def _items(value: object, key: str) -> list[str]:
    """The pieces of a text or of a list, parted by spaces or commas."""
    texts = [_scalar(item, key) for item in (value if isinstance(value, list) else [value])]
    return [piece for text in texts for piece in re.split(r"[\s,;]+", text) if piece]


def margin(value: object, side: str, *, stacked: bool) -> Margin:
    """As text, stacks are parted by line ends, `|`, `/` or `;`, or else by commas, or else by spaces."""
    lines: list[object]
    if isinstance(value, list):
        lines = value
    elif not isinstance(value, str):
        raise InputError(f"{side} must be a list, or text in quotes, with an entry for each line")
    else:
        text = value.strip()
        if (
            stacked
            and re.search(r"\d,\d", text)
            and re.search(r"\d +\d", text)
            and not re.search(_STACKS, text)
        ):
            raise InputError(
                f'{side}: either commas or spaces could separate the lines; use |, as in "1 2 | 3"'
            )
        partings = (_STACKS, ",") if stacked else ()
        parting = next((parting for parting in partings if re.search(parting, text)), None)
        lines = [*(re.split(parting, text) if parting else _items(text, side))]
    # Among runs, `?` would be one of unknown length. Leaving that out would make another puzzle.
    blanks = _NO_CLUE if stacked else (*_NO_CLUE, "?")
    return tuple(tuple(_run(item) for item in _items(line, side) if item not in blanks) for line in lines)


def bank(value: object, kind: Bank) -> tuple[str, ...]:
    return tuple(entry_for(kind, BANKS)(value, kind))


def _pairs(value: object, kind: Pairs) -> Iterable[str]:
    if not isinstance(value, list):
        value = _items(re.sub(rf"\s*([{_DASHES}:|/])\s*", r"\1", _scalar(value, kind.key)), kind.key)
    return (_pair(" ".join(_items(entry, kind.key)), kind.ordered) for entry in value)


def _texts(value: object, key: str) -> list[str]:
    entries = value if isinstance(value, list) else _phrases(re.sub(" *@ *", "@", _scalar(value, key)))
    return [_scalar(entry, key) for entry in entries]


def _crossing_words(value: object, kind: CrossingWords) -> Iterable[str]:
    return filter(None, ("@".join(map(word, text.split("@"))) for text in _texts(value, kind.key)))


def _pieces(value: object, kind: Pieces) -> Iterator[str]:
    """As text, a blank line separates pieces. Line ends or `/` separate the rows of one."""
    texts = value if isinstance(value, list) else re.split(r"\n\s*\n", _scalar(value, kind.key))
    for text in filter(None, (_scalar(text, kind.key).strip() for text in texts)):
        rows = (_items(row, kind.key) for row in re.split(r"\s*[/\n]\s*", text))
        if all(len(name) == 1 for name in kind.carrying):
            # The cells need no spaces between them.
            rows = (list("".join(row)) for row in list(rows))
        cells = {(r, c): each for r, row in enumerate(rows) for c, each in enumerate(row) if each != OUTSIDE}
        if any(max(cell) >= LONGEST_PIECE for cell in cells):
            raise InputError(f"{kind.key}: a piece may be up to {LONGEST_PIECE} cells long")
        yield piece_entry({cell: named_token(each, kind.carrying) for cell, each in cells.items()})


def _names(value: object, kind: NameList) -> Iterable[str]:
    """Names often have spaces in them, so those separate names only where nothing else does."""
    if isinstance(value, str):
        value = [*re.split(r"[,;\n]" if re.search(r"[,;\n]", value.strip()) else r"\s", value)]
    return filter(None, map(word, _texts(value, kind.key)))


def _digit_strings(value: object, kind: DigitStrings) -> Iterable[str]:
    """Spaces may stand between the digits of a string, or between whole strings."""
    lines = value if isinstance(value, list) else re.split("[,;\n]", _scalar(value, kind.key).strip())
    strings = [_items(line, kind.key) for line in lines]
    if len(strings) == 1 and not isinstance(value, list) and all(len(item) > 1 for item in strings[0]):
        return strings[0]
    return filter(None, map("".join, strings))


def _symbols(text: str) -> tuple[str, ...]:
    text = capitals(text).strip("()[] ")
    if ends := re.fullmatch(rf"(\w) ?(?:[{_DASHES}~]|\.\.+| TO ) ?(\w)", text):
        first, last = sorted(map(ord, ends.groups()))
        if last - first < 26:
            return tuple(map(chr, range(first, last + 1)))
    return tuple(text.replace(" ", ""))


def _pair(text: str, ordered: bool) -> str:
    halves = re.fullmatch(rf"([0-9]{{1,2}})[{_DASHES}:|/ ]+([0-9]{{1,2}})", text) or re.fullmatch(
        "([0-9])([0-9])", text
    )
    if not halves:
        return text
    numbers = list(map(int, halves.groups()))
    return "-".join(map(str, numbers if ordered else sorted(numbers)))


def _phrases(text: str) -> list[str]:
    """A single space is inside an entry if commas part the entries, or if most lines hold one word."""
    lines = [line for line in text.splitlines() if line.strip()]
    if re.search("[,;]", text):
        return re.split(r"[,;\n]", text)
    if 2 * sum(len(line.split()) == 1 for line in lines) >= len(lines):
        return lines
    return text.split()


BANKS: dict[type[Kind], Callable[[object, Any], Iterable[str]]] = {
    Fleet: lambda value, kind: _items(value, kind.key),
    SymbolRange: lambda value, kind: _symbols(" ".join(_items(value, kind.key))),
    StrokeShapes: lambda value, kind: stroke_shapes(_items(value, kind.key)),
    ValuedShips: lambda value, kind: valued_ships(_items(value, kind.key)),
    Pairs: _pairs,
    DigitStrings: _digit_strings,
    Words: lambda value, kind: filter(None, map(word, _texts(value, kind.key))),
    CrossingWords: _crossing_words,
    NameList: _names,
    Pieces: _pieces,
}
