"""Cells that hold different numbers with a given sum."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

from solver.engine.model import TRUE, Lit, Model, Rule
from solver.puzzle.board import Cell
from solver.puzzle.places import Cage
from solver.rules.latin import Different, Group
from solver.rules.writing import Condition

# The sum of more cells than this says too little to repay its cost.
_LONGEST_REMAINDER = 4


@cache
def sets_with_sum(count: int, highest: int, total: int) -> tuple[int, ...]:
    """Each set of `count` numbers from 1 to `highest`, as bits, with 1 lowest."""
    sets = (indices for indices in combinations(range(highest), count) if sum(indices) + count == total)
    return tuple(sum(1 << index for index in indices) for indices in sets)


def different_with_sum(
    repeat: Rule, adding: Rule, cells: Sequence[Cell], highest: int, total: int | None
) -> Iterator[Condition]:
    """With no total, the numbers need only differ."""
    # The sum implies this, but a hint may have switched the sum off.
    if total is None or repeat.model.explaining:
        yield Different(repeat, cells)
    if total is not None:
        yield _Sum(adding, cells, highest, total)


def remainders(
    model: Model, groups: Iterable[Group], sums: Mapping[tuple[Cell, ...], int]
) -> Iterator[Condition]:
    """A group has each number once, so the sums that lie within it leave one for its other cells."""
    if model.explaining:
        yield from _named_remainders(model, groups, sums)
        return
    starting = {cells[0]: (cells, total) for cells, total in sums.items()}
    for _, group in groups:
        rest, left = set(group), sum(range(len(group) + 1))
        for cells, total in filter(None, map(starting.get, group)):
            if rest.issuperset(cells):
                rest, left = rest.difference(cells), left - total
        if 0 < len(rest) <= _LONGEST_REMAINDER:
            yield _Sum(model.define, sorted(rest), len(group), left)


def _named_remainders(
    model: Model, groups: Iterable[Group], sums: Mapping[tuple[Cell, ...], int]
) -> Iterator[Condition]:
    """Each holds only while its cages do. One cell that juts out of a group's cages is a remainder too."""
    holds = {cells: model.new() for cells in sums}
    for cells, literal in holds.items():
        model.clue("sum", Cage(cells)).all_of([literal])
    for name, group in groups:
        own, whole = set(group), sum(range(len(group) + 1))
        within = [cells for cells in sums if own.issuperset(cells)]
        meeting = [cells for cells in sums if not own.isdisjoint(cells)]
        for cages, longest in ((within, _LONGEST_REMAINDER), (meeting, 1)):
            caged = set().union(*cages)
            if cages and (caged < own or caged > own) and len(rest := sorted(own ^ caged)) <= longest:
                left = (whole - sum(sums[cells] for cells in cages)) * (1 if caged < own else -1)
                yield _Sum(model.rule(name, at=group), rest, len(group), left, *map(holds.__getitem__, cages))


class _Sum(Condition):
    def __init__(self, rule: Rule, cells: Sequence[Cell], highest: int, total: int, *when: Lit) -> None:
        super().__init__(rule, cells)
        self._total, self._when = total, when
        self._sets: Sequence[int] = sets_with_sum(len(cells), highest, total)

    def narrow(self, options: list[int]) -> list[int]:
        placed = seen = seen_again = 0
        unsettled = []
        for own in options:
            seen_again |= seen & own
            seen |= own
            if own & (own - 1):
                unsettled.append(own)
            else:
                placed |= own
        if placed.bit_count() + len(unsettled) < len(options):
            return [0] * len(options)
        if not unsettled:
            return options if placed in self._sets else [0] * len(options)
        kept, usable, needed = [], 0, seen
        for chosen in self._sets:
            if chosen & seen == chosen and chosen & placed == placed:
                free = chosen ^ placed
                for own in unsettled:
                    if not own & free:
                        break
                else:
                    kept.append(chosen)
                    usable |= free
                    needed &= chosen
        self._sets = kept
        if not kept:
            return [0] * len(options)
        if len(unsettled) == 2:
            return self._narrow_pair(options, placed, *unsettled)
        lone = needed & ~seen_again & usable
        return [(own & lone or own & usable) if own & (own - 1) else own for own in options]

    def _narrow_pair(self, options: list[int], placed: int, first: int, second: int) -> list[int]:
        """Each of the last two cells keeps the numbers whose partner the other may hold."""
        left = dict.fromkeys((first, second), 0)
        for chosen in self._sets:
            free = chosen ^ placed
            low = free & -free
            for here, there in ((low, free ^ low), (free ^ low, low)):
                if first & here and second & there:
                    left[first] |= here
                    left[second] |= there
        return [left.get(own, own) for own in options]

    def impose(self, literals: Sequence[Sequence[Lit]]) -> None:
        rule, when = self.rule, self._when
        chosen = {numbers: rule.model.new() if len(self._sets) > 1 else TRUE for numbers in self._sets}
        rule.exactly(1, chosen.values(), *when)
        # A number stands in one of the cells, unless the chosen set lacks it.
        for index, places in enumerate(zip(*literals, strict=True)):
            lacking = [literal for numbers, literal in chosen.items() if not numbers >> index & 1]
            if len(lacking) < len(chosen):
                rule.exactly(1, [*places, *lacking], *when)
            else:
                rule.none_of(places, *when)
        if not rule.model.explaining:
            return
        # The rest follows, but hints should see it at once.
        for numbers, literal in chosen.items():
            for own in literals:
                rule.any_of([lit for index, lit in enumerate(own) if numbers >> index & 1], literal, *when)
        if len(literals) == 2:
            for own, other in (literals, literals[::-1]):
                for index, literal in enumerate(own):
                    if 0 <= (partner := self._total - index - 2) < len(other):
                        rule.any_of([other[partner]], literal, *when)
