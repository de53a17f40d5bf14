"""The walk that meets every one of some places with the fewest visits to them, found by A*.

CP-SAT is slow to prove this of a walk that may repeat itself, so a model is given the result.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.puzzle.board import Cell

Node = tuple[Cell, bool]
"""A cell, and whether the walk leaves it along a row."""
Arcs = Sequence[tuple[Node, Node]]
Route = tuple[int, ...]
"""Indices of arcs, in order."""

# A few seconds' work, and some tens of megabytes.
_MOST_STATES = 200_000
# Overrating what is left to do finds a good walk soon, and proves nothing.
_HASTE = 3
_NEVER = 10**6


class Tour(NamedTuple):
    least: int | None
    """No walk makes fewer visits. None if there is no walk."""
    route: Route | None
    """A walk that makes just so many, unless the search was cut short."""


def best_tour(arcs: Arcs, start: Node, end: Node, places: Mapping[Node, int], budget: Budget) -> Tour:
    """`places` numbers them from 0, by their nodes. A place may have several. No arc leaves `end`."""
    search = _Search(arcs, start, end, places)
    tour = search.run(1, budget.at_most(budget.seconds_left / 3))
    if tour.route is None and tour.least is not None:
        return Tour(tour.least, search.run(_HASTE, budget.at_most(budget.seconds_left / 3)).route)
    return tour


class _Search:
    """The end counts as one more place."""

    def __init__(self, arcs: Arcs, start: Node, end: Node, places: Mapping[Node, int]) -> None:
        self._start = start
        self._places = {**places, end: max(places.values(), default=-1) + 1}
        self._count = self._places[end] + 1
        self._leaving: dict[Node, list[tuple[int, Node]]] = defaultdict(list)
        for index, (tail, head) in enumerate(arcs):
            self._leaving[tail].append((index, head))
        self._legs = {node: self._legs_from(node) for node in (start, *self._places)}
        self._visits = {node: self._visits_from(node) for node in self._legs}
        self._approaches = [
            sorted((self._visits[node][place], other) for node, other in places.items() if other != place)
            for place in range(self._count)
        ]

    def _legs_from(self, start: Node) -> dict[Node, Route]:
        """A shortest route to each place that can be met next."""
        routes: dict[Node, Route] = {}
        waiting: list[tuple[Node, Route]] = [(start, ())]
        for node, route in waiting:
            for index, head in self._leaving[node]:
                if head not in routes:
                    routes[head] = (*route, index)
                    if head not in self._places:
                        waiting.append((head, routes[head]))
        return {node: route for node, route in routes.items() if node in self._places}

    def _visits_from(self, start: Node) -> list[int]:
        """How many it takes to come to each place."""
        visits, seen, waiting = [_NEVER] * self._count, {start}, [(start, 1)]
        for node, count in waiting:
            for head in self._legs[node]:
                visits[self._places[head]] = min(visits[self._places[head]], count)
                if head not in seen:
                    seen.add(head)
                    waiting.append((head, count + 1))
        return visits

    def _still_needed(self, node: Node, left: int) -> int:
        """At least. One place that is left is come to from here, and each other from one that is left too."""
        total, saving = 0, -_NEVER if left else 0
        for place, from_here in enumerate(self._visits[node]):
            if left >> place & 1:
                if from_here == _NEVER:
                    return _NEVER
                from_other = next((n for n, other in self._approaches[place] if left >> other & 1), _NEVER)
                total, saving = total + from_other, max(saving, from_other - from_here)
        return total - saving

    def run(self, haste: int, budget: Budget) -> Tour:
        states = [(self._start, (1 << self._count) - 1, 0)]
        """A node, the places that are left, and the index of the state before."""
        fewest, queue = {states[0][:2]: 0}, [(0, 0, 0, 0)]
        while queue:
            outlook, _, visits, index = heappop(queue)
            node, left, _ = states[index]
            if not left:
                return Tour(visits - 1, self._route_to(index, states))
            if len(states) > _MOST_STATES or not budget.seconds_left:
                return Tour(max(outlook - 1, 0), None)
            for head in self._legs[node] if visits == fewest[node, left] else ():
                rest = left & ~(1 << self._places[head])
                if visits + 1 < fewest.get((head, rest), _NEVER):
                    fewest[head, rest] = visits + 1
                    if (needed := self._still_needed(head, rest)) < _NEVER:
                        heappush(queue, (visits + 1 + haste * needed, needed, visits + 1, len(states)))
                        states.append((head, rest, index))
        return Tour(None, None)

    def _route_to(self, index: int, states: Sequence[tuple[Node, int, int]]) -> Route:
        route: Route = ()
        while index:
            node, _, index = states[index]
            route = self._legs[states[index][0]][node] + route
        return route
