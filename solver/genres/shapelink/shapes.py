"""Every legal polygon up to translation, and sets of cells as bit masks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, product

from solver.genres.shapelink.variant import MAX_SIZE
from solver.puzzle.board import COMPASS_STEPS, Cell

STRIDE = MAX_SIZE + 1
"""Bits to a row. The spare column stops a line from wrapping round to the next row."""
OFFSETS = tuple(down * STRIDE + right for down, right in COMPASS_STEPS)
N, NE, E, SE, S, SW, W, NW = range(8)
# Boards of similar sizes share one table of shapes, and with it the masks that each shape caches.
_TABLE_SIZES = (8, 12, 16, MAX_SIZE)

Mask = int
Side = tuple[int, int, int]
"""(the place it starts from, its direction, its length). A place is a cell's bit."""


def place_of(cell: Cell) -> int:
    return cell[0] * STRIDE + cell[1]


def cell_at(place: int) -> Cell:
    return divmod(place, STRIDE)


def mask_of(cells: Iterable[Cell]) -> Mask:
    return sum(1 << place_of(cell) for cell in set(cells))


def places_in(mask: Mask) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def grown(mask: Mask) -> Mask:
    """The mask with its side neighbours, which may lie off the board."""
    return mask | mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


def group_of(seed: Mask, within: Mask) -> Mask:
    while (larger := grown(seed) & within) != seed:
        seed = larger
    return seed


def groups_in(mask: Mask) -> Iterator[Mask]:
    while mask:
        group = group_of(mask & -mask, mask)
        yield group
        mask ^= group


def form_of(mask: Mask) -> Mask:
    """The same for a side-connected group and all its translates."""
    return mask // (mask & -mask)


def knot_of(place: int, direction: int) -> int:
    """The cell corner that a diagonal step passes through, named by the cell to its upper left."""
    down, right = COMPASS_STEPS[direction]
    return place + min(down, 0) * STRIDE + min(right, 0)


@dataclass(frozen=True, eq=False)
class Shape:
    sides: tuple[Side, ...]
    """Clockwise from the anchor, which is the first corner in reading order and has place 0."""
    family: str | None
    """The clue that depicts it."""
    perimeter: int

    @cached_property
    def steps(self) -> tuple[tuple[int, int], ...]:
        """(place, direction) for each cell that it fills."""
        return tuple(
            (start + index * OFFSETS[direction], direction)
            for start, direction, length in self.sides
            for index in range(length)
        )

    @cached_property
    def filled(self) -> Mask:
        return sum(1 << place for place, _ in self.steps)

    @cached_property
    def inside(self) -> Mask:
        """A line just below a row's centres is inside from each odd crossing to the next."""
        crossed = 0
        for place, direction in self.steps:
            if direction not in (E, W):
                crossed ^= (1 << min(place, place + OFFSETS[direction])) - 1
        return crossed & ~self.filled


# By the directions of the sides, clockwise from the anchor.
_FAMILIES = {
    (E, SW, N): "tri-nw",
    (E, S, NW): "tri-ne",
    (S, W, NE): "tri-se",
    (SE, W, N): "tri-sw",
    (SE, W, NE): "tri-n",
    (SE, SW, N): "tri-e",
    (E, SW, NW): "tri-s",
    (S, NW, NE): "tri-w",
    (S, W, N, NE): "trap-nne",
    (E, SW, W, N): "trap-ene",
    (E, SE, W, N): "trap-ese",
    (E, S, NW, N): "trap-sse",
    (E, S, SW, N): "trap-ssw",
    (E, S, W, NE): "trap-wsw",
    (E, S, W, NW): "trap-wnw",
    (SE, S, W, N): "trap-nnw",
    (S, SW, N, NE): "para-nne",
    (E, SW, W, NE): "para-ene",
    (SE, S, NW, N): "para-nnw",
    (E, SE, W, NW): "para-wnw",
}


def _family(directions: tuple[int, ...], lengths: tuple[int, ...]) -> str | None:
    if directions == (E, S, W, N):
        return "square" if lengths[0] == lengths[1] else "wide" if lengths[0] > lengths[1] else "tall"
    if directions == (SE, SW, NW, NE):
        return "diamond" if lengths[0] == lengths[1] else None
    return _FAMILIES.get(directions)


@cache
def shapes_within(height: int, width: int) -> tuple[Shape, ...]:
    """Those that fit a board of this size, shortest perimeter first."""
    size = next((size for size in _TABLE_SIZES if size >= max(height, width)), max(height, width))
    return tuple(shape for shape, rows, columns in shape_table(size) if rows <= height and columns <= width)


@cache
def shape_table(size: int) -> list[tuple[Shape, int, int]]:
    """The shapes that fit a square board, each with the number of rows and columns that it spans."""
    shapes = []
    for directions in _direction_cycles():
        for lengths in _closing_lengths(directions, size):
            moves = [(COMPASS_STEPS[d], length) for d, length in zip(directions, lengths, strict=True)]
            rows = list(accumulate((down * length for (down, _), length in moves[:-1]), initial=0))
            columns = list(accumulate((right * length for (_, right), length in moves[:-1]), initial=0))
            corners = list(zip(rows, columns, strict=True))
            if min(corners) == (0, 0) and max(rows) < size and (reach := max(columns) - min(columns)) < size:
                sides = tuple(zip(map(place_of, corners), directions, lengths, strict=True))
                shape = Shape(sides, _family(directions, lengths), sum(lengths))
                shapes.append((shape, max(rows) + 1, reach + 1))
    return sorted(shapes, key=lambda entry: entry[0].perimeter)


@cache
def _direction_cycles() -> list[tuple[int, ...]]:
    """With at most four sides, a closed line is simple and clockwise just when it turns once to the right."""
    cycles = []
    for corners in (3, 4):
        for first, turns in product((E, SE, S, SW), product((-1, 1, 2, 3), repeat=corners)):
            directions = tuple(turned % 8 for turned in accumulate(turns[:-1], initial=first))
            if sum(turns) == 8 and directions[-1] in (W, NW, N, NE) and turns[-1] > 0:
                cycles.append(directions)
    return cycles


def _closing_lengths(directions: tuple[int, ...], size: int) -> Iterator[tuple[int, ...]]:
    """The last two sides have to lead back to the start, which fixes their lengths."""
    *free, (down_a, right_a), (down_b, right_b) = (COMPASS_STEPS[direction] for direction in directions)
    determinant = down_a * right_b - right_a * down_b
    for lengths in product(range(1, size), repeat=len(free)):
        down = right = 0
        for (step_down, step_right), length in zip(free, lengths, strict=True):
            down -= step_down * length
            right -= step_right * length
        a, rest_a = divmod(down * right_b - right * down_b, determinant)
        b, rest_b = divmod(down_a * right - right_a * down, determinant)
        if 0 < a < size and 0 < b < size and not rest_a and not rest_b:
            yield (*lengths, a, b)


class Room:
    """Where shapes fit among a set of cells, tried at every anchor at once."""

    def __init__(self, cells: Mask) -> None:
        # For each direction and length, the places from which a side stays among the cells.
        self._starts = []
        for offset in OFFSETS:
            starts = [cells]
            while starts[-1]:
                starts.append(cells & (starts[-1] >> offset if offset > 0 else starts[-1] << -offset))
            self._starts.append(starts + [0] * (MAX_SIZE - len(starts)))

    def anchors(self, shape: Shape) -> Mask:
        anchors = -1
        for start, direction, length in shape.sides:
            anchors &= self._starts[direction][length] >> start
        return anchors
