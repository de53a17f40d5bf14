"""Reads the digits of a long division."""

from dataclasses import replace

from solver.clues.arithmetic import LongDivision
from solver.clues.layout import Layout
from vision.read.candidate import Candidate
from vision.read.cells.contents import read_cells
from vision.read.seen import SeenGrid


def read_division(surface: LongDivision, layout: Layout, seen: SeenGrid) -> Candidate:
    """Touching boxes also pass for a ruled grid, which lacks the divisor."""
    read = read_cells(surface, layout, seen)
    if seen.grid.surface is LongDivision:
        return replace(read, is_telling=True)
    return replace(read, misfit="its boxes and digits were not found laid out as a long division")
