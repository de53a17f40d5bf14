"""A Sudoku's extra rules as they are printed."""

from collections.abc import Iterator
from string import ascii_lowercase

from solver.clues import extras
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from vision.draw.figures import Area, Figure, Label, Line, cell_outline, circle
from vision.draw.style import INK, Style

SHAPE_RADIUS, TUBE_WIDTH = 0.38, 0.26
REGION_GREY, DIAGONAL_GREY = "#d2d2d2", "#737373"


def ground_figures(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    """What lies under the grid lines and the numbers."""
    regions = [region.cells for region in extras.markings_of(puzzle, "extra region")]
    if shaded := [cell for cells in regions for cell in cells]:
        yield Area([cell_outline(cell) for cell in shaded], REGION_GREY)
    # Shading alone does not tell regions apart that touch or are scattered.
    if len(regions) > 1 and set(puzzle.board.groups(shaded)) != set(map(frozenset, regions)):
        for letter, cells in zip(ascii_lowercase, regions, strict=False):
            yield from (Label((r + 0.33, c + 0.35), letter, INK, 0.15, 0.2, style.font) for r, c in cells)
    for thermometer in extras.markings_of(puzzle, "thermometer"):
        yield Area([circle(thermometer.cells[0], SHAPE_RADIUS)], style.cell_colour)
        yield Line(thermometer.cells, style.cell_colour, TUBE_WIDTH)
    on_tubes = {cell for each in extras.markings_of(puzzle, "thermometer") for cell in each.cells}
    for shape in extras.markings_of(puzzle, *extras.PARITIES):
        yield from parity_figures(shape.cells[0], shape.name, style, outlined=shape.cells[0] in on_tubes)
    if extras.is_on(puzzle, extras.DIAGONALS):
        near, far = -0.5, puzzle.board.height - 0.5
        for left, right in ((near, far), (far, near)):
            yield Line([(near, left), (far, right)], DIAGONAL_GREY, style.rule_weight)


def parity_figures(cell: Cell, name: str, style: Style, *, outlined: bool = False) -> list[Figure]:
    """On a thermometer it needs an outline, or it would pass for a bulb."""
    shape = circle(cell, SHAPE_RADIUS) if name == "odd" else cell_outline(cell, 0.5 - SHAPE_RADIUS)
    return [Area([shape], style.cell_colour), *[Line(shape, INK, style.rule_weight, closed=True)] * outlined]
