"""An answer as it is drawn over a board."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from solver.marks import Marks
from solver.puzzle import Puzzle
from vision.arrays import Floats
from vision.drawing import fonts
from vision.drawing.figures import Area, Figure, Label, Line, Outline, cell_outline, circle, side_between

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
"""From Okabe and Ito's palette, which holds up under the common kinds of colour blindness."""
PEN, HINTED = COLOURS[:2]
PATH = "#3d2b7d"
SHADE = "#44619a"
WHITE = "#ffffff"
PEN_WIDTH = 0.09
CLUE_RADIUS = 0.3


def mark_figures(puzzle: Puzzle, marks: Marks, colour: str | None = None) -> list[Figure]:
    """With `colour`, the marks are work in one pen, where an open line may be a polygon not yet closed."""
    figures: list[Figure] = []
    if marks.shaded:
        # Beside lines, shading is only what they leave over. Alone, it is the answer.
        opacity = 0.2 if marks.polygons or marks.paths else 0.5
        figures.append(Area([cell_outline(cell) for cell in marks.shaded], colour or SHADE, opacity))
    for polygon, own_colour in zip(marks.polygons, _colours_apart(marks.polygons), strict=True):
        clues = _clues_under(puzzle, [*polygon, polygon[0]])
        figures.append(Line(polygon, colour or own_colour, PEN_WIDTH, closed=True, avoid=clues))
    for path in marks.paths:
        if colour:
            figures.append(Line(path, colour, PEN_WIDTH, avoid=_clues_under(puzzle, path)))
            continue
        # The pale casing keeps the dashes visible on a dark page.
        figures.append(Line(path, WHITE, PEN_WIDTH * 1.3, opacity=0.6, avoid=_clues_under(puzzle, path)))
        figures.append(Line(path, PATH, PEN_WIDTH * 0.75, dashes=(0.1, 0.15)))
        figures.append(Area([circle(path[0], 0.1), circle(path[-1], 0.1)], PATH))
    figures.extend(Line(side_between(*wall), colour or PEN, PEN_WIDTH) for wall in marks.walls)
    figures.extend(
        Label((row, column), text, colour or PEN, 0.48, font=fonts.BOLD, halo=WHITE)
        for row, column, text in marks.written
        if puzzle.clues.get((row, column)) != text
    )
    return figures


def _points_along(corners: Outline) -> Floats:
    ends = np.array(corners, float)
    sides = [np.linspace(a, b, int(np.abs(b - a).max()) + 1) for a, b in pairwise(ends)]
    return np.concatenate([ends, *sides])


def _clues_under(puzzle: Puzzle, corners: Outline) -> list[Outline]:
    passed = {(round(row), round(column)) for row, column in _points_along(corners).tolist()}
    return [circle(cell, CLUE_RADIUS) for cell in sorted(passed & puzzle.clues.keys())]


def _colours_apart(polygons: Sequence[Outline]) -> list[str]:
    """Each polygon takes the colour whose nearest earlier use is farthest away."""
    used: dict[str, list[Floats]] = {colour: [] for colour in COLOURS}
    chosen = []
    for polygon in polygons:
        points = _points_along([*polygon, polygon[0]])
        gaps = [
            min((np.linalg.norm(points[:, None] - other, axis=-1).min() for other in others), default=np.inf)
            for others in used.values()
        ]
        chosen.append(COLOURS[int(np.argmax(gaps))])
        used[chosen[-1]].append(points)
    return chosen
