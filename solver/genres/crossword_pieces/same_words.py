"""Two crosswords hold the same words if their letters pair off, and neighbours in a word pair off too."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from solver.engine.model import FALSE, TRUE, Lit, Rule
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import VOID
from solver.rules.loose_pieces import Held


class _Seat(NamedTuple):
    """A cell as a part of a word that runs one way."""

    cell: Cell
    step: Cell

    def beside(self, sign: int) -> "_Seat":
        return _Seat((self.cell[0] + sign * self.step[0], self.cell[1] + sign * self.step[1]), self.step)


def same_words(rule: Rule, held: Held, first: frozenset[Cell], second: frozenset[Cell]) -> None:
    model = rule.model

    def lettered(seat: _Seat) -> Lit:
        if seat.cell not in held:
            return FALSE
        return ~held[seat.cell][VOID] if VOID in held[seat.cell] else TRUE

    ones, others = ([_Seat(*each) for each in product(sorted(f), ((0, 1), (1, 0)))] for f in (first, second))
    paired = {seats: model.new() for seats in product(ones, others)}
    partners: dict[_Seat, list[Lit]] = defaultdict(list)
    alike = {(a, b): _alike(rule, held[a], held[b]) for a, b in product(sorted(first), sorted(second))}
    for (one, other), literal in paired.items():
        partners[one].append(literal)
        partners[other].append(literal)
        rule.all_of([alike[one.cell, other.cell]], literal)
        for sign in (-1, 1):
            onward = one.beside(sign), other.beside(sign)
            for seat in onward:
                rule.all_of([paired.get(onward, FALSE)], literal, lettered(seat))
    for seat, literals in partners.items():
        has_partner, beside = rule.one_of(literals), [lettered(seat.beside(sign)) for sign in (-1, 1)]
        rule.all_of([lettered(seat)], has_partner)
        rule.any_of(beside, has_partner)
        for neighbour in beside:
            rule.all_of([has_partner], lettered(seat), neighbour)


def _alike(rule: Rule, one: dict[str, Lit], other: dict[str, Lit]) -> Lit:
    """A literal that holds only if two cells hold the same."""
    alike = rule.model.new()
    for token in sorted(one.keys() | other.keys()):
        rule.same(one.get(token, FALSE), other.get(token, FALSE), alike)
    return alike
