"""Heavy lines between cells."""

from dataclasses import dataclass

from solver.clues.grids import require_width
from solver.clues.kind import Kind
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle


@dataclass(frozen=True)
class Regions(Kind):
    def validate(self, puzzle: Puzzle) -> None:
        if puzzle.regions is not None:
            if len(puzzle.regions) != (height := puzzle.board.height):
                raise InputError(f"regions has {len(puzzle.regions)} rows; the grid has {height}")
            require_width(puzzle.regions, puzzle.board.width, "regions, ")


@dataclass(frozen=True)
class Boxes(Regions):
    """As many regions as the board has rows, each of that many cells: boxes, unless the puzzle says."""


@dataclass(frozen=True)
class Areas(Regions):
    """Regions of any size."""

    def validate(self, puzzle: Puzzle) -> None:
        if puzzle.regions is None:
            raise InputError("the key 'regions' is missing; it gives each cell the label of its area")
        super().validate(puzzle)


@dataclass(frozen=True)
class Walls(Kind):
    """Between some cells, and round no region in particular."""

    def validate(self, puzzle: Puzzle) -> None:
        for first, second in puzzle.walls:
            if first not in puzzle.board.cells or second not in puzzle.board.neighbours(first):
                raise InputError(f"walls: {list(first)} and {list(second)} are not neighbouring cells")
