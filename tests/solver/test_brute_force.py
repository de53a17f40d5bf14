"""The model against the checker: on small boards, try every drawing."""

from collections import defaultdict
from itertools import combinations, permutations
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.explain.conflict import explaining_model, fewest_clues
from solver.genres.shapelink import holes
from solver.genres.shapelink.geometry import encloses, family_of, outline_of
from solver.genres.shapelink.shapes import Room, cell_at, mask_of, places_in, shapes_within
from solver.puzzle.board import COMPASS_STEPS
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import cells_along, closed, corners_of, is_straight
from solver.rules import connected
from tests.solver.kit import VARIANTS, puzzle_of

BASIC = genre_of("shapelink-basic")


def every_polygon(blank):
    found = {}
    for count in (3, 4):
        for first, *rest in combinations(sorted(blank.board.cells), count):
            for order in permutations(rest):
                corners = (first, *order)
                legal = order[0] < order[-1] and all(map(is_straight, corners, (*order, first)))
                if legal and corners_of(corners) == corners and not BASIC.check(blank, Marks((corners,))):
                    found[corners] = frozenset(cells_along(closed(corners)))
    return found


def packings(polygons):
    yield ()
    for index, (corners, cells) in enumerate(polygons):
        for rest in packings([other for other in polygons[index + 1 :] if cells.isdisjoint(other[1])]):
            yield (corners, *rest)


def routings(board, pairs, free):
    if not pairs:
        yield ()
        return
    (start, goal), *others = pairs
    trails = [(cell,) for cell in start]
    for trail in trails:
        for near in board.neighbours(trail[-1], COMPASS_STEPS):
            if near in goal:
                yield from (((*trail, near), *rest) for rest in routings(board, others, free - set(trail)))
            elif near in free and near not in trail:
                trails.append((*trail, near))


def drawings(blank, flow):
    polygons = every_polygon(blank)
    for packing in packings(list(polygons.items())):
        twins = defaultdict(list)
        for corners in packing:
            twins[outline_of(corners)].append(polygons[corners])
        if not flow:
            yield Marks(packing)
        elif all(len(pair) == 2 for pair in twins.values()):
            free = blank.board.cells.difference(*(polygons[corners] for corners in packing))
            yield from (Marks(packing, paths) for paths in routings(blank.board, list(twins.values()), free))


def clued(blank, drawing, random):
    """Mostly true clues for a drawing, so that many of the puzzles have solutions."""
    tokens = {}
    for corners in drawing.polygons:
        for cell in cells_along(closed(corners)):
            if random.random() < 0.12:
                tokens[cell] = random.choice(["?", family_of(corners) or "?"])
    lines = (*map(closed, drawing.polygons), *drawing.paths)
    for hole in blank.board.groups(blank.board.cells.difference(*map(cells_along, lines))):
        inside = any(encloses(corners, min(hole)) for corners in drawing.polygons)
        circled = blank.genre.endswith("districts") and (inside or random.random() < 0.05)
        for cell in random.sample(sorted(hole), min(len(hole), random.choice([0, 1, 1, 1, 1, 1, 2]))):
            tokens[cell] = f"({len(hole)})" if circled else str(len(hole))
    return blank.with_tokens(tokens)


BOARDS = (". . . . / . . . . / . . . .", "- . . . / . . . . / . . # . / . . . -", ". . . . . . / . . . . . .")


@pytest.mark.parametrize("rows", BOARDS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_solver_finds_just_the_drawings_that_the_checker_accepts(variant, rows, monkeypatch):
    blank = puzzle_of(variant, rows)
    genre = genre_of(blank.genre)
    random = Random(f"{variant} {rows}")
    everything = list(drawings(blank, variant == "flow"))
    filled = [{c for s in (*map(closed, d.polygons), *d.paths) for c in cells_along(s)} for d in everything]
    enclosing = [
        drawing
        for drawing, cells in zip(everything, filled, strict=True)
        if any(encloses(corners, cell) for corners in drawing.polygons for cell in blank.board.cells - cells)
    ]
    solvable = 0
    for trial in range(12):
        # Small boards have small holes, so the encodings meant for large ones get their turn by force.
        monkeypatch.setattr(holes, "_LARGEST_LISTED", (4, 0, 0)[trial % 3])
        monkeypatch.setattr(connected, "_LONGEST_LAYERED_REACH", (16, 16, 0)[trial % 3])
        puzzle = clued(blank, random.choice(enclosing if enclosing and trial % 2 else everything), random)
        numbers = {cell for cell, token in puzzle.clues.items() if token.strip("()").isdecimal()}
        expected = {
            genre.essence(drawing)
            for drawing, cells in zip(everything, filled, strict=True)
            if cells.isdisjoint(numbers) and not genre.check(puzzle, drawing)
        }
        answers = find_answers(puzzle, Budget.of(600), limit=10**6)
        assert answers.complete
        assert len(answers.found) == len(expected), puzzle.grid
        assert set(map(genre.essence, answers.found)) == expected
        budget = Budget.of(600)
        refuted = fewest_clues(explaining_model(puzzle, budget), budget, puzzle.clues)
        assert (refuted is None) == bool(expected), puzzle.grid
        solvable += bool(expected)
    assert solvable >= 2


def test_the_shape_table_has_every_polygon_with_its_family_and_its_inside():
    blank = Puzzle("shapelink-basic", ((".",) * 5,) * 5)
    expected = every_polygon(blank)
    room = Room(mask_of(blank.board.cells))
    listed = []
    for shape in shapes_within(5, 5):
        for anchor in places_in(room.anchors(shape)):
            corners = tuple(cell_at(anchor + start) for start, _, _ in shape.sides)
            listed.append(corners if corners in expected else (corners[0], *corners[:0:-1]))
            inside = [cell for cell in blank.board.cells - expected[listed[-1]] if encloses(corners, cell)]
            assert shape.family == family_of(corners)
            assert shape.filled << anchor == mask_of(expected[listed[-1]])
            assert shape.inside << anchor == mask_of(inside)
    assert sorted(listed) == sorted(expected)
