"""Shapes that are drawn with strokes, as the answer on a board."""

from collections.abc import Iterable

from solver.checks.stroke_shapes import strokes_in, ways_to_read
from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import Shape, holes_of, lines_of, parts_of
from solver.puzzle.strokes import Step
from vision.draw.figures import Figure, Line


def stroke_figures(strokes: Iterable[Step], colour: str, width: float) -> list[Figure]:
    return [Line([(r - 0.5, c - 0.5) for r, c in line], colour, width) for line in lines_of(strokes)]


def shapes_drawn(bank: StrokeShapes, puzzle: Puzzle, marks: Marks) -> list[Shape]:
    """Told apart even where they touch, if the answer is whole."""
    strokes, forms = strokes_in(puzzle.board, marks)[0], bank.forms(puzzle)
    ways = (way for way in ways_to_read(strokes, forms) if len(way) == len(forms))
    fitting = (way for way in ways if set(marks.shaded) == {at for shape in way for at in holes_of(shape)})
    parts = parts_of(strokes)
    return parts if len(parts) == len(forms) else next(fitting, parts)
