"""Cages, and clues on edges and corners, as they are printed."""

from collections.abc import Iterable, Iterator

import shapely

from solver.puzzle.board import Cell
from solver.puzzle.places import Cage, Edge
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import CIRCLE, GREATER, LESS, SPOT
from vision.draw import fonts
from vision.draw.canvas import DIGIT_HEIGHT
from vision.draw.figures import Area, Box, Figure, Label, Line, Outline, Point, cell_outline, circle
from vision.draw.style import INK, WHITE, Style

CAGE_INSET = 0.09
LABEL_HEIGHT, LABEL_ROOM = 0.17, 0.8
DOT_RADIUS, DISC_RADIUS = 0.11, 0.21
_PRINTED_SIGNS = str.maketrans({"x": "\N{MULTIPLICATION SIGN}", "-": "\N{MINUS SIGN}", "/": "÷"})


def outlines_of(cells: Iterable[Cell], inset: float) -> list[Outline]:
    """Round the cells, and round any hole among them."""
    whole = shapely.union_all([shapely.Polygon(cell_outline(cell)) for cell in cells])
    rings = shapely.get_rings(shapely.get_parts(whole.buffer(-inset, join_style="mitre")))
    return [list(ring.coords)[:-1] for ring in rings]


def dashed_cage(cage: Cage, style: Style) -> Iterator[Figure]:
    for outline in outlines_of(cage.cells, CAGE_INSET):
        yield Line(outline, INK, style.rule_weight, closed=True, dashes=(0.06, 0.08), sharp=True)


def label_figures(cage: Cage, label: str, style: Style) -> list[Figure]:
    """In the top left corner, on a patch of paper that hides a dashed outline."""
    if label == EMPTY:
        return []
    text, (row, column) = label.translate(_PRINTED_SIGNS), cage.cells[0]
    width = min(fonts.text_width(text, style.font) * LABEL_HEIGHT / DIGIT_HEIGHT, LABEL_ROOM)
    patch = Box(row - 0.44, column - 0.44, row - 0.38 + LABEL_HEIGHT, column - 0.38 + width)
    centre = ((patch.top + patch.bottom) / 2, (patch.left + patch.right) / 2)
    return [Area([patch.outline], WHITE), Label(centre, text, INK, LABEL_HEIGHT, LABEL_ROOM, style.font)]


def edge_figures(edge: Edge, token: str, style: Style) -> list[Figure]:
    if token not in (LESS, GREATER):
        return point_figures(edge.point, token, style)
    row, column = edge.point
    smaller = edge.first if token == LESS else edge.second
    down, right = (smaller[0] - row) * 2, (smaller[1] - column) * 2
    sign = [
        (row + ahead * down + aside * right, column + ahead * right + aside * down)
        for ahead, aside in ((-0.08, -0.12), (0.08, 0), (-0.08, 0.12))
    ]
    return [Area([circle(edge.point, DISC_RADIUS)], WHITE), Line(sign, INK, style.shape_weight)]


def point_figures(point: Point, token: str, style: Style) -> list[Figure]:
    """A dot, or a text in a ring, over the grid lines."""
    ring = circle(point, DOT_RADIUS if token in (CIRCLE, SPOT) else DISC_RADIUS)
    figures: list[Figure] = [
        Area([ring], INK if token == SPOT else WHITE),
        Line(ring, INK, style.rule_weight, closed=True),
    ]
    return (
        figures if token in (CIRCLE, SPOT) else [*figures, Label(point, token, INK, 0.21, 0.32, style.font)]
    )
