"""The shapes that pieces come in, and how a person names or types one."""

import math
import re
from dataclasses import dataclass

from solver.errors import InputError
from solver.silhouettes.arcs import ring_round
from solver.silhouettes.figure import Ring

MOST_CORNERS = 24
_LONGEST_TEXT = 1000
_LARGEST_COORDINATE = 1e6
_ROOT_2 = math.sqrt(2)
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


@dataclass(frozen=True)
class Piece:
    name: str
    corners: Ring
    """In piece units."""
    radius: float = 0.0
    """Of a circle, whose corners only follow its edge."""


def circle(diameter: float, name: str = "") -> Piece:
    return Piece(name or f"circle-{diameter:g}", ring_round((diameter / 2,) * 3), diameter / 2)


def rhombus(degrees: float) -> Piece:
    """With sides of 1 and this angle between two of them."""
    y, x = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return Piece(f"rhombus-{degrees:g}", ((0.0, 0.0), (0.0, 1.0), (y, 1 + x), (y, x)))


def regular(sides: int, name: str = "") -> Piece:
    """With sides of 1, the first of them level."""
    corners = [(0.0, 0.0)]
    for side in range(sides - 1):
        (y, x), angle = corners[-1], 2 * math.pi * side / sides
        corners.append((y + math.sin(angle), x + math.cos(angle)))
    return Piece(name or f"regular-{sides}", tuple(corners))


def _right_triangle(name: str, leg: float) -> Piece:
    return Piece(name, ((0.0, 0.0), (0.0, leg), (leg, 0.0)))


LARGE_TRIANGLE = _right_triangle("large-triangle", 2.0)
MEDIUM_TRIANGLE = _right_triangle("medium-triangle", _ROOT_2)
SMALL_TRIANGLE = _right_triangle("small-triangle", 1.0)
SQUARE = Piece("square", ((0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)))
PARALLELOGRAM = Piece("parallelogram", ((0.0, 0.0), (0.0, 1.0), (1.0, 2.0), (1.0, 1.0)))
TRAPEZOID = Piece("trapezoid", ((0.0, 0.0), (0.0, 2.0), (0.5, 1.5), (0.5, 0.5)))
"""Parallel sides of 2 and 1, and angles of 45 and 135 degrees."""
TRIANGLE = regular(3, "triangle")

TANGRAM = (*[LARGE_TRIANGLE] * 2, MEDIUM_TRIANGLE, *[SMALL_TRIANGLE] * 2, SQUARE, PARALLELOGRAM)

SHAPES = {
    piece.name: piece
    for piece in (
        *TANGRAM,
        TRAPEZOID,
        TRIANGLE,
        Piece("rhombus", rhombus(60).corners),
        regular(5, "pentagon"),
        regular(6, "hexagon"),
        regular(8, "octagon"),
        circle(1, "circle"),
    )
}
_OTHER_NAMES = {
    "big-triangle": "large-triangle",
    "disc": "circle",
    "equilateral-triangle": "triangle",
    "trapezium": "trapezoid",
    "unit-square": "square",
}


def piece_named(text: str) -> Piece:
    """A name such as "small triangle", "rhombus-45" or "regular-7", or y,x corners: "0,0 0,2 1,0"."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"A piece is described in {len(text)} characters; the limit is {_LONGEST_TEXT}.")
    typed = text.strip().lower()
    if re.search(r"\d", typed) and not re.sub(rf"{_NUMBER}|[\s,;()\[\]]", "", typed):
        return _from_corners([float(number) for number in re.findall(_NUMBER, typed)], text.strip())
    name = re.sub(r"[\s_-]+", "-", typed)
    if piece := SHAPES.get(_OTHER_NAMES.get(name, name)):
        return piece
    if match := re.fullmatch(r"rhombus-?(\d+\.?\d*)", name):
        if not 5 <= float(match[1]) <= 175:
            raise InputError(f"A rhombus needs an angle of 5 to 175 degrees, not {match[1]}.")
        return rhombus(float(match[1]))
    if match := re.fullmatch(r"circle-?(\d+\.?\d*)", name):
        if not 0.1 <= float(match[1]) <= 100:
            raise InputError(f"A circle needs a diameter of 0.1 to 100, not {match[1]}.")
        return circle(float(match[1]))
    if match := re.fullmatch(r"regular-?(\d+)", name):
        if not 3 <= int(match[1]) <= MOST_CORNERS:
            raise InputError(f"A regular polygon needs 3 to {MOST_CORNERS} sides, not {match[1]}.")
        return regular(int(match[1]))
    raise InputError(
        f"There is no piece called {text.strip()!r}. Use {', '.join(SHAPES)}, rhombus-DEGREES, "
        'regular-SIDES, circle-DIAMETER, or y,x corners such as "0,0 0,2 1,0".'
    )


def _from_corners(numbers: list[float], text: str) -> Piece:
    from shapely import Polygon  # Only typed corners need it, and it is slow to import.

    if len(numbers) % 2:
        raise InputError(f"The piece {text!r} has an odd count of numbers; each corner needs a y and an x.")
    if max(map(abs, numbers)) > _LARGEST_COORDINATE:
        raise InputError(f"The piece {text!r} has a coordinate beyond {_LARGEST_COORDINATE:,.0f}.")
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    corners = [point for point, after in zip(points, points[1:] + points[:1], strict=True) if point != after]
    if not 3 <= len(corners) <= MOST_CORNERS:
        raise InputError(f"A piece needs 3 to {MOST_CORNERS} corners, and {text!r} has {len(corners)}.")
    shape = Polygon(corners)
    if not shape.is_valid or shape.area < 1e-6 * shape.length**2:
        raise InputError(f"The edges of the piece {text!r} cross or enclose nothing.")
    # A point in the middle of an edge is no corner.
    kept = tuple(
        (y, x)
        for (y0, x0), (y, x), (y1, x1) in zip(
            corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True
        )
        if abs((y - y0) * (x1 - x) - (x - x0) * (y1 - y)) > 1e-9 * shape.area
    )
    return Piece(" ".join(f"{y:.12g},{x:.12g}" for y, x in kept), kept)
