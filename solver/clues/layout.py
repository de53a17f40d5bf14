"""What a genre prints: its surface and its kinds of clue. Every layer works from this list alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from solver.clues.at_ends import AtEnds
from solver.clues.banks import Bank
from solver.clues.grids import Surface
from solver.clues.in_cells import Symbols
from solver.clues.kind import Kind, entry_for, listed_as
from solver.puzzle.marks import MarkKind
from solver.puzzle.puzzle import EMPTY

K = TypeVar("K", bound=Kind)
T = TypeVar("T")


@dataclass(frozen=True, init=False)
class Layout:
    surface: Surface
    clues: tuple[Kind, ...]
    marks: tuple[MarkKind, ...]
    """The kinds of mark that an answer is made of."""

    def __init__(self, surface: Surface, *clues: Kind, marks: tuple[MarkKind, ...]) -> None:
        vars(self).update(surface=surface, clues=clues, marks=marks)

    def all(self, kind: type[K]) -> tuple[K, ...]:
        return tuple(each for each in (self.surface, *self.clues) if isinstance(each, kind))

    def find(self, kind: type[K]) -> K | None:
        return next(iter(self.all(kind)), None)

    def has(self, *kinds: type[Kind]) -> bool:
        """Any of them."""
        return any(isinstance(each, kinds) for each in (self.surface, *self.clues))

    def look_up(self, table: Mapping[type[Kind], T]) -> list[tuple[Kind, T]]:
        """Each kind with its entry in a layer's table, in the table's order."""
        order = list(table)
        kinds = sorted(self.all(Kind), key=lambda kind: order.index(listed_as(type(kind), table)))
        return [(kind, entry_for(kind, table)) for kind in kinds]

    def without(self, kind: type[Kind]) -> "Layout":
        return Layout(
            self.surface, *(each for each in self.clues if not isinstance(each, kind)), marks=self.marks
        )

    @property
    def max_size(self) -> int:
        return self.surface.max_size

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(name for kind in self.all(Symbols) for name in kind.names)

    @property
    def banks(self) -> tuple[Bank, ...]:
        return self.all(Bank)

    def alphabet(self, height: int, width: int) -> tuple[str, ...]:
        """Every token that a cell of a board of this size may hold, but for letters of other alphabets."""
        return tuple(token for kind in (self.surface, *self.clues) for token in kind.tokens(height, width))

    def spells(self, token: str) -> bool:
        """Whether a cell may hold this, though it is not in the alphabet."""
        return any(kind.spells(token) for kind in self.clues)

    def margin_alphabet(self, length: int) -> tuple[str, ...]:
        """Every token that may stand at the end of a line of this many cells; `.` is none."""
        return ends.alphabet(length) if (ends := self.find(AtEnds)) else (EMPTY,)
