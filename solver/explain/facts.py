"""The literals of a model that a person can see: that a mark is there, or that it is not."""

from typing import NamedTuple

from solver.engine.model import FALSE, TRUE, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell


class Fact(NamedTuple):
    atom: Atom
    holds: bool

    @property
    def cell(self) -> Cell:
        return self.atom.cells[0]

    @property
    def is_written(self) -> bool:
        return self.atom.kind == "written"


def facts_of(model: Model, *, unspoken_gaps: bool = False) -> dict[Lit, Fact]:
    facts: dict[Lit, Fact] = {}
    for atom, literal in (*model.marks.items(), *model.shown.items()):
        if literal not in (TRUE, FALSE) and not (literal in facts and facts[literal].holds):
            # Where a cell has two symbols to choose from, "is 1" says more than "is not 0".
            facts[literal] = Fact(atom, True)
            facts.setdefault(~literal, Fact(atom, False))
    if unspoken_gaps:
        return {literal: fact for literal, fact in facts.items() if fact.holds or fact.atom.kind != "step"}
    return facts
