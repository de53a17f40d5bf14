"""Circled clues, and what it means to lie inside a polygon."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import and_

from solver.engine.model import Lit, Model, Rule
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.placements import Anchors
from solver.genres.shapelink.polygons import Polygons
from solver.genres.shapelink.shapes import (
    NE,
    NW,
    SE,
    STRIDE,
    SW,
    Mask,
    N,
    Room,
    S,
    Shape,
    cell_at,
    group_of,
    places_in,
)


def clear_of_districts(model: Model, clues: Clues, anchors: Anchors) -> Anchors:
    """Without the placements that fill a cell which every polygon fit for some circled clue encloses."""
    unfilled = 0
    for fits in _fitting(model, clues, anchors).values():
        unfilled |= reduce(and_, (inside for _, _, inside in fits))
    room = Room(clues.cells & ~unfilled)
    kept: Anchors = {}
    for shape, places in anchors.items():
        allowed = room.anchors(shape)
        if clear := [anchor for anchor in places if allowed >> anchor & 1]:
            kept[shape] = clear
    return kept


def _fitting(
    model: Model, clues: Clues, anchors: Mapping[Shape, Iterable[int]]
) -> dict[int, list[tuple[Shape, int, Mask]]]:
    """For each circled clue, the placements that could be its polygon, with the cells inside them.

    Nothing is drawn inside the clue's polygon, so the placement alone settles the size of the hole.
    """
    circles = sum(1 << place for place in clues.circled)
    fitting = defaultdict(list)
    for shape, places in anchors.items():
        model.budget.check()
        for anchor in places:
            inside = shape.inside << anchor & clues.cells
            if not inside & circles or (not model.explaining and inside & clues.on_polygons):
                continue
            for place in places_in(inside & circles):
                size = clues.circled[place]
                if size <= inside.bit_count() and group_of(1 << place, inside).bit_count() == size:
                    fitting[place].append((shape, anchor, inside))
    return fitting


def circled_clues(model: Model, clues: Clues, polygons: Polygons, empty: Mapping[int, Lit]) -> None:
    fitting = _fitting(model, clues, polygons.placed)
    for place in clues.circled:
        rule = model.clue("circled-clue", cell_at(place))
        rule.all_of([empty[place]])
        fits = [(polygons.placed[shape][anchor], inside) for shape, anchor, inside in fitting.get(place, ())]
        rule.any_of([literal for literal, _ in fits])
        for literal, inside in fits:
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
