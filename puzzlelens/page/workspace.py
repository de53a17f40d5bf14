"""Everything that a visitor has done with one board."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from uuid import uuid4

from puzzlelens.page.backdrop import Scene
from puzzlelens.page.blanks import is_bare
from puzzlelens.page.pad import Pad
from puzzlelens.results.records import Found
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Place

SOLUTION, WORK, CORRECT = "Solution", "Hints & check", "Edit clues"
KEPT_SCENES = 4


@dataclass
class Workspace:
    history: list[tuple[Found, Pad]]
    """Edits that keep the board's shape share a pad, so a corrected clue does not cost the work so far."""
    mode: str = SOLUTION
    id: str = field(default_factory=lambda: uuid4().hex)
    editing: Place | None = None
    """What the open editor is for. An entry stands for its whole list, and an outside clue for its stack."""
    asked: tuple[str, Hashable] | None = None
    """The last question (`where`, `hint` or `check`) and the work it is about. It lapses if that changes."""
    asking: str | None = None
    """A question whose button has just been pressed."""
    hinted: Marks = field(default_factory=Marks)
    """The pieces that hints have placed in a silhouette."""
    time_factor: int = 1
    _scenes: dict[Hashable, Scene] = field(default_factory=dict)

    @classmethod
    def of(cls, found: Found, mode: str | None = None) -> "Workspace":
        has_work = found.drawn_on or found.puzzle.answer
        needs_clues = found.problem or is_bare(found.puzzle)
        return cls([(found, Pad())], mode or (WORK if has_work else CORRECT if needs_clues else SOLUTION))

    @property
    def found(self) -> Found:
        return self.history[-1][0]

    @property
    def pad(self) -> Pad:
        return self.history[-1][1]

    @property
    def awaits_clues(self) -> bool:
        """A grid with no clues in the editor is not worth solving."""
        return self.mode == CORRECT and is_bare(self.found.puzzle)

    def edit(self, found: Found, *, reshapes: bool = False) -> None:
        self.history.append((found, Pad() if reshapes else self.pad))
        self.editing, self.hinted = None, Marks()

    def undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()
            self.hinted = Marks()

    def scene(self, key: Hashable, make: Callable[[], Scene]) -> Scene:
        self._scenes[key] = self._scenes.pop(key) if key in self._scenes else make()
        if len(self._scenes) > KEPT_SCENES:
            del self._scenes[next(iter(self._scenes))]
        return self._scenes[key]
