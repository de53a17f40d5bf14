"""Reads a person's work on a board, with one reader for each kind of mark."""

from collections.abc import Callable
from functools import reduce
from operator import or_

from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.marks import MarkKind
from solver.puzzle.puzzle import Puzzle
from vision.answers.bridges import read_bridges
from vision.answers.digits import read_digits, read_hex_digits
from vision.answers.lines import read_lines
from vision.answers.shading import read_shading
from vision.answers.walls import read_walls
from vision.answers.work import Work
from vision.find.hexagons.board import HexBoard
from vision.read.candidate import Candidate
from vision.read.seen import SeenGrid

WORK_READERS: dict[MarkKind, Callable[[Puzzle, Candidate, SeenGrid], Work]] = {
    "written": read_digits,
    "shaded": read_shading,
    "walls": read_walls,
    "bridges": read_bridges,
    "polygons": read_lines,
    "paths": read_lines,
}


def read_work(puzzle: Puzzle, read: Candidate, seen: SeenGrid | HexBoard) -> Work:
    """The ink alone decides. No solution is consulted, for that would hide a real mistake."""
    if isinstance(seen, HexBoard):
        return read_hex_digits(puzzle, read, seen)
    if read.layout.has(StrokeShapes):
        # Strokes on the outline and across cells would be missed, and right work called unfinished.
        return Work(is_read=False)
    readers = dict.fromkeys(WORK_READERS[kind] for kind in read.layout.marks if kind in WORK_READERS)
    return reduce(or_, (reader(puzzle, read, seen) for reader in readers), Work(is_read=bool(readers)))
