"""Cells whose numbers make a target: by one of the four operations, or as a sum with no repeats."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.engine.model import TRUE, Lit, Rule
from solver.rules.sequences import follow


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


def make(rule: Rule, cells: Sequence[Sequence[Lit]], target: int, signs: str) -> None:
    """By any one of `signs`, which are among `+-x/`. Each cell has a literal for each number from 1."""
    follow(rule, cells, frozenset(_ways(target, signs, len(cells[0]))), _after, _is_made)


@lru_cache(maxsize=4096)
def can_make(count: int, side: int, target: int, signs: str) -> bool:
    """With `count` numbers from 1 to `side`, which may repeat."""
    ways = frozenset(_ways(target, signs, side))
    for _ in range(count):
        ways = frozenset(way for number in range(1, side + 1) for way in _after(ways, number) or ())
    return _is_made(ways)


@cache
def different_numbers(count: int, side: int, total: int) -> tuple[tuple[int, ...], ...]:
    """Each set of `count` numbers from 1 to `side` that has this sum."""
    return tuple(numbers for numbers in combinations(range(1, side + 1), count) if sum(numbers) == total)


def add_up_without_repeats(rule: Rule, cells: Sequence[Sequence[Lit]], total: int) -> None:
    sets = different_numbers(len(cells), len(cells[0]), total)
    chosen = {numbers: rule.model.new() if len(sets) > 1 else TRUE for numbers in sets}
    rule.exactly(1, chosen.values())
    # A number stands in one of the cells, unless the chosen set lacks it.
    for number, places in enumerate(zip(*cells, strict=True), start=1):
        rule.exactly(1, [*places, *(literal for numbers, literal in chosen.items() if number not in numbers)])
