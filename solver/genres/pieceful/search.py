"""Lists the sets of shapes into which every figure can be cut. Cells are bits of whole numbers here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import and_, itemgetter
from typing import NamedTuple

from solver.engine.model import Model
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.tiling import SQUARES
from solver.rules.tiles import Piece

# More pieces of one figure than this would fill the memory long before the search could end.
_MOST_PIECES = 300_000


class _Shape(NamedTuple):
    cells: Piece
    places: list[set[int]]
    """In each figure."""


class Search:
    def __init__(self, model: Model, figures: Sequence[frozenset[Cell]], parts: int) -> None:
        self._model, self._parts = model, parts
        # The figure with the fewest inner sides has the fewest pieces, so it leads.
        figures = sorted(figures, key=lambda f: sum((r + y, c + x) in f for r, c in f for y, x in SIDE_STEPS))
        corners = [tuple(map(min, zip(*figure, strict=True))) for figure in figures]
        moved = [[(r - y, c - x) for r, c in sorted(f)] for f, (y, x) in zip(figures, corners, strict=True)]
        self._stride = 2 + max(column for figure in moved for _, column in figure)
        self._bits = [{(r, c): 1 << r * self._stride + c for r, c in figure} for figure in moved]
        self._wholes = [sum(bits.values()) for bits in self._bits]
        self._cells = moved[0]
        self._moves = list(map(self._moves_onto, self._bits))
        self._groups: dict[int, list[int]] = {}
        self._shapes = sorted(self._common_shapes(), key=lambda shape: -len(shape.cells))
        self._shape_at = [
            {place: index for index, shape in enumerate(self._shapes) for place in shape.places[number]}
            for number in range(len(figures))
        ]

    def sets(self) -> Iterator[tuple[Piece, ...]]:
        """Each once, with its largest shape first."""
        options = sorted((index, place) for place, index in self._shape_at[0].items())
        for indices in self._cut([{whole} for whole in self._wholes], options, self._parts):
            yield tuple(self._shapes[index].cells for index in indices)

    def _moves_onto(self, bits: dict[Cell, int]) -> list[list[int]]:
        """For each way to lay the leading figure over this one: where each of its cells lands, or 0."""
        moves: dict[tuple[int, ...], list[int]] = defaultdict(lambda: [0] * len(self._cells))
        cells = self._cells
        for way in range(8):
            cells = [cell[::-1] if way == 4 else SQUARES.turned(cell) for cell in cells]
            for index, (row, column) in enumerate(cells):
                for (r, c), bit in bits.items():
                    moves[way, r - row, c - column][index] = bit
        return list(moves.values())

    def _pieces(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each piece of the leading figure that fits in all, and as bits the moves that take it into each."""
        cells = self._cells
        keeping = [
            [sum(1 << number for number, move in enumerate(moves) if move[index]) for moves in self._moves]
            for index in range(len(cells))
        ]
        around = [[n for n, (y, x) in enumerate(cells) if abs(y - r) + abs(x - c) == 1] for r, c in cells]

        def grown(
            piece: list[int], alive: list[int], untried: list[int], met: set[int]
        ) -> Iterator[tuple[list[int], list[int]]]:
            yield piece, alive
            fresh = [near for near in around[piece[-1]] if near > piece[0] and near not in met]
            untried, met = untried + fresh, met.union(fresh)
            while untried and len(piece) <= len(cells) - self._parts:
                if all(still := list(map(and_, alive, keeping[index := untried.pop()]))):
                    yield from grown([*piece, index], still, untried, met)

        for first in range(len(cells)):
            yield from grown([first], keeping[first], [], set())

    def _common_shapes(self) -> Iterator[_Shape]:
        own, met, pieces = list(self._bits[0].values()), set[int](), self._pieces()
        for piece, alive in islice(pieces, _MOST_PIECES):
            self._model.budget.check()
            if sum(own[index] for index in piece) in met:
                continue
            places: list[set[int]] = []
            for moves, numbers, whole in zip(self._moves, alive, self._wholes, strict=True):
                images = {sum(map(moves[number].__getitem__, piece)) for number in _ones(numbers)}
                met.update(() if places else images)
                places.append({p for p in images if self._may_split(whole ^ p, self._parts - 1, len(own))})
                if not places[-1]:
                    break
            else:
                yield _Shape(tuple(self._cells[index] for index in piece), places)
        self._model.narrowed |= next(pieces, None) is not None

    def _may_split(self, rest: int, parts: int, largest: int) -> bool:
        if (sizes := self._groups.get(rest)) is None:
            sizes, left, stride = self._groups.setdefault(rest, []), rest, self._stride
            while left:
                group, before = left & -left, 0
                while group != before:
                    before = group
                    group = (group | group << 1 | group >> 1 | group << stride | group >> stride) & left
                sizes.append(group.bit_count())
                left ^= group
        return len(sizes) <= parts and sum(-(-size // largest) for size in sizes) <= parts

    def _cut(self, rests: list[set[int]], options: list[tuple[int, int]], parts: int) -> Iterator[list[int]]:
        """`rests` is all that may be left of each figure. `options` are shapes placed in the first."""
        self._model.budget.check()
        cells, passed = next(iter(rests[0])).bit_count(), 0
        for index, group in groupby(options, itemgetter(0)):
            start, passed = passed, passed + len(list(group))
            shape = self._shapes[index]
            if (size := len(shape.cells)) * parts < cells:
                return
            after: list[set[int]] = []
            for before, places, known in zip(rests, shape.places, self._shape_at, strict=True):
                left = {rest ^ place for rest in before for place in places if rest & place == place}
                if parts == 2:
                    after.append({known[rest] for rest in left if known.get(rest, -1) >= index})
                else:
                    after.append({rest for rest in left if rest and self._may_split(rest, parts - 1, size)})
                if not after[-1]:
                    break
            else:
                if parts == 2:
                    yield from ([index, last] for last in sorted(set.intersection(*after)))
                    continue
                free = 0
                for rest in after[0]:
                    free |= rest
                onward = [option for option in options[start:] if option[1] & free == option[1]]
                yield from ([index, *others] for others in self._cut(after, onward, parts - 1))


def _ones(bits: int) -> Iterator[int]:
    while bits:
        yield (number := bits.bit_length() - 1)
        bits ^= 1 << number
