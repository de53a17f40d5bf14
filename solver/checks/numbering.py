"""Answers that number the stops of a walk."""

from collections.abc import Collection, Sequence

from solver.engine.results import Broken
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks


def numbered_stops(
    marks: Marks, places: Collection[Cell], numbers: Sequence[str], rule: str
) -> tuple[list[Cell], list[Broken]]:
    """The cells of 1, 2 and so on, up to the first number that is missing; and the faults in the writing."""
    cells: dict[str, Cell] = {}
    broken = []
    for row, column, text in sorted(set(marks.written)):
        cell = (row, column)
        if cell not in places or text not in numbers or cell in cells.values():
            broken.append(Broken(rule, (cell,), f"{text!r} cannot be written here."))
        elif cells.setdefault(text, cell) != cell:
            broken.append(Broken(rule, (cells[text], cell), f"{text} is written more than once."))
    stops: list[Cell] = []
    while (following := str(len(stops) + 1)) in cells:
        stops.append(cells[following])
    if len(stops) < len(cells):
        broken.append(Broken(rule, (), f"{following} is not written yet.", unfinished=True))
    return stops, broken


def writing_only(_: object, marks: Marks) -> Marks:
    """Lines are a person's notes."""
    return Marks(written=marks.written)
