"""A puzzle of pictures: where its panels lie, and how unlike parts of them were measured to be."""

from dataclasses import dataclass

from solver.silhouettes.figure import Point, Ring

COMPARISONS = "comparisons"
"""A doubt names a comparison as an entry of this list."""


@dataclass(frozen=True)
class Patch:
    panel: int
    """From 0, in reading order."""
    outline: Ring

    @property
    def middle(self) -> Point:
        rows, columns = zip(*self.outline, strict=True)
        return sum(rows) / len(rows), sum(columns) / len(columns)


@dataclass(frozen=True)
class Comparison:
    first: Patch
    second: Patch | None
    """None stands for the same place in the median of all the panels."""
    difference: float
    """Above 0. Copies come out below 1, and what a person would call different above it."""


@dataclass(frozen=True)
class Panels:
    """Pictures have no cells. Points count in the rows and columns of a grid that is laid over them all."""

    size: tuple[int, int]
    outlines: tuple[Ring, ...]
    """In reading order, each clockwise from its top left."""
    comparisons: tuple[Comparison, ...]
