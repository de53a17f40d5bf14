"""An answer is marks, so drawing, hints and JSON are written once for every genre."""

from dataclasses import dataclass
from typing import Literal

from solver.errors import InputError
from solver.puzzle.board import Cell

MarkKind = Literal["polygons", "paths", "shaded", "written", "walls", "bridges"]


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
    bridges: tuple[tuple[Cell, Cell, int], ...] = ()
    """Two islands, and how many bridges join them."""
    crossed: tuple[Cell, ...] = ()
    """Cells that a person has marked as staying empty. No solution has any."""

    def __post_init__(self) -> None:
        """Callers give lists for tuples and 6 for "6", as a puzzle file may."""
        try:
            tidy = {
                "polygons": tuple(tuple(map(tuple, points)) for points in self.polygons),
                "paths": tuple(tuple(map(tuple, points)) for points in self.paths),
                "shaded": tuple(map(tuple, self.shaded)),
                "crossed": tuple(map(tuple, self.crossed)),
                "written": tuple((row, column, str(text)) for row, column, text in self.written),
                "walls": tuple(tuple(map(tuple, cells)) for cells in self.walls),
                "bridges": tuple((tuple(a), tuple(b), int(count)) for a, b, count in self.bridges),
            }
        except (TypeError, ValueError) as error:
            raise InputError(
                "in marks, a point is (row, column), and writing is (row, column, text)"
            ) from error
        for kind, items in tidy.items():
            object.__setattr__(self, kind, items)

    def __bool__(self) -> bool:
        return any(vars(self).values())
