"""Rules that are told one cell at a time, such as a running total, as a decision diagram."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from solver.engine.model import FALSE, TRUE, Lit, Rule

State = TypeVar("State", bound=Hashable)
_Node = tuple[tuple[int, int], ...]
"""Its arcs: a number, and the index of the node in the next layer that this number leads to."""


def follow(
    rule: Rule,
    cells: Sequence[Sequence[Lit]],
    start: State,
    step: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
) -> None:
    """The numbers in the cells lead from `start` to a state that is accepted.

    Each cell has a literal for each number from 1. `step` gives None for a number that cannot come next.
    """
    layers = _diagram(rule, cells, start, step, accepts)
    if not layers[0]:
        return rule.any_of([])
    reached = {0: TRUE}
    for literals, nodes in zip(cells, layers, strict=True):
        by_number: dict[int, list[Lit]] = defaultdict(list)
        by_target: dict[int, list[Lit]] = defaultdict(list)
        for index, arcs in enumerate(nodes):
            taken = [rule.model.new() for _ in arcs]
            rule.exactly(1, [~reached[index], *taken])
            for (number, target), literal in zip(arcs, taken, strict=True):
                by_number[number].append(literal)
                by_target[target].append(literal)
        for number, literal in enumerate(literals, start=1):
            rule.exactly(1, [~literal, *by_number[number]])
        reached = {target: rule.one_of(arriving) for target, arriving in by_target.items()}
    return None


def _diagram(
    rule: Rule,
    cells: Sequence[Sequence[Lit]],
    start: State,
    step: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
) -> list[list[_Node]]:
    """A layer for each cell. Dead ends are dropped, and states with the same future share a node."""
    moves: list[dict[State, dict[int, State]]] = []
    states = [start]
    for literals in cells:
        rule.model.budget.check()
        numbers = [number for number, literal in enumerate(literals, start=1) if literal != FALSE]
        moves.append({s: {n: to for n in numbers if (to := step(s, n)) is not None} for s in states})
        states = list(dict.fromkeys(to for onward in moves[-1].values() for to in onward.values()))
    layers: list[list[_Node]] = []
    alive = dict.fromkeys(filter(accepts, states), 0)
    for layer in reversed(moves):
        nodes: dict[_Node, int] = {}
        arcs = {
            s: tuple((n, alive[to]) for n, to in onward.items() if to in alive) for s, onward in layer.items()
        }
        alive = {state: nodes.setdefault(node, len(nodes)) for state, node in arcs.items() if node}
        layers.append(list(nodes))
    return layers[::-1]
