"""Lists that are printed beside the board."""

import re
from dataclasses import dataclass
from typing import ClassVar

from solver.clues.in_cells import PIPS
from solver.clues.kind import Kind
from solver.errors import InputError
from solver.puzzle.board import Board
from solver.puzzle.letters import is_mark, is_word
from solver.puzzle.loose_pieces import piece_cells
from solver.puzzle.puzzle import EMPTY, Puzzle

MOST_ENTRIES = 500
LONGEST_PIECE = 20
_PIPS = "|".join(map(str, range(PIPS[-1] + 1)))


@dataclass(frozen=True)
class Bank(Kind):
    key: str
    """Its name in `Puzzle.banks`, in a puzzle file and in the JSON."""
    pattern: ClassVar[str]
    wanted: ClassVar[str]
    """What an entry is, for a message."""

    def fault(self, entry: str) -> str | None:
        return None if re.fullmatch(self.pattern, entry) else f"is not {self.wanted}"

    def validate(self, puzzle: Puzzle) -> None:
        entries = puzzle.banks.get(self.key, ())
        if len(entries) > MOST_ENTRIES:
            raise InputError(f"{self.key} has {len(entries)} entries; the limit is {MOST_ENTRIES}")
        for number, entry in enumerate(entries, start=1):
            if fault := self.fault(entry):
                raise InputError(f"{self.key}, entry {number}: {entry!r} {fault}")


@dataclass(frozen=True)
class Fleet(Bank):
    """Lengths such as `4`, each drawn as a ship."""

    pattern = "[1-9][0-9]?"
    wanted = "a length, such as 4"


@dataclass(frozen=True)
class SymbolRange(Bank):
    """Symbols such as `A`, printed together as a range."""

    pattern = "[1-9A-Z]"
    wanted = 'a letter or a digit from 1; a range is typed "A-C"'


@dataclass(frozen=True)
class Pairs(Bank):
    """Two numbers such as `0-6`, drawn as a domino."""

    ordered: bool = False
    """A pair is not the same either way round."""
    pattern = f"({_PIPS})-({_PIPS})"
    wanted = f'two numbers up to {PIPS[-1]}, such as "0-6"'


@dataclass(frozen=True)
class Words(Bank):
    """Such as `OULU`."""

    pattern = "[^@]+"
    wanted = "a word of two or more letters"

    def fault(self, entry: str) -> str | None:
        if not entry.isascii() and any(map(is_mark, entry)):
            return "has a sign that cannot fill a cell alone"
        return super().fault(entry) if all(map(is_word, entry.split("@"))) else f"is not {self.wanted}"


@dataclass(frozen=True)
class CrossingWords(Words):
    """Two that cross, such as `OULU@LUMI`."""

    pattern = "[^@]+@[^@]+"
    wanted = 'two words with @ between them, such as "oak@elm"'


@dataclass(frozen=True)
class Pieces(Bank):
    """Loose pieces made of cells, spelt as in `solver.puzzle.loose_pieces`."""

    carrying: tuple[str, ...] = ()
    """The tokens that their cells may hold. A void is a black cell."""
    full: bool = False
    """No cell is bare."""

    @property
    def alphabet(self) -> tuple[str, ...]:
        return self.carrying if self.full else (EMPTY, *self.carrying)

    def fault(self, entry: str) -> str | None:
        cells = piece_cells(entry)
        if stray := [token for token in cells.values() if token not in self.alphabet]:
            allowed = " ".join(self.alphabet)
            return f"has {stray[0]!r}; a cell is one of {allowed}, or - for none, with spaces between cells"
        if any(max(cell) >= LONGEST_PIECE for cell in cells):
            return f"is more than {LONGEST_PIECE} cells long"
        is_whole = len(Board(LONGEST_PIECE, LONGEST_PIECE, frozenset(cells)).groups(cells)) == 1
        return None if is_whole else "is not one piece, with its cells joined by their sides"
