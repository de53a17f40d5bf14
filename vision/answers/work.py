"""What was read of a person's work on a board."""

from dataclasses import dataclass

from solver.puzzle.atoms import Atom
from solver.puzzle.doubt import MarkDoubt


@dataclass(frozen=True)
class Work:
    atoms: frozenset[Atom] = frozenset()
    doubts: tuple[MarkDoubt, ...] = ()
    unread: tuple[str, ...] = ()
    """Kinds of work that were seen and left out, in the plural."""
    is_read: bool = True
    """False where a genre's answer is of a kind that cannot be read."""

    def __or__(self, other: "Work") -> "Work":
        return Work(
            self.atoms | other.atoms,
            self.doubts + other.doubts,
            self.unread + other.unread,
            self.is_read and other.is_read,
        )
