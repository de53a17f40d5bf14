"""The three things that can be drawn. Lengths are cell widths, and points are (down, across) on the paper.

For square cells a point is a row and a column. `Tiling.centre` says where a hexagon lies.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.puzzle.board import Cell
from solver.puzzle.tiling import SQUARES, Tiling

Point = tuple[float, float]
Outline = Sequence[Point]
CIRCLE_POINTS = 48
CORNERS = ((-1, -1), (-1, 1), (1, 1), (1, -1))
"""(down, right), clockwise from the top left."""


class Box(NamedTuple):
    top: float
    left: float
    bottom: float
    right: float

    @classmethod
    def round_points(cls, points: Iterable[Point], margin: float = 0.0) -> "Box":
        rows, columns = zip(*points, strict=True)
        return cls(min(rows) - margin, min(columns) - margin, max(rows) + margin, max(columns) + margin)

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def outline(self) -> Outline:
        top, left, bottom, right = self
        return [(top, left), (top, right), (bottom, right), (bottom, left)]

    def moved(self, by: Point) -> "Box":
        return Box(self.top + by[0], self.left + by[1], self.bottom + by[0], self.right + by[1])


@dataclass(frozen=True)
class Line:
    points: Outline
    colour: str
    width: float
    closed: bool = False
    dashes: tuple[float, ...] = ()
    opacity: float = 1.0
    sharp: bool = False
    """Square ends and mitred corners, as in print. Otherwise round, as from a pen."""
    avoid: Sequence[Outline] = ()
    """Places, apart from each other, where the line fades so that what lies beneath stays legible."""


@dataclass(frozen=True)
class Area:
    outlines: Sequence[Outline]
    """Filled as one, so that no seam shows between them."""
    colour: str
    opacity: float = 1.0


@dataclass(frozen=True)
class Label:
    centre: Point
    text: str
    colour: str
    height: float
    """Of a digit. The text shrinks if it would be wider than `room`."""
    room: float = 0.74
    font: str | None = None
    halo: str | None = None


Figure = Line | Area | Label


def cell_outline(cell: Cell, inset: float = 0.0, tiling: Tiling = SQUARES) -> Outline:
    """Clockwise. A corner is the middle of the cells that meet there."""
    steps = tiling.steps
    share = (1 - 2 * inset) / (2 if tiling == SQUARES else 3)
    return [
        tiling.centre((cell[0] + (a[0] + b[0]) * share, cell[1] + (a[1] + b[1]) * share))
        for a, b in zip((steps[-1], *steps), steps, strict=False)
    ]


def side_between(first: Cell, second: Cell, tiling: Tiling = SQUARES) -> Outline:
    (y1, x1), (y2, x2) = tiling.centre(first), tiling.centre(second)
    half = math.tan(math.pi / len(tiling.steps)) / 2
    y, x, down, right = (y1 + y2) / 2, (x1 + x2) / 2, (x2 - x1) * half, (y1 - y2) * half
    return sorted([(y - down, x - right), (y + down, x + right)])


def circle(centre: Point, radius: float) -> Outline:
    angles = (math.tau * step / CIRCLE_POINTS for step in range(CIRCLE_POINTS))
    return [(centre[0] + radius * math.sin(angle), centre[1] + radius * math.cos(angle)) for angle in angles]


def rounded(box: Box, radius: float, corners: Collection[Cell] = CORNERS) -> Outline:
    points: list[Point] = []
    for quarter, ((down, right), (row, column)) in enumerate(zip(CORNERS, box.outline, strict=True)):
        if (down, right) in corners:
            arc = circle((row - down * radius, column - right * radius), radius)
            points += [arc[(12 * (quarter + 2) + step) % len(arc)] for step in range(13)]
        else:
            points.append((row, column))
    return points


def points_of(figures: Iterable[Figure]) -> list[Point]:
    """Enough to tell how far the figures reach, but for the thickness of lines."""
    points: list[Point] = []
    for figure in figures:
        match figure:
            case Line():
                points += figure.points
            case Area():
                points += [point for outline in figure.outlines for point in outline]
            case Label():
                row, column = figure.centre
                down, right = figure.height / 2, figure.room / 2
                points += [(row - down, column - right), (row + down, column + right)]
    return points


def shrunk(figure: Figure, factor: float, centre: Point) -> Figure:
    """A figure drawn about (0, 0), scaled and moved to `centre`."""

    def moved(outline: Outline) -> Outline:
        return [(centre[0] + row * factor, centre[1] + column * factor) for row, column in outline]

    match figure:
        case Line():
            return replace(figure, points=moved(figure.points), width=figure.width * factor)
        case Area():
            return replace(figure, outlines=[moved(outline) for outline in figure.outlines])
        case Label():
            height, room = figure.height * factor, figure.room * factor
            return replace(figure, centre=moved([figure.centre])[0], height=height, room=room)
