"""The smallest parts of marks. Models, hints and differences speak of these, whatever the genre."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from solver.puzzle.board import Board, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import marks_from_steps, step_between, steps_of


class Atom(NamedTuple):
    kind: Literal["step", "shaded", "written", "wall", "line", "bridge", "crossed"]
    cells: tuple[Cell, ...]
    text: str = ""


FILLING = ("shaded", "written")
"""The kinds of atom that a cross rules out of its cell."""


def atoms_of(marks: Marks) -> frozenset[Atom]:
    return frozenset(
        (
            *(Atom("step", step) for step in steps_of(marks)),
            *(Atom("shaded", (cell,)) for cell in marks.shaded),
            *(Atom("crossed", (cell,)) for cell in marks.crossed),
            *(Atom("written", ((row, column),), text) for row, column, text in marks.written),
            *(Atom("wall", step_between(*cells)) for cells in marks.walls),
            # A second bridge is a mark of its own, so that the first is part of an answer that has both.
            *(
                Atom("bridge", step_between(first, second), str(number))
                for first, second, count in marks.bridges
                for number in {1, count}
            ),
        )
    )


def whole_lines(marks: Marks) -> frozenset[Atom]:
    """For genres whose paths may cross and overlap, and so cannot be put together again from steps."""
    return atoms_of(replace(marks, paths=())) | {Atom("line", path) for path in marks.paths}


def marks_of(atoms: Iterable[Atom]) -> Marks:
    ordered = sorted(atoms)
    strokes = marks_from_steps((cells[0], cells[1]) for kind, cells, _ in ordered if kind == "step")
    bridges = {cells: int(text) for kind, cells, text in ordered if kind == "bridge"}
    return Marks(
        polygons=strokes.polygons,
        paths=(*strokes.paths, *(cells for kind, cells, _ in ordered if kind == "line")),
        shaded=tuple(cells[0] for kind, cells, _ in ordered if kind == "shaded"),
        crossed=tuple(cells[0] for kind, cells, _ in ordered if kind == "crossed"),
        written=tuple((*cells[0], text) for kind, cells, text in ordered if kind == "written"),
        walls=tuple((cells[0], cells[1]) for kind, cells, _ in ordered if kind == "wall"),
        bridges=tuple((cells[0], cells[1], count) for cells, count in bridges.items()),
    )


def held_by(solution: frozenset[Atom], work: Iterable[Atom]) -> frozenset[Atom]:
    """The part of `work` that agrees with a solution. A cross does where the solution's cell is empty."""
    filled = {atom.cells for atom in solution if atom.kind in FILLING}
    return frozenset(
        atom for atom in work if (atom.cells not in filled if atom.kind == "crossed" else atom in solution)
    )


def cells_of(atoms: Iterable[Atom]) -> tuple[Cell, ...]:
    return tuple(sorted({cell for atom in atoms for cell in atom.cells}))


def cells_on(board: Board, atoms: Iterable[Atom]) -> tuple[Cell, ...]:
    """Without the places beyond the board that a wall on its outline names."""
    return tuple(cell for cell in cells_of(atoms) if cell in board.cells)


def joined_groups(atoms: Iterable[Atom]) -> list[frozenset[Atom]]:
    """Split atoms into groups that share no cell, such as separate strokes."""
    groups: dict[frozenset[Atom], None] = {}
    group_at: dict[Cell, frozenset[Atom]] = {}
    for atom in sorted(atoms):
        met = {group_at[cell] for cell in atom.cells if cell in group_at}
        for group in met:
            del groups[group]
        joined = frozenset({atom}).union(*met)
        groups[joined] = None
        group_at |= dict.fromkeys(cells_of(joined), joined)
    return list(groups)
