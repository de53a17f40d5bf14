"""Numbers that stand for letters."""

import re
from dataclasses import dataclass

from solver.clues.in_cells import Numbers
from solver.errors import InputError
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle

STARTERS = Option("starters", "lines", 'Letters that are given for numbers, such as "7=A"')
_STARTER = re.compile(r"([0-9]{1,3})\s*[=:]?\s*([A-Z])\b|([A-Z])\s*[=:]?\s*([0-9]{1,3})\b")


@dataclass(frozen=True)
class CodeNumbers(Numbers):
    """Printed small, in the corner of every white cell. The genre has the option `STARTERS`."""


def starters_of(puzzle: Puzzle) -> dict[str, str]:
    """The letter that is given for each of some numbers."""
    text, key = puzzle.option(STARTERS).upper(), dict[str, str]()
    if stray := _STARTER.sub(" ", text).replace(",", " ").split():
        raise InputError(f"starters: {stray[0][:20]!r} is not understood; type each like 7=A")
    for found in _STARTER.finditer(text):
        number, letter = str(int(found[1] or found[4])), found[2] or found[3]
        if key.setdefault(number, letter) != letter:
            raise InputError(f"starters: {number} is given as both {key[number]} and {letter}")
        if list(key.values()).count(letter) > 1:
            raise InputError(f"starters: {letter} is given for two numbers")
    return key
