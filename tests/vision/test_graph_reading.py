"""Drawn graphs, from our prints and from other people's."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import shapely

from benchmarks.classics import solved_on
from benchmarks.samples import print_of
from solver.catalogue import all_genres, genres_named
from solver.files.typed import word
from solver.puzzle.graphs import neighbours
from solver.puzzle.patches import LEFT, RIGHT
from tests.solver.classics import sample
from tests.vision.graph_prints import boxes_print, pegs_print, quilt_print
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE
from vision.input.page import Page
from vision.pipeline import read_page
from vision.read.graphs.reader import read_graphs

GRAPHS = [genre for genre in all_genres() if genre.section == "Graphs"]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in (1, 2, 3))]


def seen(picture, seed, is_photo):
    """The one reading, and where points of the print lie in what was read."""
    photo = photograph(picture, seed, Damage(rotation=90 * seed + 5)) if is_photo else None
    (reading,) = read_graphs(Page(photo.picture if photo else picture), GRAPHS, forced=False)
    assert reading.problem is None
    return reading, photo.to_photo if photo else np.array


def cells_under(reading, points):
    """A mark in each of these cells lands on its point."""
    cells = sorted(reading.puzzle.board.cells)
    apart = np.linalg.norm(np.asarray(points)[:, None] - reading.mesh.to_pixels(cells), axis=-1)
    assert apart.min(axis=1).max() < 0.2 * reading.mesh.cell_size
    return [cells[index] for index in apart.argmin(axis=1)]


@pytest.mark.parametrize("is_photo", [pytest.param(False, marks=pytest.mark.full), True])
@pytest.mark.parametrize("seed", SEEDS)
class TestOtherPrinters:
    def test_pegs(self, seed, is_photo):
        picture, pairs, pegs = pegs_print(seed)
        reading, moved = seen(picture, seed, is_photo)
        numbers = {cell: int(token) for cell, token in reading.puzzle.clues.items()}
        numbers |= {cell: number for number, cell in enumerate(cells_under(reading, moved(pegs)), 1)}
        joined = [tuple(sorted(map(numbers.get, edge.cells))) for edge in reading.puzzle.edges]
        assert sorted(joined) == sorted([*pairs] * 2)

    def test_boxes(self, seed, is_photo):
        picture, names, pairs, boxes = boxes_print(seed)
        reading, moved = seen(picture, seed, is_photo)
        cells, near = cells_under(reading, moved(boxes)), neighbours(reading.puzzle)
        assert sorted(reading.puzzle.banks["names"]) == sorted(map(word, names))
        assert {tuple(sorted(map(cells.index, near[circle]))) for circle in reading.puzzle.clues} == pairs

    def test_quilt(self, seed, is_photo):
        picture, middles, colours, pairs = quilt_print(seed)
        reading, moved = seen(picture, seed, is_photo)
        puzzle, places = reading.puzzle, reading.mesh.from_pixels(moved(middles))
        shapes = {cell: shapely.Polygon(ring) for cell, ring in puzzle.outlines.items()}
        cells = [next(cell for cell in shapes if shapely.contains_xy(shapes[cell], *at)) for at in places]
        sides = {cell: {"start": LEFT, "finish": RIGHT}.get(token) for cell, token in puzzle.clues.items()}
        numbers = sides | {cell: number for number, cell in enumerate(cells)}
        assert {tuple(sorted(map(numbers.get, edge.cells))) for edge in puzzle.edges} == pairs
        read = [puzzle.tokens[cell] for cell in cells]
        assert list(map(read.index, read)) == list(map(colours.index, colours))


@pytest.mark.full
@pytest.mark.parametrize("genre", [genre.id for genre in GRAPHS])
def test_a_print_is_solved_by_its_caption_and_with_none_only_once_it_is_named(genre):
    puzzle = sample(genre)
    (solved,) = solved_on(Page(print_picture(puzzle, cell_size=44).picture))
    assert (solved.status, solved.doubts) == ("unique", ())
    assert print_of(solved.puzzle, HOUSE_STYLE) == print_of(puzzle, HOUSE_STYLE)
    bare = Page(print_picture(puzzle, cell_size=44, captioned=False).picture)
    assert [each for each in solved_on(bare) if each.solution] == []
    (named,) = solved_on(bare, genre)
    assert print_of(named.puzzle, HOUSE_STYLE) == print_of(puzzle, HOUSE_STYLE)


def test_a_line_that_leads_to_no_peg_turns_the_graph_down():
    page = Page(pegs_print(0, title="", loose_end=True)[0])
    (reading,) = read_page(page, genres_named("elastic-bands"), forced=True).boards
    assert "could not be followed" in str(reading.problem)


def test_a_page_with_no_graph_says_what_was_sought():
    page = Page(print_picture(replace(sample("hashi"), title=None), cell_size=30).picture)
    assert (
        "a rectangle of plain patches"
        in read_page(page, genres_named("patchwork-quilt"), forced=True).advice[0]
    )


def test_a_name_that_is_written_in_a_box_turns_the_graph_down():
    puzzle = sample("band-it")
    printed = print_picture(puzzle)
    box = min(cell for cell in neighbours(puzzle) if puzzle.tokens[cell] == ".")
    x, y = printed.mesh.to_pixels(box).round().astype(int).tolist()
    picture = cv2.putText(
        printed.picture.copy(), "KIWI", (x - 30, y + 9), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (40,) * 3, 2
    )
    (reading,) = read_graphs(Page(picture), GRAPHS, forced=False)
    assert "written in its boxes" in str(reading.problem)
