"""Crosses: the marks with which a person says that a cell stays empty."""

from collections.abc import Collection
from dataclasses import replace

from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.symbols import WATER

CROSS_SIGNS = frozenset({*"X\N{MULTIPLICATION SIGN}✕✖✗✘.·•-~≈", "cross", "dot", "empty", "blank", WATER})
"""What people type for one, as tokens."""


def with_crosses(marks: Marks, signs: Collection[str]) -> Marks:
    """Writing that is one of `signs` becomes a cross."""
    typed = [(row, column) for row, column, text in marks.written if text in signs]
    written = tuple(mark for mark in marks.written if mark[2] not in signs)
    return replace(marks, written=written, crossed=tuple(dict.fromkeys((*marks.crossed, *typed))))


def filled_cells(marks: Marks) -> frozenset[Cell]:
    """Those that a cross cannot be in."""
    return frozenset((*marks.shaded, *((row, column) for row, column, _ in marks.written)))
