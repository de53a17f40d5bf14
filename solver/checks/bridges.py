"""Follows the bridges that a person drew between islands."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, closed, step_between


def bridges_in(marks: Marks) -> Counter[Step]:
    """How many join each pair of cells. Each straight part of a line is one too."""
    strokes = (*marks.paths, *map(closed, marks.polygons))
    counts = Counter(step_between(*pair) for stroke in strokes for pair in pairwise(stroke))
    for first, second, count in marks.bridges:
        counts[step_between(first, second)] += count
    return +counts


def bridges_only(_: Puzzle, marks: Marks) -> Marks:
    return Marks(bridges=tuple((*pair, count) for pair, count in sorted(bridges_in(marks).items())))


def do_cross(one: Step, other: Step) -> bool:
    return any(
        top < row < bottom and left < column < right
        for ((row, left), (_, right)), ((top, column), (bottom, _)) in ((one, other), (other, one))
    )


def joined_islands(islands: Collection[Cell], pairs: Collection[Step]) -> Iterator[list[Cell]]:
    left = set(islands)
    while left:
        group = [min(left)]
        left.remove(group[0])
        for island in group:
            reached = {end for pair in pairs if island in pair for end in pair} & left
            left -= reached
            group += reached
        yield sorted(group)
