"""Follows a loop that is drawn along the sides of cells."""

from dataclasses import replace

from solver.checks.lines import trace
from solver.engine.results import Broken
from solver.puzzle.board import Board
from solver.puzzle.fences import all_sides, corners_of, ends_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, step_between


def walls_only(_: Puzzle, marks: Marks) -> Marks:
    """Shading and writing are a person's notes."""
    return Marks(walls=tuple(sorted({step_between(*wall) for wall in marks.walls})))


def trace_fence(board: Board, marks: Marks, rule: str) -> tuple[set[Step], bool, list[Broken]]:
    """The sides that are drawn, whether they close a loop, and why they are not one loop."""
    drawn = {step_between(*wall) for wall in marks.walls}
    stray = drawn.difference(all_sides(board))
    drawn -= stray
    line, faults = trace(corners_of(board), Marks(paths=tuple(map(ends_of, drawn))), rule)
    broken = [Broken(rule, wall, "The line must run along the side of a cell.") for wall in sorted(stray)]
    for fault in faults:
        # A fault is at corners, and is shown in the cells along the lines that meet there.
        beside = {cell for side in drawn if not set(ends_of(side)).isdisjoint(fault.cells) for cell in side}
        broken.append(replace(fault, cells=tuple(sorted(beside & board.cells))))
    return drawn, line.is_finished, broken
