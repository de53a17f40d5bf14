"""A cell that may have been misread."""

from dataclasses import dataclass

from solver.board import Cell


@dataclass(frozen=True)
class Doubt:
    cell: Cell
    read: str
    """The token that the reader found likeliest."""
    confidence: float
    alternatives: tuple[tuple[str, float], ...] = ()
    """Other tokens with their probabilities, likeliest first."""
    repaired_to: str | None = None
    """The alternative that the solver chose in place of `read`."""
