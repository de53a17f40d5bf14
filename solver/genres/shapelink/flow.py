"""Twins, and the paths between them."""

from collections import Counter, defaultdict
from itertools import combinations

from solver.engine.model import FALSE, Holds, Lit, Model
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.polygons import Line, Polygons
from solver.genres.shapelink.shapes import OFFSETS, STRIDE, cell_at
from solver.genres.shapelink.twins import overlapping_groups


class Flow:
    """Paths are undirected links: two at each cell of a path, and one to each polygon."""

    def __init__(self, model: Model, clues: Clues, polygons: Polygons) -> None:
        self._model, self._polygons = model, polygons
        self._rule = model.rule("paths")
        closed = 0 if model.explaining else clues.numbered
        self.links: dict[Line, Lit] = {
            (first, second): model.new()
            for first, second in polygons.lines
            if not closed & (1 << first | 1 << second)
        }
        self.drawn = {
            line: self._rule.one_of([literal, self.links.get(line, FALSE)])
            for line, literal in polygons.lines.items()
        }
        self.fills: dict[int, Lit] = {}
        """Filled by a polygon or a path."""
        self._on_path: dict[int, Lit] = {}
        self._ends: dict[int, Lit] = {}
        self._pair_up()
        self._count_links()
        self._one_end_each()
        self._join_twins_only(clues)
        self._forbid_loops()

    def _pair_up(self) -> None:
        rule = self._model.rule("twins")
        for shape, placed in self._polygons.placed.items():
            # Sums are slow to propagate, so this one has a term for each group and not for each placement.
            groups = [
                self._model.define.one_of(placed[anchor] for anchor in group)
                for group in overlapping_groups(shape, placed)
            ]
            used = self._model.new()
            rule.none_of(groups, ~used)
            rule.exactly(2, [*groups, ~used, ~used])

    def _count_links(self) -> None:
        rule = self._rule
        at: dict[int, list[Lit]] = defaultdict(list)
        for line, link in self.links.items():
            for place in line:
                at[place].append(link)
        for place, on_polygon in self._polygons.fills.items():
            links = at[place]
            on_path = self._on_path[place] = self._model.new() if links else FALSE
            end = self._ends[place] = self._model.new() if links else FALSE
            self.fills[place] = rule.one_of([on_polygon, on_path])
            rule.any_of([on_polygon], end)
            rule.none_of(links, ~on_path, ~end)
            rule.any_of(links, end)
            rule.at_most_one(links, ~on_path)
            rule.between(links, 0, 2)
            for link in links:
                rule.any_of([other for other in links if other != link], on_path)

    def _one_end_each(self) -> None:
        """Clockwise from the anchor, `passed` must turn true just once: at the end of the path."""
        model, rule, polygons = self._model, self._rule, self._polygons
        anchored: dict[int, list[Lit]] = defaultdict(list)
        for placed in polygons.placed.values():
            for anchor, literal in placed.items():
                anchored[anchor].append(literal)
        passed = {place: model.new() for place in polygons.fills}
        for place, on_polygon in polygons.fills.items():
            anchor = model.define.one_of(anchored[place])
            carried = model.new()
            rule.exactly(1, [carried, self._ends[place], ~passed[place]])
            rule.none_of([carried], anchor)
            rule.any_of([on_polygon], carried)
            for direction, offset in enumerate(OFFSETS):
                if (step := polygons.arriving(place, direction)) != FALSE:
                    rule.any_of([passed[place - offset]], step, anchor)
                    rule.any_of([passed[place - offset]], step, carried)
                    rule.any_of([carried, anchor], step, passed[place - offset])

    def _join_twins_only(self, clues: Clues) -> None:
        """Each polygon is labelled with its shape, in binary, and every line carries the label on.

        The low bits give the family, so a shape clue sets them before its polygon is known.
        """
        model, rule = self._model, self._rule
        families = {family: code for code, family in enumerate(sorted(set(clues.shapes.values())), 1)}
        family_bits = len(families).bit_length()
        members: Counter[int] = Counter()
        codes = {}
        for shape in self._polygons.placed:
            family = families.get(shape.family or "", 0)
            codes[shape] = members[family] << family_bits | family
            members[family] += 1
        width = max(family_bits, max(codes.values(), default=0).bit_length())
        labels = {place: [model.new() for _ in range(width)] for place in self.fills}
        for place, label in labels.items():
            rule.none_of(label, ~self.fills[place])
        for shape, placed in self._polygons.placed.items():
            for anchor, literal in placed.items():
                rule.all_of(_spelling(codes[shape], labels[anchor]), literal)
        for place, token in clues.shapes.items():
            spelling = _spelling(families[token], labels[place][:family_bits])
            model.clue("shape-clue", cell_at(place)).all_of(spelling)
        for (first, second), drawn in self.drawn.items():
            for here, there in zip(labels[first], labels[second], strict=True):
                rule.same(here, there, drawn)

    def _forbid_loops(self) -> None:
        """Loops within two cells by two are the commonest, so they go at once, and others as they arise."""
        for place in self.fills:
            block = (place, place + 1, place + STRIDE, place + STRIDE + 1)
            triangles = [list(combinations(corners, 2)) for corners in combinations(block, 3)]
            square = [(block[a], block[b]) for a, b in ((0, 1), (0, 2), (1, 3), (2, 3))]
            for loop in (*triangles, square):
                if all(line in self.links for line in loop):
                    self._rule.any_of([~self.links[line] for line in loop])
        self._model.vetoes.append(self._veto_loops)

    def _veto_loops(self, holds: Holds) -> bool:
        trails: dict[int, set[Line]] = defaultdict(set)
        vetoed = False
        for line, link in self.links.items():
            if holds(link):
                trail = trails[line[0]] | trails[line[1]] | {line}
                places = {place for joined in trail for place in joined}
                trails.update(dict.fromkeys(places, trail))
                if len(places) == len(trail):
                    # This rules out every way of threading a loop through these cells.
                    among = [link for joined, link in self.links.items() if places.issuperset(joined)]
                    self._rule.between(among, 0, len(places) - 1)
                    vetoed = True
        return vetoed


def _spelling(code: int, bits: list[Lit]) -> list[Lit]:
    return [bit if code >> index & 1 else ~bit for index, bit in enumerate(bits)]
