"""Where a clue is printed. Doubts, repairs, conflicts and hints all name a clue by its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solver.puzzle.board import Cell


class Entry(NamedTuple):
    """A place in one of a puzzle's banks."""

    bank: str
    number: int
    """From 0."""


# These are not tuples, so that none can equal a cell.
@dataclass(frozen=True)
class Edge:
    """Between two neighbouring cells, in reading order. `<` says that the first holds the smaller number."""

    first: Cell
    second: Cell

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.first, self.second

    @property
    def point(self) -> tuple[float, float]:
        return (self.first[0] + self.second[0]) / 2, (self.first[1] + self.second[1]) / 2


@dataclass(frozen=True)
class Corner:
    """The top left corner of this cell. Those of the bottom and right borders are one cell further on."""

    row: int
    column: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The four that meet here, on the board or not."""
        return tuple((self.row - up, self.column - left) for up in (1, 0) for left in (1, 0))

    @property
    def point(self) -> tuple[float, float]:
        return self.row - 0.5, self.column - 0.5


@dataclass(frozen=True, init=False)
class Cage:
    cells: tuple[Cell, ...]
    """In reading order. The label is printed in the first."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        vars(self).update(cells=tuple(sorted(set(cells))))

    @property
    def point(self) -> tuple[float, float]:
        return self.cells[0][0] - 0.3, self.cells[0][1] - 0.2


MarkingName = Literal["extra region", "odd", "even", "thermometer"]


@dataclass(frozen=True)
class Marking:
    """Grey print under some cells, which gives them a rule. Its token is its name."""

    name: MarkingName
    cells: tuple[Cell, ...]
    """From the bulb of a thermometer, and otherwise in reading order."""

    @classmethod
    def of(cls, name: MarkingName, cells: Iterable[Cell]) -> "Marking":
        return cls(name, tuple(cells if name == "thermometer" else sorted(set(cells))))

    @property
    def point(self) -> tuple[float, float]:
        return self.cells[0]


AmongCells = Edge | Corner | Cage | Marking
"""Each has the `cells` that it concerns, and the `point` where its token is printed."""
NotCell = AmongCells | Entry
Place = Cell | NotCell
"""Clues round the board have cells too, beyond it: see `solver.puzzle.margins`."""


def cells_at(place: Place) -> tuple[Cell, ...]:
    if isinstance(place, AmongCells):
        return place.cells
    return () if isinstance(place, Entry) else (place,)


def only_cells(places: Iterable[Place]) -> list[Cell]:
    return [place for place in places if not isinstance(place, NotCell)]


def in_order(places: Iterable[Place]) -> tuple[Place, ...]:
    """Each once: those on the board and round it in reading order, and then the entries of lists."""
    distinct = set(places)
    entries = {place for place in distinct if isinstance(place, Entry)}
    return *sorted(distinct - entries, key=cells_at), *sorted(entries)


def short_name(cell: Cell) -> str:
    """As people count, from 1."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"
