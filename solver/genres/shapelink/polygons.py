"""The variables for polygons: placements are made of sides, sides of steps, and steps fill cells.

A placement thus costs four literals and not its whole perimeter, and what the search learns about a side
holds for every polygon that shares it.
"""

from collections import defaultdict

from solver.engine.model import FALSE, Lit, Model
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.placements import Anchors
from solver.genres.shapelink.shapes import OFFSETS, SE, SW, E, S, Shape, Side, places_in

FORWARD = (E, SE, S, SW)
"""The directions that lead to a later cell in reading order."""

Line = tuple[int, int]
"""Two neighbouring places, the lower first."""


class Polygons:
    def __init__(self, model: Model, clues: Clues, anchors: Anchors) -> None:
        self.placed: dict[Shape, dict[int, Lit]] = {}
        with_side: dict[Side, list[Lit]] = defaultdict(list)
        for shape, places in anchors.items():
            model.budget.check()
            placed = self.placed[shape] = {anchor: model.new() for anchor in places}
            for start, direction, length in shape.sides:
                for anchor, literal in placed.items():
                    with_side[anchor + start, direction, length].append(literal)

        with_step: dict[tuple[int, int], list[Lit]] = defaultdict(list)
        for (start, direction, length), literals in with_side.items():
            side = model.define.one_of(literals)
            for index in range(length):
                with_step[start + index * OFFSETS[direction], direction].append(side)
        self._steps = {step: model.define.one_of(sides) for step, sides in with_step.items()}

        touching = model.rule("touching")
        self.fills: dict[int, Lit] = {}
        self.lines: dict[Line, Lit] = {}
        for place in places_in(clues.cells):
            fills = self.fills[place] = touching.one_of(self.leaving(place, d) for d in range(8))
            touching.exactly(1, [~fills, *(self.arriving(place, d) for d in range(8))])
            for direction in FORWARD:
                near = place + OFFSETS[direction]
                if clues.cells >> near & 1:
                    both_ways = [self.leaving(place, direction), self.leaving(near, (direction + 4) % 8)]
                    self.lines[place, near] = model.define.one_of(both_ways)

    def leaving(self, place: int, direction: int) -> Lit:
        """A polygon, walked clockwise, leaves this place in this direction."""
        return self._steps.get((place, direction), FALSE)

    def arriving(self, place: int, direction: int) -> Lit:
        return self.leaving(place - OFFSETS[direction], direction)
