"""What the readers of lists beside a board have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from solver.puzzle.doubt import Doubt


@dataclass(frozen=True)
class BankReading:
    banks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Empty when the page shows no such list."""
    doubts: tuple[Doubt, ...] = ()
    advice: tuple[str, ...] = ()
