"""How each token is printed in its cell."""

import math
from collections.abc import Collection

from solver.clues.appearance import PAINTS
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID
from solver.puzzle.stroke_shapes import SLANTS
from solver.puzzle.symbols import SHAPES, SHIP_PARTS, WATER
from solver.puzzle.tiling import SQUARES, Tiling
from solver.puzzle.tokens import ARROWS, CIRCLE, GREY, SIGNS, SPOT, TREE, coloured, pointer
from vision.draw.emblems import tree_figures
from vision.draw.figures import Area, Box, Figure, Label, Line, Outline, Point, cell_outline, circle, rounded
from vision.draw.style import HOUSE_STYLE, INK, PALE_PAINTS, WHITE, Style

SHIP_RADIUS = 0.38
SPLIT_COLOURS = {"black": (INK, WHITE), "grey": ("#c4c4c4", INK), "white": (WHITE, INK)}
"""Of the cell, and of what is printed on it."""


def token_figures(
    cell: Cell, token: str, style: Style = HOUSE_STYLE, tiling: Tiling = SQUARES
) -> list[Figure]:
    """The grey of a cell lies under its rules, so the board draws that."""
    centre = tiling.centre(cell)
    if token in (OUTSIDE, GREY):
        return []
    if token == EMPTY:
        return [Area([circle(centre, 0.035)], INK)]
    if token == VOID:
        return [Area([cell_outline(cell, 0, tiling)], INK)]
    if token in (CIRCLE, SPOT):
        ring = circle(centre, style.circle_radius)
        return [
            Area([ring], INK if token == SPOT else WHITE),
            Line(ring, INK, style.shape_weight, closed=True),
        ]
    if aimed := pointer(token):
        return _pointer(centre, aimed[0], tiling.centre(aimed[1]), style)
    if not token.isdecimal() and (run := coloured(token)):
        ink = INK if run[1] in PALE_PAINTS else WHITE
        number = Label(centre, str(run[0]), ink, style.digit_height, font=style.bold_font)
        return [Area([cell_outline(cell, 0.05)], PAINTS[run[1]]), number]
    if token in SLANTS:
        ends = [(cell[0] + down - 0.5, cell[1] + right - 0.5) for down, right in SLANTS[token]]
        return [Line(ends, INK, style.border_weight)]
    if token in ARROWS:
        return arrow_figures(centre, ARROWS[token], style)
    if token[0] == "-":
        return [Label(centre, SIGNS["minus"] + token[1:], INK, style.digit_height, 0.8, style.font)]
    if token == TREE:
        return tree_figures(centre)
    if token == WATER:
        return [Line(_wave(cell, down), INK, style.shape_weight * 0.75) for down in (-0.17, 0, 0.17)]
    if token in SHIP_PARTS:
        return [Area([ship_part(cell, SHIP_PARTS[token])], INK)]
    if SPLIT in token:
        return _split_cell(cell, token, style)
    if token in SHAPES:
        corners = [(cell[0] + down, cell[1] + right) for down, right in SHAPES[token]]
        return [Line(corners, INK, style.shape_weight, closed=True)]
    if token.startswith("("):
        return [
            Line(circle(cell, 0.4), INK, style.shape_weight * 0.65, closed=True),
            Label(cell, token.strip("()"), INK, style.digit_height * 0.87, room=0.58, font=style.font),
        ]
    return [Label(centre, SIGNS.get(token, token.strip("[]")), INK, style.digit_height, font=style.font)]


def black_number_figures(cell: Cell, token: str, style: Style) -> list[Figure]:
    return [Area([cell_outline(cell)], INK), Label(cell, token, WHITE, style.digit_height, font=style.font)]


def arrow_figures(centre: Point, way: Point, style: Style) -> list[Figure]:
    shaft = [_along(centre, way, -0.3), _along(centre, way, 0.05)]
    return [
        Line(shaft, INK, 1.6 * style.shape_weight, sharp=True),
        _arrowhead(_along(centre, way, 0.36), way, 0.34),
    ]


def _along(start: Point, way: Point, ahead: float, aside: float = 0.0) -> Point:
    return start[0] + way[0] * ahead + way[1] * aside, start[1] + way[1] * ahead - way[0] * aside


def _arrowhead(tip: Point, way: Point, length: float) -> Figure:
    return Area([[tip, *(_along(tip, way, -length, side * 0.55 * length) for side in (-1, 1))]], INK)


def _pointer(centre: Point, number: int, way: Point, style: Style) -> list[Figure]:
    text = Label(_along(centre, way, -0.1), str(number), INK, 0.85 * style.digit_height, 0.5, style.font)
    return [text, _arrowhead(_along(centre, way, 0.44), way, 0.19)]


def ship_part(cell: Cell, round_corners: Collection[Cell]) -> Outline:
    return rounded(Box.round_points([cell], SHIP_RADIUS), SHIP_RADIUS, round_corners)


def _wave(cell: Cell, down: float) -> Outline:
    steps = (step / 24 for step in range(-12, 13))
    return [(cell[0] + down + 0.045 * math.sin(2 * math.tau * x), cell[1] + 0.62 * x) for x in steps]


def _split_cell(cell: Cell, token: str, style: Style) -> list[Figure]:
    row, column = cell
    ground, ink = SPLIT_COLOURS[style.split_cells]
    down, _, across = token.partition(SPLIT)
    diagonal = [(row - 0.48, column - 0.48), (row + 0.48, column + 0.48)]
    figures: list[Figure] = [Area([cell_outline(cell)], ground), Line(diagonal, ink, 0.028)]
    for text, centre in ((down, (row + 0.25, column - 0.19)), (across, (row - 0.23, column + 0.2))):
        if text:
            figures.append(Label(centre, text, ink, style.digit_height * 0.58, room=0.46, font=style.font))
    return figures
