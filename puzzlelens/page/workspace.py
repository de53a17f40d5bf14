"""Everything that a visitor has done with one board."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from uuid import uuid4

from puzzlelens.page.backdrop import Backdrop
from puzzlelens.page.pad import Pad
from puzzlelens.records import Found
from solver.board import Cell
from solver.puzzle import EMPTY
from vision.mesh import Mesh

SOLUTION, WORK, CORRECT = "Solution", "Hints & check", "Edit clues"
KEPT_BACKDROPS = 4


@dataclass
class Workspace:
    history: list[tuple[Found, Pad]]
    """Edits that keep the board's shape share a pad, so a corrected clue does not cost the work so far."""
    mode: str = SOLUTION
    id: str = field(default_factory=lambda: uuid4().hex)
    editing: Cell | None = None
    asked: tuple[str, Hashable] | None = None
    """The last question (`where`, `hint` or `check`) and the work it is about. It lapses if that changes."""
    time_factor: int = 1
    _backdrops: dict[Hashable, tuple[Backdrop, Mesh]] = field(default_factory=dict)

    @classmethod
    def of(cls, found: Found) -> "Workspace":
        has_work = found.drawn_on or found.puzzle.answer
        needs_clues = found.problem or not found.puzzle.clues
        return cls([(found, Pad())], WORK if has_work else CORRECT if needs_clues else SOLUTION)

    @property
    def found(self) -> Found:
        return self.history[-1][0]

    @property
    def pad(self) -> Pad:
        return self.history[-1][1]

    @property
    def awaits_clues(self) -> bool:
        """An untouched grid in the editor is not worth solving."""
        return self.mode == CORRECT and set(self.found.puzzle.tokens.values()) == {EMPTY}

    def edit(self, found: Found, *, reshapes: bool = False) -> None:
        self.history.append((found, Pad() if reshapes else self.pad))
        self.editing = None

    def undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()

    def backdrop(self, key: Hashable, make: Callable[[], tuple[Backdrop, Mesh]]) -> tuple[Backdrop, Mesh]:
        self._backdrops[key] = self._backdrops.pop(key) if key in self._backdrops else make()
        if len(self._backdrops) > KEPT_BACKDROPS:
            del self._backdrops[next(iter(self._backdrops))]
        return self._backdrops[key]
