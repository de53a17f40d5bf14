"""Lists where each shape might lie, dropping what the clues rule out before any variable exists."""

from functools import cache

from solver.engine.model import Model
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.shapes import Mask, Room, Shape, form_of, groups_in, places_in, shapes_within
from solver.genres.shapelink.twins import has_room_for_twins, with_possible_twin
from solver.genres.shapelink.variant import Variant

Anchors = dict[Shape, list[int]]

_SMALLEST_POLYGON = 3


def list_placements(variant: Variant, clues: Clues, model: Model) -> Anchors:
    @cache
    def room(family: str | None) -> Room:
        if model.explaining:
            return Room(clues.cells)
        others = sum(1 << place for place, token in clues.shapes.items() if token != family)
        return Room(clues.cells & ~clues.numbered & ~others)

    # What lies inside a polygon has a shorter perimeter, and so is listed before it.
    listed: dict[Shape, Mask] = {}
    clued = clues.numbered | clues.on_polygons
    verdicts: dict[tuple[Mask, bool], bool] = {(0, False): True}

    def can_enclose(inside: Mask) -> bool:
        # Cells with no clue among them get the same verdict wherever they lie.
        key = (inside, True) if inside & clued else (inside and form_of(inside), False)
        if key not in verdicts:
            verdicts[key] = _can_account_for(inside, variant, clues, listed)
        return verdicts[key]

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
            anchors = with_possible_twin(shape, anchors)
        total += len(anchors)
        if total > model.breadth:
            model.narrowed = True
            break
        if anchors:
            placements[shape] = anchors
            if variant.flow:
                listed[shape] = sum(1 << anchor for anchor in anchors)
    return placements


def _can_account_for(inside: Mask, variant: Variant, clues: Clues, listed: dict[Shape, Mask]) -> bool:
    """Whether the cells inside a polygon could be made up of legal holes and lines."""
    unsettled = [part for part in groups_in(inside) if not _is_one_hole(part, variant, clues)]
    if not all(_can_be_divided(part, clues) for part in unsettled):
        return False
    if unsettled and variant.flow:
        return has_room_for_twins(inside & ~clues.numbered, inside & clues.on_polygons, listed)
    return True


def _is_one_hole(part: Mask, variant: Variant, clues: Clues) -> bool:
    """Whether a walled-in group of cells is a legal hole as it stands."""
    if part & clues.on_polygons:
        return False
    if numbers := _numbers_in(part, clues):
        return numbers == {part.bit_count()}
    return not variant.covered or variant.districts


def _can_be_divided(part: Mask, clues: Clues) -> bool:
    """Whether lines could fill some of a walled-in group of cells, and leave enough for its numbers."""
    spare = part.bit_count() - sum(_numbers_in(part, clues))
    return spare >= 1 and (part & ~clues.numbered).bit_count() >= _SMALLEST_POLYGON


def _numbers_in(part: Mask, clues: Clues) -> set[int]:
    return {clues.numbers[place] for place in places_in(part & clues.numbered)}
