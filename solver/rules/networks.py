"""Places that must all be joined to one another, by links of any kind."""

from collections.abc import Collection, Iterable, Mapping

from solver.engine.model import Holds, Lit, Rule
from solver.puzzle.board import Cell
from solver.puzzle.strokes import Step


def all_joined(rule: Rule, places: Collection[Cell], links: Mapping[Step, Lit]) -> None:
    """Some link leads out of every group. Groups are many, so each is stated when a candidate cuts it off."""

    def leads_out(group: Collection[Cell]) -> None:
        rule.any_of([link for (a, b), link in links.items() if (a in group) != (b in group)])

    def is_split(holds: Holds) -> bool:
        groups = _groups(places, (pair for pair, link in links.items() if holds(link)))
        for group in groups if len(groups) > 1 else ():
            leads_out(group)
        return len(groups) > 1

    # Most groups that get cut off are pairs, and hints can follow only what is stated.
    for pair in links if len(places) > 2 else ():
        leads_out(pair)
    rule.model.vetoes.append(is_split)


def _groups(places: Collection[Cell], pairs: Iterable[Step]) -> list[set[Cell]]:
    owners = {place: {place} for place in places}
    for first, second in pairs:
        small, large = sorted((owners[first], owners[second]), key=len)
        if small is not large:
            large |= small
            owners |= dict.fromkeys(small, large)
    return list({id(group): group for group in owners.values()}.values())
