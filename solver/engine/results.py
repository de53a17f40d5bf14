"""What solving and checking report."""

from dataclasses import dataclass
from typing import Literal

from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.places import Place

Status = Literal["unique", "optimal", "multiple", "none", "solved", "timeout"]
"""`solved`: one solution was found, and time ran out before it was shown to be the only or the best one."""


@dataclass(frozen=True)
class Broken:
    """A rule that an answer breaks, and where."""

    rule: str
    cells: tuple[Cell, ...]
    message: str
    unfinished: bool = False
    """More marks might still put it right."""
    clues: tuple[Place, ...] = ()
    """Those at fault that stand in no cell, such as a cage."""


@dataclass(frozen=True)
class Result:
    status: Status
    solution: Marks | None = None
    second: Marks | None = None
    """Another solution, when the status is `multiple`."""
    conflict: tuple[Place, ...] = ()
    """A small set of clues that cannot all hold, when the status is `none`."""
    seconds: float = 0.0
    reason: str | None = None
    """Why the status is `none`, where that is plain without a search."""
    proved: bool = True
    """False where the status is `none` only because none of the ways that were tried gave a solution."""
    overlap: float | None = None
    """Intersection over union of a silhouette and the figure that the solution makes."""
