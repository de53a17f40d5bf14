"""A walk with a state, such as a place and a heading, told one turn at a time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from solver.engine.model import Lit, Rule

State = TypeVar("State", bound=Hashable)
Key = TypeVar("Key", bound=Hashable)


def walk(
    rule: Rule,
    starts: Iterable[State],
    onward: Callable[[State], Iterable[State]],
    may_end: Callable[[State], bool],
    longest: int,
) -> list[dict[State, Lit]]:
    """For each of up to `longest` turns, that the walk is in each state. After its end it is in none.

    A state may come again. What depends on the walk so far, such as a ban on that, is for the caller to add.
    """
    following = cache(lambda state: tuple(dict.fromkeys(onward(state))))
    layers = [list(dict.fromkeys(starts))]
    while len(layers) < longest:
        rule.model.budget.check()
        layers.append(list(dict.fromkeys(to for state in layers[-1] for to in following(state))))
    alive: set[State] = set()
    for layer in reversed(layers):
        layer[:] = [state for state in layer if may_end(state) or not alive.isdisjoint(following(state))]
        alive = set(layer)
    turns = [{state: rule.model.new() for state in layer} for layer in layers if layer]
    rule.exactly(1, turns[0].values() if turns else ())
    for now, then in zip(turns, [*turns[1:], {}], strict=False):
        rule.at_most_one(then.values())
        sources: dict[State, list[Lit]] = defaultdict(list)
        for state, literal in now.items():
            targets = [to for to in following(state) if to in then]
            for target in targets:
                sources[target].append(literal)
            if not may_end(state):
                rule.any_of([then[target] for target in targets], literal)
        for state, literal in then.items():
            rule.any_of(sources[state], literal)
    return turns


def visits(
    rule: Rule, turns: Sequence[Mapping[State, Lit]], key: Callable[[int, State], Key | None]
) -> dict[Key, Lit]:
    """For each key of a turn and a state, such as a place, that the walk has it. It may do so only once."""
    alike: dict[Key, list[Lit]] = defaultdict(list)
    for turn, states in enumerate(turns):
        for state, literal in states.items():
            if (own := key(turn, state)) is not None:
                alike[own].append(literal)
    return {own: rule.one_of(literals) for own, literals in alike.items()}
