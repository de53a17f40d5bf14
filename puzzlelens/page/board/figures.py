"""Figures as JSON, for `browser/paint.js`."""

from collections.abc import Iterable
from math import dist
from typing import Any

from vision.draw import fonts
from vision.draw.canvas import DIGIT_HEIGHT
from vision.draw.figures import CIRCLE_POINTS, Area, Figure, Label, Line, Outline

Json = dict[str, Any]


def figures_json(figures: Iterable[Figure]) -> list[Json]:
    return list(map(_figure, figures))


def _figure(figure: Figure) -> Json:
    match figure:
        case Line():
            extras = {"dashes": figure.dashes, "avoid": list(map(_outline, figure.avoid))}
            parts = {**vars(figure), "points": _outline(figure.points), **extras}
            return {name: value for name, value in parts.items() if value}
        case Area():
            return {**vars(figure), "outlines": list(map(_outline, figure.outlines))}
        case Label():
            width = fonts.text_width(figure.text, figure.font or fonts.REGULAR)
            return {
                "centre": _outline([figure.centre]),
                "text": figure.text,
                "colour": figure.colour,
                "em": round(min(figure.height / DIGIT_HEIGHT, figure.room / max(width, 0.1)), 3),
                "bold": figure.font == fonts.BOLD,
                "halo": figure.halo,
            }


def _outline(points: Outline) -> list[float]:
    """Down and across for each point in turn. A circle is three numbers: its centre and radius."""
    numbers = [number for point in points for number in point]
    if len(points) == CIRCLE_POINTS:
        centre = sum(numbers[::2]) / len(points), sum(numbers[1::2]) / len(points)
        radii = [dist(centre, point) for point in points]
        numbers = [*centre, radii[0]] if max(radii) - min(radii) < 1e-6 else numbers
    return [round(float(number), 3) for number in numbers]
