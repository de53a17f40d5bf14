"""Cells that are shaded, or that hold a star, a lamp or a tent."""

from collections.abc import Iterable, Mapping

from solver.engine.model import FALSE, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell


def shade(model: Model, cells: Iterable[Cell], known: Mapping[Cell, Lit] | None = None) -> dict[Cell, Lit]:
    known = known or {}
    shaded = {cell: known[cell] if cell in known else model.new() for cell in sorted(cells)}
    for cell, literal in shaded.items():
        model.mark(Atom("shaded", (cell,)), literal)
    return shaded


def never_touching(model: Model, name: str, board: Board, shaded: Mapping[Cell, Lit]) -> None:
    """Not even at a corner. A board that is one cell wide has no windows, only sides."""
    for cells in board.windows or board.sides:
        if len(literals := [shaded[cell] for cell in cells if shaded.get(cell, FALSE) != FALSE]) > 1:
            model.rule(name, at=cells).at_most_one(literals)
