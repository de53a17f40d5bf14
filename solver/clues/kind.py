"""What every kind of clue can say of itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        """Those that it may put in a cell of a board of this size."""
        return ()
