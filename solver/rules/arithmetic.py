"""Cells whose numbers make a target by one of the four operations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import prod
from typing import NamedTuple

from solver.engine.model import Rule
from solver.puzzle.board import Cell
from solver.rules.sequences import follow
from solver.rules.tables import Table, row_of
from solver.rules.writing import Condition

_MOST_FILLINGS = 10_000
"""Of a cage whose right fillings are listed."""


class _Rest(NamedTuple):
    """What the remaining cells must hold, by one way of making the target."""

    multiplies: bool
    amount: int
    """Their sum or product, without `largest`."""
    largest: int = 0
    """The number that the others are taken from or divide, until it has come."""


def _ways(target: int, signs: str, side: int) -> Iterator[_Rest]:
    yield from (_Rest(sign == "x", target) for sign in signs if sign in "+x")
    if "-" in signs:
        yield from (_Rest(False, largest - target, largest) for largest in range(max(target, 1), side + 1))
    if "/" in signs and target:
        yield from (_Rest(True, largest // target, largest) for largest in range(target, side + 1, target))


def _after(ways: frozenset[_Rest], number: int) -> frozenset[_Rest] | None:
    left = set()
    for multiplies, amount, largest in ways:
        if number == largest:
            left.add(_Rest(multiplies, amount))
        elif multiplies and amount % number == 0:
            left.add(_Rest(multiplies, amount // number, largest))
        elif not multiplies and amount >= number:
            left.add(_Rest(multiplies, amount - number, largest))
    return frozenset(left) or None


def _is_made(ways: frozenset[_Rest]) -> bool:
    return _Rest(False, 0) in ways or _Rest(True, 1) in ways


def making(rule: Rule, cells: Sequence[Cell], side: int, target: int, signs: str) -> Condition:
    """In a Latin square of the numbers from 1 to `side`, by any one of `signs`, which are among `+-x/`."""
    rows = None
    if side ** len(cells) <= _MOST_FILLINGS:
        sets = _sets_by_result(len(cells), side)
        orders = {
            order for sign in signs for own in sets.get((sign, target), ()) for order in permutations(own)
        }
        for (first, here), (second, there) in combinations(enumerate(cells), 2):
            if here[0] == there[0] or here[1] == there[1]:
                orders = {order for order in orders if order[first] != order[second]}
        rows = sorted(map(row_of, orders))
    start = frozenset(_ways(target, signs, side))
    return Table(rule, cells, rows, lambda literals: follow(rule, literals, start, _after, _is_made))


def sets_making(count: int, side: int, target: int, signs: str) -> list[tuple[tuple[int, ...], str]]:
    """Each in rising order, with its sign."""
    sets = _sets_by_result(count, side)
    return [(own, sign) for sign in signs for own in sets.get((sign, target), ())]


@cache
def _sets_by_result(count: int, side: int) -> dict[tuple[str, int], list[tuple[int, ...]]]:
    sets = defaultdict(list)
    for numbers in combinations_with_replacement(range(1, side + 1), count):
        largest, total, product = numbers[-1], sum(numbers), prod(numbers)
        for result in (("+", total), ("-", 2 * largest - total), ("x", product)):
            sets[result].append(numbers)
        if largest**2 % product == 0:
            sets["/", largest**2 // product].append(numbers)
    return dict(sets)


@lru_cache(maxsize=4096)
def can_make(count: int, side: int, target: int, signs: str) -> bool:
    """With `count` numbers from 1 to `side`, which may repeat."""
    ways = frozenset(_ways(target, signs, side))
    for _ in range(count):
        ways = frozenset(way for number in range(1, side + 1) for way in _after(ways, number) or ())
    return _is_made(ways)
