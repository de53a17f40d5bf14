"""What is printed on square boards besides text: circles, stones, signs, greys, walls and crowds of ships."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genre_of
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE, Style
from vision.find.grid import grids_on, placed_grid
from vision.find.ruled.finder import find_lattices
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.doubts import doubts_of
from vision.read.readers import read_grid
from vision.read.seen import SeenGrid
from vision.read.unexplained import Leftovers, leftovers

CELL = 44


def sample(genre):
    return puzzlelens.load(min((SAMPLES / genre).glob("*.toml")))


def printed(puzzle, style=HOUSE_STYLE):
    return print_picture(replace(puzzle, banks={}), cell_size=CELL, style=style, margin=1.5, captioned=False)


def seen_in(picture):
    pyramid = Pyramid.in_grey(picture)
    (grid,) = [seen for lattice in find_lattices(pyramid)[0] for seen in grids_on(pyramid, lattice)]
    return SeenGrid(Page(picture), pyramid, grid)


def read_as(picture, genre):
    return read_grid(genre_of(genre).layout, seen_in(picture))


def photo_of(puzzle, style=HOUSE_STYLE):
    return photograph(printed(puzzle, style).picture, 2, Damage(shadow=0.45, clutter=0)).picture


def read_photo(puzzle):
    return read_as(photo_of(puzzle), puzzle.genre)


def pixel(mesh, row, column):
    return np.round(mesh.to_pixels((row, column))).astype(int).tolist()


@pytest.mark.parametrize(
    ("genre", "style"),
    [
        ("alternate-corners", Style(circle_radius=0.4, shape_weight=0.025)),
        ("take-circles", Style(circle_radius=0.22)),
        ("pass-squares", Style(cell_grey=0.55)),
        ("pass-squares", Style(cell_grey=0.82)),
        ("houses-and-trees", Style()),
        ("square-numbers", Style()),
        ("hiroimono", Style()),
        ("black-out-math", Style(font="Times-Roman", digit_height=0.55)),
        ("black-spot-maze", Style(circle_radius=0.4)),
        ("retrograde-battleships", Style()),
    ],
)
def test_a_simulated_photo_reads_back(genre, style):
    puzzle = sample(genre)
    seen = seen_in(photo_of(puzzle, style))
    read = read_grid(genre_of(genre).layout, seen)
    assert (read.grid, set(read.walls)) == (puzzle.grid, set(puzzle.walls))
    assert not read.foreign.any()
    assert leftovers(read, seen, ()) == Leftovers()


def test_areas_are_numbered_in_reading_order():
    puzzle = sample("put-numbers")
    labels = [label for row in puzzle.regions for label in row]
    numbers = [str(list(dict.fromkeys(labels)).index(label) + 1) for label in labels]
    assert [label for row in read_photo(puzzle).regions for label in row] == numbers


def test_a_board_of_thin_rules_has_no_walls_and_no_areas():
    puzzle = replace(sample("black-spot-maze"), walls=())
    assert read_photo(puzzle).walls == ()
    assert read_photo(replace(sample("put-numbers"), regions=None)).misfit


def test_a_wall_that_encloses_nothing_is_a_doubt():
    page = printed(sample("put-numbers"))
    picture = cv2.line(
        page.picture.copy(), pixel(page.mesh, 3.5, 6.5), pixel(page.mesh, 4.5, 6.5), (0, 0, 0), 2
    )
    assert [(doubt.cell, doubt.alternatives) for doubt in read_as(picture, "put-numbers").unsure] == [
        ((4, 6), ())
    ]


def test_a_shadow_along_a_rule_is_not_grey():
    puzzle = sample("houses-and-trees")
    page = printed(puzzle)
    light = np.where(np.arange(page.picture.shape[1]) > pixel(page.mesh, 0, 4.5)[0], 0.74, 1.0)
    picture = (page.picture * cv2.GaussianBlur(light[None], (0, 0), 5)[..., None]).astype(np.uint8)
    assert read_as(picture, puzzle.genre).grid == puzzle.grid


def test_gaps_among_squares_that_touch_at_their_corners_are_not_board():
    puzzle = sample("square-numbers")
    gaps = puzzle.with_tokens(dict.fromkeys(puzzle.board.voids, "-"))
    assert read_photo(gaps).grid == gaps.grid


def test_a_go_board_that_is_mostly_stones_is_found_whole():
    puzzle = sample("hiroimono")
    crowded = puzzle.with_tokens({(r, c): "circle" for r, c in puzzle.board.cells if r > 1 or c > 2})
    assert read_photo(crowded).grid == crowded.grid


@pytest.mark.parametrize("beyond", [0, 0.5])
def test_a_go_board_may_be_placed_by_its_corner_crossings_or_round_them(beyond):
    puzzle = sample("hiroimono")
    page, size = printed(puzzle), (puzzle.board.height, puzzle.board.width)
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * (np.array(size) - 1 + 2 * beyond) - beyond
    pyramid = Pyramid.in_grey(page.picture)
    grid = placed_grid(pyramid, Mesh.from_quad(page.mesh.to_pixels(corners), *size))
    read = read_grid(genre_of(puzzle.genre).layout, SeenGrid(Page(page.picture), pyramid, grid))
    assert read.grid == puzzle.grid


def test_small_numbers_in_the_corners_of_cells_are_read():
    puzzle = sample("krypto")
    page = printed(puzzle.with_tokens(dict.fromkeys(puzzle.clues, ".")))
    picture = page.picture.copy()
    for (row, column), number in puzzle.clues.items():
        place = pixel(page.mesh, row - 0.12, column - 0.4)
        cv2.putText(picture, number, place, cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0), 1, cv2.LINE_AA)
    assert read_as(picture, puzzle.genre).grid == puzzle.grid


@pytest.mark.parametrize(
    ("shown", "genre"),
    [("one2seven", "alternate-corners"), ("alternate-corners", "one2seven"), ("one2seven", "hiroimono")],
)
def test_other_print_does_not_fit(shown, genre):
    read = read_as(photo_of(sample(shown)), genre)
    assert read.misfit or read.is_mostly_foreign or not read.clues.any()


@pytest.mark.parametrize("token", ["spot", "#"])
def test_something_black_among_circles_is_a_doubt(token):
    puzzle = sample("alternate-corners").with_tokens({(4, 3): token})
    assert (4, 3) in [doubt.cell for doubt in doubts_of(read_photo(puzzle))]


def test_a_line_drawn_among_circles_is_seen():
    puzzle = sample("alternate-corners")
    page = printed(puzzle)
    path = np.array([pixel(page.mesh, *cell) for cell in [(3, 0), (3, 2), (5, 2), (5, 4), (7, 4), (7, 1)]])
    drawn = cv2.polylines(page.picture.copy(), [path], False, (60, 60, 60), 2)
    (found,) = puzzlelens.scan(cv2.imencode(".png", drawn)[1].tobytes(), genre=puzzle.genre)
    assert found.drawn_on
    assert found.puzzle.grid == puzzle.grid
    assert puzzlelens.solve(found).status == "unique"


def test_black_voids_and_a_dark_table_are_no_stones():
    picture = photograph(print_picture(sample("crisscross"), margin=1.5, captioned=False).picture, 1).picture
    assert [lattice.is_whole for lattice in find_lattices(Pyramid.in_grey(picture))[0]] == [False]
