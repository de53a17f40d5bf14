"""Flow's pruning of what polygons enclose, on boards too large for brute force."""

from itertools import combinations
from random import Random

from solver.catalogue import genre_of
from solver.engine.budget import Budget
from solver.engine.model import Model
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.placements import list_placements
from solver.genres.shapelink.shapes import Room, cell_at, mask_of, places_in, shapes_within
from solver.genres.shapelink.twins import overlapping_groups
from solver.genres.shapelink.variant import Variant
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

FLOW = genre_of("shapelink-flow")
FRAMES = (((0, 0), (0, 5), (4, 5), (4, 0)), ((0, 6), (0, 11), (4, 11), (4, 6)))
WITHIN_THE_FIRST = mask_of((row, column) for row in range(1, 4) for column in range(1, 5))


def framed_twins(random):
    """Puzzles with a solution in which the first frame holds twins, joined by a single step."""
    blank = Puzzle(FLOW.id, ((".",) * 12,) * 5)
    for shape in shapes_within(3, 4):
        for anchors in combinations(places_in(Room(WITHIN_THE_FIRST).anchors(shape)), 2):
            twins = [tuple(cell_at(anchor + start) for start, _, _ in shape.sides) for anchor in anchors]
            first, second = ([*map(cell_at, places_in(shape.filled << anchor))] for anchor in anchors)
            holes = blank.board.groups({*map(cell_at, places_in(WITHIN_THE_FIRST))} - {*first, *second})
            tokens = {(2, 8): "12"} | {min(hole): str(len(hole)) for hole in holes}
            tokens |= {random.choice(first): "?", random.choice(second): shape.family or "?"}
            puzzle = blank.with_tokens(tokens)
            steps = [(a, b) for a in first for b in second if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
            if steps and not FLOW.check(puzzle, Marks((*FRAMES, *twins), (((0, 5), (0, 6)), steps[0]))):
                yield puzzle


def test_a_polygon_that_can_hold_twins_is_kept():
    puzzles = list(framed_twins(Random(1)))
    assert len(puzzles) >= 20
    for puzzle in puzzles:
        listed = list_placements(
            Variant(covered=True, flow=True), Clues(puzzle), Model(Budget.of(600), 10**6)
        )
        corners = {
            tuple(cell_at(anchor + start) for start, _, _ in shape.sides)
            for shape, anchors in listed.items()
            for anchor in anchors
        }
        assert corners.issuperset(FRAMES), puzzle.grid


def test_the_placements_of_a_group_all_overlap():
    room = Room(mask_of((row, column) for row in range(6) for column in range(6)))
    for shape in shapes_within(6, 6):
        anchors = list(places_in(room.anchors(shape)))
        groups = overlapping_groups(shape, anchors)
        assert sorted(anchor for group in groups for anchor in group) == anchors
        for group in groups:
            assert all(shape.filled << a & shape.filled << b for a, b in combinations(group, 2))
