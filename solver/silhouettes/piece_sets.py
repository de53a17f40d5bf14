"""A set of pieces and the step by which they turn, as a person lists them and as they are printed."""

import re
from collections.abc import Iterable
from itertools import groupby

from solver.errors import InputError
from solver.silhouettes.pieces import TANGRAM, piece_named

MOST_PIECES = 40
ANY_ANGLE = 0.0
"""The step of pieces that turn freely."""
TANGRAM_NAMES = tuple(piece.name for piece in TANGRAM)
_COUNT = re.compile(r"(\d{1,6})\s*(?:[x\N{MULTIPLICATION SIGN}*]\s*|\s(?=\s*[a-z]))(.+)", re.DOTALL)


def pieces_in(typed: str | Iterable[str]) -> tuple[str, ...]:
    """The name of each piece in text such as "3 squares, 2 triangles", or in a list of such texts."""
    names: list[str] = []
    for text in [typed] if isinstance(typed, str) else typed:
        # Commas also stand between a corner's y and x.
        for entry in re.split(
            r"[;\n]|,(?!\s*[-+.\d(\[])|,(?=\s*\d+\s*[a-z\N{MULTIPLICATION SIGN}*])", text.lower()
        ):
            if entry := entry.strip():
                counted = _COUNT.fullmatch(entry)
                count, one = (int(counted[1]), counted[2].strip()) if counted else (1, entry)
                if not counted and _singular(one) != one:
                    raise InputError(f"say how many {one} there are")
                names += _names_of(_singular(one)) * min(count, MOST_PIECES + 1)
            if len(names) > MOST_PIECES:
                raise InputError(f"there are too many pieces; the limit is {MOST_PIECES}")
    if not names:
        raise InputError('no pieces are listed; write them like "3 squares, 2 triangles"')
    return tuple(names)


def _singular(text: str) -> str:
    return re.sub(r"rhomb(i|uses)$", "rhombus", re.sub(r"(?<=[a-df-tv-z])s$|(?<=[lr]e)s$", "", text))


def _names_of(text: str) -> list[str]:
    return list(TANGRAM_NAMES) if re.fullmatch(r"tangram([\s-]set)?", text) else [piece_named(text).name]


def step_in(typed: float | str) -> float:
    """Degrees, or "any"."""
    if isinstance(typed, str) and typed.strip().lower() in ("any", "free"):
        return ANY_ANGLE
    try:
        return float(typed)
    except ValueError as error:
        raise InputError(
            f'the step of rotation must be a number of degrees or "any", not {typed!r}'
        ) from error


def step_text(step: float) -> str:
    return "any" if step == ANY_ANGLE else f"{step:g}"


def described(names: tuple[str, ...]) -> str:
    """The text that `pieces_in` reads as these names."""
    if names == TANGRAM_NAMES:
        return "tangram"
    counted = ((len(list(alike)), name) for name, alike in groupby(names))
    entries = [_counted(count, name) for count, name in counted]
    return (", " if all(name[0].isalpha() for name in names) else "; ").join(entries)


def _counted(count: int, name: str) -> str:
    if not name[-1].isalpha():
        return f"{count} x {name}"
    return f"{count} {name if count == 1 else 'rhombi' if name == 'rhombus' else f'{name}s'}"
