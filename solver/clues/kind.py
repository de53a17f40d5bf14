"""What every kind of clue can say of itself, and how a layer finds its own code for a kind."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from solver.puzzle.puzzle import Puzzle

T = TypeVar("T")


@dataclass(frozen=True)
class Kind:
    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        """Those that it may put in a cell of a board of this size."""
        return ()

    def spells(self, token: str) -> bool:
        """Whether a cell may hold this, for a kind with too many tokens to list."""
        return False

    def validate(self, puzzle: Puzzle) -> None:
        """Raises InputError for a faulty clue of this kind. The grid has been checked already."""


def listed_as(kind: type[Kind], table: Mapping[type[Kind], T]) -> type[Kind]:
    """A kind with no entry of its own has that of its nearest base."""
    for base in kind.__mro__:
        if base in table:
            return base
    raise KeyError(f"the table has no entry for {kind.__name__}")


def entry_for(kind: Kind, table: Mapping[type[Kind], T]) -> T:
    return table[listed_as(type(kind), table)]
