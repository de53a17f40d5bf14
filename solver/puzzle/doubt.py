"""A printed token, or a person's mark, that may have been misread."""

from dataclasses import dataclass

from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Place


@dataclass(frozen=True)
class Doubt:
    cell: Place
    """Not always a cell: any place where a clue is printed."""
    read: str
    """The token that the reader found likeliest."""
    confidence: float
    alternatives: tuple[tuple[str, float], ...] = ()
    """Other tokens with their probabilities, likeliest first."""
    repaired_to: str | None = None
    """The alternative that the solver chose in place of `read`."""
    of_walls: bool = False
    """What is in doubt is not the token, but whether a heavy line runs below the cell or on its right."""


@dataclass(frozen=True)
class MarkDoubt:
    """None stands for no mark at all."""

    read: Atom | None
    confidence: float
    alternatives: tuple[Atom | None, ...]
    """Likeliest first."""

    @property
    def _atom(self) -> Atom:
        return next(atom for atom in (self.read, *self.alternatives) if atom)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self._atom.cells

    @property
    def kind(self) -> str:
        return self._atom.kind
