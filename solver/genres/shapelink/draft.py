"""Invents a solution: packs the board with random polygons, and repacks parts until the holes are good."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from solver.engine.budget import Budget
from solver.genre import Draft
from solver.genres.shapelink.shapes import (
    OFFSETS,
    Mask,
    Room,
    Shape,
    cell_at,
    form_of,
    groups_in,
    grown,
    knot_of,
    mask_of,
    places_in,
    shapes_within,
)
from solver.genres.shapelink.variant import MYSTERY, Variant
from solver.puzzle.board import Board
from solver.puzzle.marks import Marks

_REPACKS_PER_CELL = 6
_LONGEST_PERIMETER = 28
# Large holes leave little to deduce, and polygons that no clue depicts are best as a rare surprise.
_LARGEST_GOOD_HOLE = 6
_WEIGHT_WITHOUT_A_PICTURE = 0.15
_SHARE_OF_MYSTERIES = 0.2
_ANCHORS_TRIED = 4
_UNUSABLE = 100
"""Outweighs any mere blemish."""


@dataclass(frozen=True)
class _Piece:
    """A polygon, or Flow's twins with their path."""

    shape: Shape
    anchors: tuple[int, ...]
    path: tuple[int, ...]
    filled: Mask
    knots: Mask


def draft(variant: Variant, board: Board, random: Random, budget: Budget) -> Draft | None:
    packer = _Packer(variant, board, random)
    pieces = packer.packed([])
    faults = packer.faults(pieces)
    for _ in range(_REPACKS_PER_CELL * len(board.cells)):
        budget.check()
        if not faults:
            break
        row, column = random.choice(sorted(board.cells))
        patch = grown(grown(mask_of([(row, column)])))
        repacked = packer.packed([piece for piece in pieces if not piece.filled & patch])
        if (repacked_faults := packer.faults(repacked)) <= faults:
            pieces, faults = repacked, repacked_faults
    return None if faults >= _UNUSABLE else packer.draft(pieces)


class _Packer:
    def __init__(self, variant: Variant, board: Board, random: Random) -> None:
        self._variant, self._random = variant, random
        self._cells = mask_of(board.cells)
        # Twins need room for two, and for a path besides.
        longest = min(_LONGEST_PERIMETER, len(board.cells) // (6 if variant.flow else 3))
        fitting = shapes_within(board.height, board.width)
        self._shapes = [shape for shape in fitting if shape.perimeter <= max(longest, 4)]
        # Each family gets the same chance, however many sizes it comes in.
        sizes = Counter(shape.family for shape in self._shapes)
        self._weights = [
            shape.perimeter / sizes[shape.family] * (1 if shape.family else _WEIGHT_WITHOUT_A_PICTURE)
            for shape in self._shapes
        ]

    def packed(self, kept: list[_Piece]) -> list[_Piece]:
        pieces = list(kept)
        used = {piece.shape for piece in pieces}
        turns = [self._random.expovariate(weight) for weight in self._weights]
        room = Room(self._free(pieces))
        for _, shape in sorted(zip(turns, self._shapes, strict=True), key=lambda pair: pair[0]):
            anchors = 0 if shape in used else room.anchors(shape)
            if anchors and (piece := self._place(shape, anchors, pieces)):
                pieces.append(piece)
                room = Room(self._free(pieces))
        return pieces

    def faults(self, pieces: list[_Piece]) -> int:
        holes = list(groups_in(self._free(pieces)))
        circled = self._circled(pieces)
        faults = sum(max(0, hole.bit_count() - _LARGEST_GOOD_HOLE) for hole in holes if not hole & circled)
        if self._variant.ghosts:
            faults += _UNUSABLE * (len(holes) - len(set(map(form_of, holes))))
        if self._variant.districts:
            faults += max(0, 2 - len(list(groups_in(circled)))) + _UNUSABLE * (not circled)
        return faults + _UNUSABLE * (not pieces)

    def draft(self, pieces: list[_Piece]) -> Draft:
        clues: dict[int, str] = {}
        polygons = []
        for piece in pieces:
            for anchor in piece.anchors:
                polygons.append(tuple(cell_at(anchor + start) for start, _, _ in piece.shape.sides))
                for place in places_in(piece.shape.filled << anchor):
                    hidden = self._random.random() < _SHARE_OF_MYSTERIES
                    clues[place] = MYSTERY if hidden else piece.shape.family or MYSTERY
        circled = self._circled(pieces)
        for hole in groups_in(self._free(pieces)):
            size = hole.bit_count()
            clues |= dict.fromkeys(places_in(hole), f"({size})" if hole & circled else str(size))
        order = self._random.sample(sorted(clues), len(clues))
        order.sort(key=lambda place: circled >> place & 1)
        paths = tuple(tuple(map(cell_at, piece.path)) for piece in pieces if piece.path)
        return Draft(Marks(tuple(polygons), paths), {cell_at(place): clues[place] for place in order})

    def _free(self, pieces: list[_Piece]) -> Mask:
        return self._cells - sum(piece.filled for piece in pieces)

    def _circled(self, pieces: list[_Piece]) -> Mask:
        """The cells that may hold a circled clue."""
        if not self._variant.districts:
            return 0
        free = self._free(pieces)
        insides = (piece.shape.inside << piece.anchors[0] & self._cells for piece in pieces)
        return sum(inside for inside in insides if not inside & ~free)

    def _place(self, shape: Shape, anchors: Mask, pieces: list[_Piece]) -> _Piece | None:
        free, knots = self._free(pieces), sum(piece.knots for piece in pieces)
        steps = [(place, direction) for place, direction in shape.steps if direction % 2]
        own_knots = {a: sum(1 << knot_of(a + place, d) for place, d in steps) for a in places_in(anchors)}
        options = [anchor for anchor, own in own_knots.items() if not own & knots]
        self._random.shuffle(options)
        if not options:
            return None
        # The snuggest of a few leaves the fewest scraps.
        first = min(options[:_ANCHORS_TRIED], key=lambda a: (grown(shape.filled << a) & free).bit_count())
        if not self._variant.flow:
            return _Piece(shape, (first,), (), shape.filled << first, own_knots[first])
        for second in options:
            start, goal = shape.filled << first, shape.filled << second
            if not start & goal and not own_knots[first] & own_knots[second]:
                both = own_knots[first] | own_knots[second]
                if route := self._route(start, goal, free & ~start, knots | both):
                    path, path_knots = route
                    filled = start | goal | sum(1 << place for place in path)
                    return _Piece(shape, (first, second), path, filled, both | path_knots)
        return None

    def _route(self, start: Mask, goal: Mask, free: Mask, knots: Mask) -> tuple[tuple[int, ...], Mask] | None:
        """A shortest path, which therefore never crosses itself, and the knots that it passes through."""
        routes: list[tuple[tuple[int, ...], Mask]] = [((place,), 0) for place in places_in(start)]
        self._random.shuffle(routes)
        for path, used in routes:
            for direction in self._random.sample(range(8), 8):
                near = path[-1] + OFFSETS[direction]
                if near < 0 or not free >> near & 1:
                    continue
                knot = 1 << knot_of(path[-1], direction) if direction % 2 else 0
                if not knot & knots:
                    free ^= 1 << near
                    routes.append(((*path, near), used | knot))
                    if goal >> near & 1:
                        return routes[-1]
        return None
