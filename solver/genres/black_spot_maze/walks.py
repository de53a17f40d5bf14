"""A walk along one-way arcs, which may take each of them many times, and is ranked by its visits."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from solver.engine.model import Lit, Model, Rule
from solver.genres.black_spot_maze.tours import Arcs, Node, best_tour

# Room for the detours that a person has already drawn, even where there are few places.
_SPARE_PASSES = 8


class _Uses(NamedTuple):
    some: Lit
    """The walk takes the arc at all."""
    times: list[tuple[int, Lit]]
    """How often, as the weights and literals of binary digits."""


def walk(rule: Rule, arcs: Arcs, start: Node, end: Node, places: Mapping[Node, int]) -> list[Lit]:
    """For each arc, whether it is taken. The caller must require a visit to each of the places.

    The best walk is worked out beforehand. CP-SAT is needed for those that must also hold a person's lines.
    """
    model = rule.model
    # CP-SAT tries the earliest variable first, and as false, so it starts from the known walk.
    strays = model.new()
    # A best walk meets a new place between two passes along one arc, or it would leave that round out.
    passes = len(set(places.values())) + _SPARE_PASSES
    uses = _walk(rule, arcs, start, end, passes)
    if model.explaining:
        return [use.some for use in uses]
    tour = best_tour(arcs, start, end, places, model.budget)
    if tour.least is None:
        model.define.any_of([])
    else:
        arrivals = [use for (_, head), use in zip(arcs, uses, strict=True) if head in places]
        excess = [(-weight, digit) for weight, digit in _number(model, passes * len(places))]
        model.define.total(
            [*(term for use in arrivals for term in use.times), *excess], tour.least, tour.least
        )
        # Of equal walks the known one is preferred, as it makes no needless detours.
        model.merit += [(-1, strays), *((2 * weight, digit) for weight, digit in excess)]
    if tour.route is not None:
        times = Counter(tour.route)
        digits = [d if times[arc] & weight else ~d for arc, use in enumerate(uses) for weight, d in use.times]
        model.define.all_of(digits, ~strays)
    return [use.some for use in uses]


def _number(model: Model, most: int) -> list[tuple[int, Lit]]:
    return [(1 << place, model.new()) for place in range(most.bit_length())]


def _walk(rule: Rule, arcs: Arcs, start: Node, end: Node, most: int) -> list[_Uses]:
    """Arcs make one walk when they hang together, and as many leave each node as come to it.

    There is room to take each `most` times.
    """
    model, uses = rule.model, []
    nodes = list(dict.fromkeys([start, end, *(node for arc in arcs for node in arc)]))
    ranks = {node: model.new_rank(len(nodes)) for node in nodes}
    balance: dict[Node, list[tuple[int, Lit]]] = defaultdict(list)
    leaving: dict[Node, list[Lit]] = defaultdict(list)
    first_arrivals: dict[Node, list[Lit]] = defaultdict(list)
    for tail, head in arcs:
        some, is_first = model.new(), model.new()
        times = _number(model, most)
        digits = [digit for _, digit in times]
        model.define.any_of(digits, some)
        model.define.none_of([*digits, is_first], ~some)
        uses.append(_Uses(some, times))
        balance[tail] += times
        balance[head] += [(-weight, digit) for weight, digit in times]
        leaving[tail].append(some)
        first_arrivals[head].append(is_first)
        rule.precedes(ranks[tail], ranks[head], is_first)
    for (_, head), (some, _) in zip(arcs, uses, strict=True):
        if head != end:
            rule.any_of(leaving[head], some)
    for node in nodes:
        surplus = (node == start) - (node == end)
        rule.total(balance[node], surplus, surplus)
        for some in leaving[node] if node != start else ():
            rule.exactly(1, first_arrivals[node], some)
    return uses
