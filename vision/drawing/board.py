"""A puzzle as it is printed: rules, voids, regions and clues."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

from solver.board import SIDE_STEPS, Cell
from solver.catalogue import genres_named
from solver.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from solver.symbols import SHAPES
from vision.drawing import fonts
from vision.drawing.figures import Area, Figure, Label, Line, cell_outline, circle, side_between

INK = "#000000"


@dataclass(frozen=True)
class Style:
    """Lengths are in cell widths."""

    font: str = fonts.REGULAR
    """The path of a TrueType file, or the name of a standard PDF font."""
    rule_weight: float = 0.022
    rule_grey: float = 0.5
    """From 0 for black to 1 for white."""
    border_weight: float = 0.06
    """Of the outline and of the walls between regions."""
    shape_weight: float = 0.045
    digit_height: float = 0.46
    dots: bool | None = None
    """Whether empty cells have a centre dot. None leaves it to the genre."""


HOUSE_STYLE = Style()


def board_figures(puzzle: Puzzle, style: Style = HOUSE_STYLE) -> list[Figure]:
    dots = genres_named(puzzle.genre)[0].layout.dots if style.dots is None else style.dots
    figures = list(_rules(puzzle, style))
    for cell, token in puzzle.tokens.items():
        if token != EMPTY or dots:
            figures.extend(token_figures(cell, token, style))
    return figures


def printed_regions(puzzle: Puzzle) -> Grid | None:
    """Regions that a puzzle leaves unsaid are boxes: nearly square, and no taller than wide."""
    if puzzle.regions or not genres_named(puzzle.genre)[0].layout.regions:
        return puzzle.regions
    side = puzzle.board.height
    tall = max(factor for factor in range(1, isqrt(side) + 1) if side % factor == 0)
    columns = range(puzzle.board.width)
    return tuple(tuple(str(r // tall * tall + c // (side // tall) + 1) for c in columns) for r in range(side))


def token_figures(cell: Cell, token: str, style: Style = HOUSE_STYLE) -> list[Figure]:
    if token == OUTSIDE:
        return []
    if token == EMPTY:
        return [Area([circle(cell, 0.035)], INK)]
    if token == VOID:
        return [Area([cell_outline(cell)], INK)]
    if token in SHAPES:
        corners = [(cell[0] + down, cell[1] + right) for down, right in SHAPES[token]]
        return [Line(corners, INK, style.shape_weight, closed=True)]
    if token.startswith("("):
        return [
            Line(circle(cell, 0.4), INK, style.shape_weight * 0.65, closed=True),
            Label(cell, token.strip("()"), INK, style.digit_height * 0.87, room=0.58, font=style.font),
        ]
    return [Label(cell, token, INK, style.digit_height, font=style.font)]


def _rules(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    regions = printed_regions(puzzle)
    region = {
        (r, c): regions[r][c] if regions else ""
        for (r, c), token in puzzle.tokens.items()
        if token != OUTSIDE
    }
    sides = {
        (min(cell, near), max(cell, near))
        for cell in region
        for near in ((cell[0] + down, cell[1] + right) for down, right in SIDE_STEPS)
    }
    thick = {(first, second) for first, second in sides if region.get(first) != region.get(second)}
    grey = "#" + f"{round(style.rule_grey * 255):02x}" * 3
    for chosen, colour, weight in (
        (sides - thick, grey, style.rule_weight),
        (thick, INK, style.border_weight),
    ):
        for first, last in _runs(chosen):
            yield Line([side_between(*first)[0], side_between(*last)[1]], colour, weight, sharp=True)


def _runs(sides: set[tuple[Cell, Cell]]) -> Iterator[tuple[tuple[Cell, Cell], tuple[Cell, Cell]]]:
    """The first and last side of each straight run. Drawn side by side, the joints would show."""

    def along(side: tuple[Cell, Cell], steps: int) -> tuple[Cell, Cell]:
        (r1, c1), (r2, c2) = side
        down, right = (c2 - c1) * steps, (r2 - r1) * steps
        return (r1 + down, c1 + right), (r2 + down, c2 + right)

    for first in sorted(sides):
        if along(first, -1) not in sides:
            last = first
            while along(last, 1) in sides:
                last = along(last, 1)
            yield first, last
