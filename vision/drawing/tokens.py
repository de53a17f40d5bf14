"""How each token is printed in its cell."""

import math
from collections.abc import Collection

from solver.board import Cell
from solver.puzzle import EMPTY, OUTSIDE, SPLIT, VOID
from solver.symbols import SHAPES, SHIP_PARTS, WATER
from vision.drawing.figures import Area, Box, Figure, Label, Line, Outline, cell_outline, circle, rounded
from vision.drawing.style import HOUSE_STYLE, INK, WHITE, Style

SHIP_RADIUS = 0.38
SPLIT_COLOURS = {"black": (INK, WHITE), "grey": ("#c4c4c4", INK), "white": (WHITE, INK)}
"""Of the cell, and of what is printed on it."""


def token_figures(cell: Cell, token: str, style: Style = HOUSE_STYLE) -> list[Figure]:
    if token == OUTSIDE:
        return []
    if token == EMPTY:
        return [Area([circle(cell, 0.035)], INK)]
    if token == VOID:
        return [Area([cell_outline(cell)], INK)]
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
    return [Label(cell, token, INK, style.digit_height, font=style.font)]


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
