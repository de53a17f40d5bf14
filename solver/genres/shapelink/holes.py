"""Number clues, and the rule against ghosts."""

from collections import defaultdict
from collections.abc import Mapping

from solver.engine.model import Holds, Lit, Model, Rule
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.shapes import (
    Mask,
    cell_at,
    form_of,
    groups_in,
    grown,
    place_of,
    places_in,
)
from solver.rules.connected import connected

# A hole of five can lie round its clue in 315 ways, and one of six in 1296.
_LARGEST_LISTED = 4


class Holes:
    def __init__(self, model: Model, clues: Clues, empty: Mapping[int, Lit]) -> None:
        self._model, self._clues, self._empty = model, clues, empty
        self._listed: dict[Mask, Lit] = {}
        self.clued: dict[int, list[Lit]] = defaultdict(list)
        """For each place, the ways in which it can share a hole with a plain number."""
        for place, size in clues.plain.items():
            rule = model.clue("hole-clue", cell_at(place))
            rule.all_of([empty[place]])
            if size <= _LARGEST_LISTED:
                rule.any_of([self._hole(mask) for mask in self._polyominoes(place, size)])
            else:
                self._grow(rule, place, size)

    def forbid_ghosts(self) -> None:
        rule = self._model.rule("ghosts")
        by_form: dict[Mask, list[Lit]] = defaultdict(list)
        for mask, literal in self._listed.items():
            by_form[form_of(mask)].append(literal)
        for literals in by_form.values():
            rule.at_most_one(literals)

        def veto(holds: Holds) -> bool:
            seen: dict[Mask, Mask] = {}
            for hole in groups_in(sum(1 << place for place, empty in self._empty.items() if holds(empty))):
                if (first := seen.setdefault(form_of(hole), hole)) != hole:
                    rule.any_of([~literal for mask in (first, hole) for literal in self._signs(mask)])
                    return True
            return False

        self._model.vetoes.append(veto)

    def _reach(self, place: int, size: int) -> Mask:
        """The cells that this clue's hole might take."""
        allowed = self._clues.cells
        if not self._model.explaining:
            others = sum(1 << other for other, number in self._clues.numbers.items() if number != size)
            allowed &= ~self._clues.on_polygons & ~grown(others)
        reach = 1 << place
        for _ in range(size - 1):
            reach |= grown(reach) & allowed
        return reach

    def _polyominoes(self, place: int, size: int) -> list[Mask]:
        reach = self._reach(place, size)
        masks = {1 << place}
        for _ in range(size - 1):
            masks = {mask | 1 << near for mask in masks for near in places_in(grown(mask) & reach & ~mask)}
        if not self._model.explaining:
            masks = {mask for mask in masks if not grown(mask) & ~mask & self._clues.numbered}
        return sorted(masks)

    def _signs(self, hole: Mask) -> list[Lit]:
        """All of these hold just when exactly these cells are a hole."""
        rim = grown(hole) & ~hole & self._clues.cells
        return [*(self._empty[p] for p in places_in(hole)), *(~self._empty[p] for p in places_in(rim))]

    def _hole(self, mask: Mask) -> Lit:
        if mask not in self._listed:
            literal = self._listed[mask] = self._model.new()
            signs = self._signs(mask)
            self._model.define.all_of(signs, literal)
            self._model.define.any_of([literal, *(~sign for sign in signs)])
            for place in places_in(mask):
                self.clued[place].append(literal)
        return self._listed[mask]

    def _grow(self, rule: Rule, root: int, size: int) -> None:
        board = self._clues.board
        members = {cell_at(place): self._model.new() for place in places_in(self._reach(root, size))}
        rule.all_of([members[cell_at(root)]])
        rule.exactly(size, members.values())
        for cell, member in members.items():
            self.clued[place_of(cell)].append(member)
            rule.any_of([self._empty[place_of(cell)]], member)
            for near in board.neighbours(cell):
                joins = [members[near]] if near in members else []
                rule.any_of([~self._empty[place_of(near)], *joins], member)
        connected(rule, board, members, cell_at(root), size - 1)
