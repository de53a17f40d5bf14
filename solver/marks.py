"""An answer is marks, so drawing, hints and JSON are written once for every genre."""

from dataclasses import dataclass
from typing import Literal

from solver.board import Cell

MarkKind = Literal["polygons", "paths", "shaded", "written", "walls"]


@dataclass(frozen=True)
class Marks:
    polygons: tuple[tuple[Cell, ...], ...] = ()
    """Corners only, in order."""
    paths: tuple[tuple[Cell, ...], ...] = ()
    """Ends and bends, in order."""
    shaded: tuple[Cell, ...] = ()
    written: tuple[tuple[int, int, str], ...] = ()
    """(row, column, text)."""
    walls: tuple[tuple[Cell, Cell], ...] = ()
    """The two cells that each wall parts."""

    def __bool__(self) -> bool:
        return bool(self.polygons or self.paths or self.shaded or self.written or self.walls)
