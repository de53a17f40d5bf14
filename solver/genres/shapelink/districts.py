"""Circled clues, and what it means to lie inside a polygon."""

from collections import defaultdict
from collections.abc import Mapping

from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.polygons import Polygons
from solver.genres.shapelink.shapes import NE, NW, SE, STRIDE, SW, N, S, cell_at, group_of, places_in
from solver.model import Lit, Model, Rule


def circled_clues(model: Model, clues: Clues, polygons: Polygons, empty: Mapping[int, Lit]) -> None:
    """Nothing is drawn inside the clue's polygon, so the placement alone settles the size of the hole."""
    circles = sum(1 << place for place in clues.circled)
    fitting: dict[int, list[tuple[Lit, int]]] = defaultdict(list)
    for shape, placed in polygons.placed.items():
        model.budget.check()
        for anchor, literal in placed.items():
            inside = shape.inside << anchor & clues.cells
            if not model.explaining and inside & clues.on_polygons:
                continue
            for place in places_in(inside & circles):
                if group_of(1 << place, inside).bit_count() == clues.circled[place]:
                    fitting[place].append((literal, inside))
    for place in clues.circled:
        rule = model.clue("circled-clue", cell_at(place))
        rule.all_of([empty[place]])
        rule.any_of([literal for literal, _ in fitting[place]])
        for literal, inside in fitting[place]:
            rule.all_of([empty[cell] for cell in places_in(inside)], literal)


class Enclosure:
    """Just below a row's centres, a clockwise polygon is entered where it rises and left where it falls."""

    def __init__(self, model: Model, polygons: Polygons) -> None:
        self._rows: dict[int, list[tuple[int, Lit, Lit]]] = defaultdict(list)
        for place in polygons.fills:
            rises = model.define.one_of(polygons.arriving(place, direction) for direction in (NW, N, NE))
            falls = model.define.one_of(polygons.leaving(place, direction) for direction in (SE, S, SW))
            self._rows[place // STRIDE].append((place, rises, falls))

    def require(self, rule: Rule, place: int, *when: Lit) -> None:
        """An unfilled place is inside some polygon. Either half of the row would do; both prune sooner."""
        row = self._rows[place // STRIDE]
        from_left = [(rises, falls) for other, rises, falls in row if other < place]
        from_right = [(falls, rises) for other, rises, falls in row if other > place]
        for crossings in (from_left, from_right):
            rule.any_of([enters for enters, _ in crossings], *when)
            literals = [literal for enters, leaves in crossings for literal in (enters, ~leaves)]
            rule.between(literals, len(crossings) + 1, len(literals), *when)
