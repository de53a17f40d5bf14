"""Polygons and paths as unit steps between neighbouring cell centres, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks

Step = tuple[Cell, Cell]
"""Two neighbouring cells, the earlier in reading order first."""

Stroke = tuple[Cell, ...]
_Drawing = dict[Cell, set[Cell]]

_MOST_CORNERS = 4
# A legal polygon meets one other line at most. Following every loop through a scribble would never end.
_MOST_JUNCTIONS = 4


def step_between(first: Cell, second: Cell) -> Step:
    return (first, second) if first < second else (second, first)


def is_straight(start: Cell, end: Cell) -> bool:
    """Whether the line runs in one of the eight compass directions."""
    down, right = abs(end[0] - start[0]), abs(end[1] - start[1])
    return not down or not right or down == right


def heading(start: Cell, end: Cell) -> Cell:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def cells_along(points: Sequence[Cell]) -> list[Cell]:
    """Every cell that a stroke visits, in order. A crooked line adds only its end."""
    cells = list(points[:1])
    for start, end in pairwise(points):
        if not is_straight(start, end):
            cells.append(end)
            continue
        down, right = heading(start, end)
        while cells[-1] != end:
            cells.append((cells[-1][0] + down, cells[-1][1] + right))
    return cells


def closed(corners: Sequence[Cell]) -> Stroke:
    return (*corners, *corners[:1])


def corners_of(loop: Sequence[Cell]) -> Stroke:
    """The points at which a closed stroke turns, in an order that does not depend on how it was drawn."""
    points = [point for point, following in pairwise(closed(loop)) if point != following]
    corners = [
        point
        for index, point in enumerate(points)
        if heading(points[index - 1], point) != heading(point, points[(index + 1) % len(points)])
    ]
    first = corners.index(min(corners)) if corners else 0
    rest = [*corners[first + 1 :], *corners[:first]]
    return (*corners[first : first + 1], *min(rest, rest[::-1]))


def steps_of(marks: Marks) -> tuple[Step, ...]:
    """The steps that the polygons and paths are made of. A crooked line stays one long step."""
    strokes = (*map(closed, marks.polygons), *marks.paths)
    return tuple(
        sorted({step_between(*pair) for points in strokes for pair in pairwise(cells_along(points))})
    )


def marks_from_steps(steps: Iterable[tuple[Cell, Cell]]) -> Marks:
    """Assemble steps: loops become polygons, the rest paths. No step is lost, however illegal the drawing."""
    drawing: _Drawing = defaultdict(set)
    for first, second in steps:
        if first != second:
            drawing[first].add(second)
            drawing[second].add(first)
    loops = _take_polygons(drawing)
    on_polygon = {cell for loop in loops for cell in loop}
    ends = {cell for cell, joined in drawing.items() if len(joined) != 2} | on_polygon
    paths = []
    # Starting from the ends first leaves only closed loops for the other cells.
    for start in sorted(drawing, key=lambda cell: (cell not in ends, cell)):
        while drawing[start]:
            trail = _take_trail(drawing, start, ends)
            if trail[-1] == start:
                loops.append(trail[:-1])
            else:
                paths.append(_ends_and_bends(trail))
    return Marks(polygons=tuple(sorted(map(corners_of, loops))), paths=tuple(sorted(paths)))


def _take_polygons(drawing: _Drawing) -> list[Stroke]:
    """Remove the loops of three or four corners, so that lines which touch them do not break them up."""
    found = [loop for start in drawing for loop in _loops(drawing, (start,), None, _MOST_CORNERS)]
    found.sort(key=lambda loop: (len(loop), loop))
    taken: list[Stroke] = []
    used: set[Cell] = set()
    for may_touch in (False, True):
        for loop in found:
            sides = list(pairwise(closed(loop)))
            if (may_touch or used.isdisjoint(loop)) and all(end in drawing[start] for start, end in sides):
                for start, end in sides:
                    drawing[start].remove(end)
                    drawing[end].remove(start)
                taken.append(loop)
                used.update(loop)
    return taken


def _loops(drawing: _Drawing, trail: Stroke, last: Cell | None, sides_left: int) -> Iterator[Stroke]:
    """The loops that go on from `trail` and whose first cell in reading order is its first."""
    if sum(len(drawing[cell]) > 2 for cell in trail) > _MOST_JUNCTIONS:
        return
    for near in drawing[trail[-1]]:
        direction = heading(trail[-1], near)
        left = sides_left - (direction != last)
        if left < 0:
            continue
        if near == trail[0] and len(trail) > 2 and trail[1] < trail[-1]:
            yield trail
        elif near > trail[0] and near not in trail:
            yield from _loops(drawing, (*trail, near), direction, left)


def _take_trail(drawing: _Drawing, start: Cell, ends: set[Cell]) -> Stroke:
    trail = [start]
    while len(trail) == 1 or (trail[-1] != start and trail[-1] not in ends):
        near = min(drawing[trail[-1]])
        drawing[trail[-1]].remove(near)
        drawing[near].remove(trail[-1])
        trail.append(near)
    return tuple(trail)


def _ends_and_bends(trail: Stroke) -> Stroke:
    triples = zip(trail, trail[1:], trail[2:], strict=False)
    bends = [cell for before, cell, after in triples if heading(before, cell) != heading(cell, after)]
    return (trail[0], *bends, trail[-1])
