"""The keys of a puzzle file that hold a silhouette and its pieces."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Ring, Silhouette
from solver.silhouettes.piece_sets import described, pieces_in

KEYS = ("silhouette", "holes", "accuracy", "pieces", "step", "flips")
LARGEST_COORDINATE = 1e9


def with_silhouette(puzzle: Puzzle, table: dict[str, Any]) -> Puzzle:
    if "silhouette" not in table:
        raise InputError("the key 'silhouette' is missing; list its corners, as in [[0, 0], [0, 4], [4, 0]]")
    outlines, holes = (rings_in(table.get(key, []), key) for key in ("silhouette", "holes"))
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
        silhouette=Silhouette(outlines, holes, accuracy),
        pieces=() if pieces is None else pieces_in(pieces),
        step=_number(table["step"], "step") if "step" in table else None,
        flips=flips,
    )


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
    if stray := [point for point in points if not isinstance(point, list) or len(point) != 2]:
        raise InputError(f"{key}: a corner is [y, x], not {stray[0]!r}")
    corners = tuple((_number(y, key), _number(x, key)) for y, x in points)
    corners = corners[:-1] if len(corners) > 1 and corners[0] == corners[-1] else corners
    if len(corners) < 3:
        raise InputError(f"{key}: a polygon needs at least 3 corners")
    return corners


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
        "step": puzzle.step,
        "flips": None if puzzle.flips else False,
        "accuracy": figure.accuracy or None,
    }
    text = "".join(f"{key} = {inline(value)}\n" for key, value in settings.items() if value is not None)
    for key, rings in (("silhouette", figure.outlines), ("holes", figure.holes)):
        text += listed(key, [*(rings[0] if len(rings) == 1 else rings)]) if rings else ""
    return text
