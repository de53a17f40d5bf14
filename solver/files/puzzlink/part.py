"""The clues of a link are a few parts, one after another, each with its own code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from solver.errors import InputError
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
UNKNOWN = -1
"""The value of a clue that is printed as a question mark."""
Value = int | None
"""None is a place with no clue."""


class Unwritable(Exception):
    """The puzzle has something that no link can say."""


@dataclass
class Text:
    """The clues of a link, read from left to right."""

    characters: str
    position: int = 0

    @property
    def rest(self) -> str:
        return self.characters[self.position :]

    def take(self) -> str:
        if self.position == len(self.characters):
            raise InputError("the link ends before the board does; it may have been cut off")
        self.position += 1
        return self.characters[self.position - 1]

    def take_if(self, character: str) -> bool:
        is_next = self.characters.startswith(character, self.position)
        self.position += is_next
        return is_next

    def number(self, base: int, length: int = 1) -> int:
        value = 0
        for _ in range(length):
            if (digit := DIGITS.find(self.take(), 0, base)) < 0:
                raise self.fault()
            value = value * base + digit
        return value

    def count(self) -> int:
        """A decimal number, and the slash after it."""
        value = self.number(10)
        while not self.take_if("/"):
            if (value := value * 10 + self.number(10)) > 999:
                raise self.fault()
        return value

    def fault(self) -> InputError:
        """Blames the character that was taken last."""
        character = self.characters[self.position - 1]
        return InputError(
            f"the link is damaged: {character!r} cannot be character {self.position} of its clues"
        )


class Part:
    holds: tuple[str, ...] = ()
    """The fields and options of a puzzle that it writes. A puzzle with any other has no link."""

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        """Adds its clues to what the parts before it have read."""
        raise NotImplementedError

    def settled(self, puzzle: Puzzle, solution: Marks) -> Puzzle:
        """With what the puzzle leaves open, and its solution shows."""
        return puzzle

    def write(self, puzzle: Puzzle) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Spelling:
    """Between a link's values and our tokens. With no table, a number is spelt as itself."""

    table: Callable[[Puzzle], Mapping[int, str]] | None = None

    def tokens(self, values: list[Value], puzzle: Puzzle) -> list[str]:
        numbers = (value for value in values if value is not None and value != UNKNOWN)
        known = self.table(puzzle) if self.table else {number: str(number) for number in numbers}
        if UNKNOWN in values and UNKNOWN not in known:
            raise InputError("the link has a clue of unknown value, '?', which is not offered in this genre")
        if stray := [value for value in values if value is not None and value not in known]:
            raise InputError(f"the link has a clue of value {stray[0]}, which is out of range")
        return [EMPTY if value is None else known[value] for value in values]

    def values(self, tokens: list[str], puzzle: Puzzle) -> list[Value]:
        known: dict[str, Value] = {EMPTY: None}
        if self.table:
            known |= {token: value for value, token in self.table(puzzle).items()}
        else:
            known |= {token: int(token) for token in tokens if token.isdecimal()}
        if not known.keys() >= set(tokens):
            raise Unwritable
        return [known[token] for token in tokens]


PLAIN = Spelling()


def with_cells(puzzle: Puzzle, tokens: list[str]) -> Puzzle:
    width = len(puzzle.grid[0])
    return replace(puzzle, grid=tuple(tuple(tokens[at : at + width]) for at in range(0, len(tokens), width)))


def size_of(puzzle: Puzzle) -> tuple[int, int]:
    return len(puzzle.grid), len(puzzle.grid[0])
