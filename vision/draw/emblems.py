"""Small pictures in cells: trees, and the stars, lamps and tents of an answer."""

import math

from solver.clues.appearance import Emblem
from vision.draw.figures import Area, Figure, Line, Outline, Point, circle
from vision.draw.style import INK, WHITE

GLOW = "#ffd23f"
_HALF_TREE = ((-0.38, 0.0), (-0.08, 0.2), (-0.08, 0.1), (0.22, 0.31), (0.22, 0.06), (0.38, 0.06))
_TENT = ((-0.32, 0.0), (0.3, 0.37), (0.3, -0.37))
_DOOR = ((-0.02, 0.0), (0.3, 0.12), (0.3, -0.12))


def tree_figures(centre: Point) -> list[Figure]:
    other_half = [(down, -right) for down, right in reversed(_HALF_TREE[1:])]
    return [Area([_at(centre, [*_HALF_TREE, *other_half])], INK)]


def emblem_figures(emblem: Emblem, centre: Point, colour: str) -> list[Figure]:
    if emblem == "star":
        points = [_towards(step / 10, 0.16 if step % 2 else 0.39) for step in range(10)]
        return [Area([_at((centre[0] + 0.03, centre[1]), points)], colour)]
    if emblem == "tent":
        return [Area([_at(centre, _TENT)], colour), Area([_at(centre, _DOOR)], WHITE, 0.9)]
    bulb = circle(centre, 0.21)
    rays = (_at(centre, [_towards(step / 8, 0.3), _towards(step / 8, 0.38)]) for step in range(8))
    return [Area([bulb], GLOW), Line(bulb, colour, 0.05, True), *(Line(ray, colour, 0.05) for ray in rays)]


def _towards(turns: float, distance: float) -> Point:
    """Clockwise from straight up."""
    return -distance * math.cos(turns * math.tau), distance * math.sin(turns * math.tau)


def _at(centre: Point, outline: Outline) -> Outline:
    return [(centre[0] + down, centre[1] + right) for down, right in outline]
