"""Where twins can lie. No path crosses a polygon, so what a polygon encloses has its twin in there too."""

from collections.abc import Iterable

from solver.genres.shapelink.shapes import Mask, Room, Shape, places_in

_SMALLEST_PAIR = 6
# More cells than this nearly always have room for twins, so looking is not worth the time.
_LARGEST_SEARCHED = 30


def with_possible_twin(shape: Shape, anchors: list[int]) -> list[int]:
    filled = shape.filled if anchors else 0
    return [
        anchor for anchor in anchors if any(not filled & filled << abs(anchor - other) for other in anchors)
    ]


def has_room_for_twins(free: Mask, to_fill: Mask, listed: dict[Shape, Mask]) -> bool:
    """Whether twins fit among the `free` cells, and each cell of `to_fill` could lie on one.

    `listed` has the anchors of every shape that is small enough, shortest perimeter first.
    """
    area = free.bit_count()
    if not _SMALLEST_PAIR <= area <= _LARGEST_SEARCHED:
        return area > _LARGEST_SEARCHED
    room = Room(free)
    for shape, anchors in listed.items():
        if 2 * shape.perimeter > area:
            break
        for anchor in with_possible_twin(shape, list(places_in(anchors & room.anchors(shape)))):
            to_fill &= ~(shape.filled << anchor)
            if not to_fill:
                return True
    return False


def overlapping_groups(shape: Shape, anchors: Iterable[int]) -> list[list[int]]:
    """The anchors, split so that any two placements in a group share a cell."""
    places = [place for place, _ in shape.steps]
    # The gaps between two anchors at which the placements overlap.
    clashes = sum(1 << gap for gap in {abs(first - second) for first in places for second in places})
    groups: list[list[int]] = []
    open_to: list[Mask] = []
    for anchor in sorted(anchors):
        for index, mask in enumerate(open_to):
            if mask >> anchor & 1:
                groups[index].append(anchor)
                open_to[index] &= clashes << anchor
                break
        else:
            groups.append([anchor])
            open_to.append(clashes << anchor)
    return groups
