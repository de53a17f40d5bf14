"""Lists where each shape might lie, dropping what the clues rule out before any variable exists."""

from functools import cache

from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.shapes import Mask, Room, Shape, groups_in, places_in, shapes_within
from solver.genres.shapelink.variant import Variant
from solver.model import Model

Anchors = dict[Shape, list[int]]

_SMALLEST_POLYGON = 3


def list_placements(variant: Variant, clues: Clues, model: Model) -> Anchors:
    @cache
    def room(family: str | None) -> Room:
        if model.explaining:
            return Room(clues.cells)
        others = sum(1 << place for place, token in clues.shapes.items() if token != family)
        return Room(clues.cells & ~clues.numbered & ~others)

    @cache
    def can_enclose(inside: Mask) -> bool:
        return all(_can_account_for(part, variant, clues) for part in groups_in(inside))

    placements: Anchors = {}
    total = 0
    for shape in shapes_within(clues.board.height, clues.board.width):
        model.budget.check()
        anchors = list(places_in(room(shape.family).anchors(shape)))
        if anchors and shape.inside and not model.explaining:
            needs_clue = variant.covered and not variant.districts
            insides = ((anchor, shape.inside << anchor & clues.cells) for anchor in anchors)
            anchors = [
                anchor
                for anchor, inside in insides
                if not (needs_clue or inside & clues.numbered) or can_enclose(inside)
            ]
        if variant.flow:
            anchors = _with_possible_twin(shape, anchors)
        total += len(anchors)
        if total > model.breadth:
            model.narrowed = True
            break
        if anchors:
            placements[shape] = anchors
    return placements


def _can_account_for(part: Mask, variant: Variant, clues: Clues) -> bool:
    """Whether a walled-in group of cells could be made up of legal holes and polygons."""
    area = part.bit_count()
    numbers = [clues.numbers[place] for place in places_in(part & clues.numbered)]
    if sum(set(numbers)) > area:
        return False
    is_one_hole = not part & clues.on_polygons and all(number == area for number in numbers)
    if is_one_hole and (numbers or not variant.covered or variant.districts):
        return True
    # Otherwise some polygon has to fill part of it.
    return area - sum(set(numbers)) >= 1 and (part & ~clues.numbered).bit_count() >= _SMALLEST_POLYGON


def _with_possible_twin(shape: Shape, anchors: list[int]) -> list[int]:
    filled = shape.filled if anchors else 0
    return [
        anchor for anchor in anchors if any(not filled & filled << abs(anchor - other) for other in anchors)
    ]
