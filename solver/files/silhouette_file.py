"""The keys of a puzzle file that hold a silhouette and its pieces."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.arcs import Circle, ring_round
from solver.silhouettes.figure import SPAN, Point, Ring, Silhouette
from solver.silhouettes.piece_sets import ANY_ANGLE, described, pieces_in, step_in

KEYS = ("silhouette", "holes", "accuracy", "pieces", "step", "flips")
LARGEST_COORDINATE = 1e9
MOST_BENDS = 200
# Of the figure's size. Typed numbers are rounded, so a corner on a straight side may fall just inside it.
_LEAST_DENT = 0.003


def with_silhouette(puzzle: Puzzle, table: dict[str, Any]) -> Puzzle:
    if "silhouette" not in table:
        raise InputError("the key 'silhouette' is missing; list its corners, as in [[0, 0], [0, 4], [4, 0]]")
    accuracy = _number(table.get("accuracy", 0), "accuracy")
    if accuracy < 0:
        raise InputError("accuracy cannot be negative")
    flips, pieces = table.get("flips", True), table.get("pieces")
    if not isinstance(flips, bool):
        raise InputError("flips must be true or false, with no quotes")
    if not isinstance(pieces, str | list | None) or not all(isinstance(text, str) for text in pieces or ""):
        raise InputError('pieces must be text in quotes, such as "3 squares, 2 triangles"')
    return replace(
        puzzle,
        silhouette=_figure(table["silhouette"], rings_in(table.get("holes", []), "holes"), accuracy),
        pieces=() if pieces is None else pieces_in(pieces),
        step=_step(table["step"]) if "step" in table else None,
        flips=flips,
    )


def _step(value: object) -> float:
    return step_in(value if isinstance(value, str) else _number(value, "step"))


def _figure(value: object, holes: tuple[Ring, ...], accuracy: float) -> Silhouette:
    if not isinstance(value, list) or not any(map(_is_circle, value)):
        return Silhouette(rings_in(value, "silhouette"), holes, accuracy)
    import shapely  # Only figures with arcs need it, and it is slow to import.

    if len(value) > MOST_BENDS:
        raise InputError(f"a silhouette with arcs has at most {MOST_BENDS} corners, not {len(value)}")
    bends = [
        _circle(bend, "silhouette") if _is_circle(bend) else (*_corner(bend, "silhouette"), 0.0)
        for bend in value
    ]
    figure = Silhouette.through(bends, accuracy)
    if not figure.outlines[0]:
        raise InputError("the silhouette has no area")
    edge = shapely.LinearRing(figure.outlines[0])
    sunk = (edge.distance(shapely.MultiPoint(ring_round(bend))) for bend in bends)
    if holes or max(sunk) > _LEAST_DENT * SPAN * figure.cell:
        raise InputError("a silhouette with arcs must be convex, with every corner and arc on its edge")
    return figure


def _is_circle(value: object) -> bool:
    return isinstance(value, list) and len(value) == 3 and not isinstance(value[0], list)


def _circle(value: Any, key: str) -> Circle:
    y, x, radius = (_number(number, key) for number in value)
    if radius <= 0:
        raise InputError(f"{key}: a corner is [y, x], and a circle is [y, x, radius] with a radius above 0")
    return y, x, radius


def circles_in(value: object, key: str) -> tuple[Ring, ...]:
    circles = [value] if _is_circle(value) else value
    if not isinstance(circles, list) or not all(map(_is_circle, circles)):
        raise InputError(f"{key} must be a list of circles, each [y, x, radius]")
    return tuple(ring_round(_circle(circle, key)) for circle in circles)


def rings_in(value: object, key: str) -> tuple[Ring, ...]:
    """One polygon's corners, or a list of polygons. A polygon may end where it began."""
    match value:
        case [[int() | float(), *_], *_]:
            return (_ring(value, key),)
        case list():
            return tuple(_ring(ring, key) for ring in value)
    raise InputError(f"{key} must be a list of corners, as in [[0, 0], [0, 4], [4, 0]]")


def _ring(value: object, key: str) -> Ring:
    points: list[Any] = value if isinstance(value, list) else [value]
    corners = tuple(_corner(point, key) for point in points)
    corners = corners[:-1] if len(corners) > 1 and corners[0] == corners[-1] else corners
    if len(corners) < 3:
        raise InputError(f"{key}: a polygon needs at least 3 corners")
    return corners


def _corner(value: object, key: str) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError(f"{key}: a corner is [y, x], not {value!r}")
    return _number(value[0], key), _number(value[1], key)


def _number(value: object, key: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < LARGEST_COORDINATE:
        raise InputError(f"{key}: expected an ordinary number with no quotes, not {value!r}")
    return float(value)


def silhouette_text(
    puzzle: Puzzle, inline: Callable[[object], str], listed: Callable[[str, list[object]], str]
) -> str:
    figure = puzzle.figure
    settings = {
        "pieces": described(puzzle.pieces) if puzzle.pieces else None,
        "step": "any" if puzzle.step == ANY_ANGLE else puzzle.step,
        "flips": None if puzzle.flips else False,
        "accuracy": figure.accuracy or None,
    }
    text = "".join(f"{key} = {inline(value)}\n" for key, value in settings.items() if value is not None)
    if figure.bends:
        return text + listed("silhouette", [bend if bend[2] else bend[:2] for bend in figure.bends])
    for key, rings in (("silhouette", figure.outlines), ("holes", figure.holes)):
        text += listed(key, [*(rings[0] if len(rings) == 1 else rings)]) if rings else ""
    return text
