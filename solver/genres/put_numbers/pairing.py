"""Whether a filled grid can be cut into given dominoes. For checkers: no model is built from it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from solver.puzzle.board import Board, Cell

Pair = tuple[str, ...]
"""Two symbols, the smaller first."""


def can_be_paired(board: Board, values: Mapping[Cell, str], pairs: Counter[Pair]) -> bool:
    if Counter(values.values()) != Counter(half for pair in pairs.elements() for half in pair):
        return False
    places = [(a, b, tuple(sorted((values[a], values[b])))) for a, b in board.sides]

    @cache
    def finish(free: frozenset[Cell], left: frozenset[tuple[Pair, int]]) -> bool:
        if not free:
            return True
        wanted = dict(left)
        choices: dict[Cell | Pair, list[tuple[Cell, Cell, Pair]]] = defaultdict(list)
        for place in places:
            first, second, pair = place
            if first in free and second in free and pair in wanted:
                for ways in (choices[first], choices[second], choices[pair]):
                    ways.append(place)
        if any(len(choices[pair]) < number for pair, number in left):
            return False
        # Whichever cell or pair has the fewest places is laid next.
        fewest = min(
            [choices[cell] for cell in sorted(free)] + [choices[pair] for pair in sorted(wanted)], key=len
        )
        return any(
            finish(free - {first, second}, frozenset((Counter(wanted) - Counter([pair])).items()))
            for first, second, pair in fewest
        )

    return finish(board.cells, frozenset(pairs.items()))
