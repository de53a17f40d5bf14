"""The three things that can be drawn. Points are (row, column) and lengths are cell widths."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from solver.board import Cell

Point = tuple[float, float]
Outline = Sequence[Point]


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


def cell_outline(cell: Cell, inset: float = 0.0) -> Outline:
    row, column = cell
    half = 0.5 - inset
    return [
        (row + down * half, column + right * half) for down, right in ((-1, -1), (-1, 1), (1, 1), (1, -1))
    ]


def side_between(first: Cell, second: Cell) -> Outline:
    row, column = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
    down, right = (second[1] - first[1]) / 2, (second[0] - first[0]) / 2
    return [(row - down, column - right), (row + down, column + right)]


def circle(centre: Point, radius: float) -> Outline:
    angles = (math.tau * step / 48 for step in range(48))
    return [(centre[0] + radius * math.sin(angle), centre[1] + radius * math.cos(angle)) for angle in angles]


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
