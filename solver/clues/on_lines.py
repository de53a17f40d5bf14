"""Clues that stand on the grid lines."""

from dataclasses import dataclass

from solver.clues.kind import Kind
from solver.errors import InputError
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle


@dataclass(frozen=True, init=False)
class OnLines(Kind):
    names: tuple[str, ...]
    """`<`, `>`, `circle` and `spot` for white and black dots, or short texts."""

    def __init__(self, *names: str) -> None:
        vars(self).update(names=names)

    def _require_known(self, token: str, where: str) -> None:
        if token not in self.names:
            raise InputError(f"{where}: {token!r} is not one of {' '.join(self.names)}")


class OnEdges(OnLines):
    """Between two neighbouring cells."""

    def validate(self, puzzle: Puzzle) -> None:
        for edge, token in puzzle.edges.items():
            where = f"edges, {short_name(edge.first)} and {short_name(edge.second)}"
            if edge.first not in puzzle.board.cells or edge.second not in puzzle.board.neighbours(edge.first):
                raise InputError(f"{where}: these are not neighbouring cells")
            if edge.first > edge.second:
                raise InputError(f"{where}: the cells must be in reading order")
            self._require_known(token, where)


class OnCorners(OnLines):
    """Where grid lines cross, on the border too."""

    def validate(self, puzzle: Puzzle) -> None:
        for corner, token in puzzle.corners.items():
            where = f"corners, row {corner.row + 1}, column {corner.column + 1}"
            if puzzle.board.cells.isdisjoint(corner.cells):
                raise InputError(f"{where}: no cell has this corner")
            self._require_known(token, where)
