"""Heavy lines between cells."""

from dataclasses import dataclass

from solver.clues.kind import Kind


@dataclass(frozen=True)
class Boxes(Kind):
    """As many regions as the board has rows, each of that many cells: boxes, unless the puzzle says."""


@dataclass(frozen=True)
class Areas(Kind):
    """Regions of any size."""


@dataclass(frozen=True)
class Walls(Kind):
    """Between some cells, and round no region in particular."""
