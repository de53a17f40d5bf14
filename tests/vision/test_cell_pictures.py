"""What is printed on square boards besides text: circles, stones, signs, greys, walls and crowds of ships."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genre_of
from tools.simulate.photos import Damage, photograph
from vision.answers.strokes import is_drawn_on
from vision.doubts import doubts_of
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE, Style
from vision.evidence import Evidence
from vision.find.ruled.finder import find_lattices
from vision.fitting.layouts import fit_layout
from vision.input.lighting import greys
from vision.input.pyramid import Pyramid
from vision.looking import is_possible
from vision.mesh import Mesh
from vision.sighting import sight, sight_placed

CELL = 44


def sample(genre):
    return puzzlelens.load(min((SAMPLES / genre).glob("*.toml")))


def printed(puzzle, style=HOUSE_STYLE):
    return print_picture(replace(puzzle, banks={}), cell_size=CELL, style=style, margin=1.5, captioned=False)


def fit_of(picture, genre):
    pyramid = Pyramid(next(greys(picture)))
    (sighting,) = [seen for lattice in find_lattices(pyramid)[0] for seen in sight(pyramid, lattice)]
    return fit_layout(genre_of(genre).layout, Evidence(picture, pyramid, sighting))


def photo_fit(puzzle, style=HOUSE_STYLE, genre=None):
    photo = photograph(printed(puzzle, style).picture, 2, Damage(shadow=0.45, clutter=0))
    return fit_of(photo.picture, genre or puzzle.genre)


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
    fit = photo_fit(puzzle, style)
    assert (fit.grid, set(fit.walls)) == (puzzle.grid, set(puzzle.walls))
    assert not fit.foreign.any()
    assert not is_drawn_on(fit.strokes, expected=True)


def test_areas_are_numbered_in_reading_order():
    puzzle = sample("put-numbers")
    labels = [label for row in puzzle.regions for label in row]
    numbers = [str(list(dict.fromkeys(labels)).index(label) + 1) for label in labels]
    assert [label for row in photo_fit(puzzle).regions for label in row] == numbers


def test_a_board_of_thin_rules_has_no_walls_and_no_areas():
    puzzle = replace(sample("black-spot-maze"), walls=())
    assert photo_fit(puzzle).walls == ()
    assert photo_fit(replace(sample("put-numbers"), regions=None)).misfit


def test_a_wall_that_encloses_nothing_is_a_doubt():
    page = printed(sample("put-numbers"))
    picture = cv2.line(
        page.picture.copy(), pixel(page.mesh, 3.5, 6.5), pixel(page.mesh, 4.5, 6.5), (0, 0, 0), 2
    )
    assert [(doubt.cell, doubt.alternatives) for doubt in fit_of(picture, "put-numbers").unsure] == [
        ((4, 6), ())
    ]


def test_a_shadow_along_a_rule_is_not_grey():
    puzzle = sample("houses-and-trees")
    page = printed(puzzle)
    light = np.where(np.arange(page.picture.shape[1]) > pixel(page.mesh, 0, 4.5)[0], 0.74, 1.0)
    picture = (page.picture * cv2.GaussianBlur(light[None], (0, 0), 5)[..., None]).astype(np.uint8)
    assert fit_of(picture, puzzle.genre).grid == puzzle.grid


def test_gaps_among_squares_that_touch_at_their_corners_are_not_board():
    puzzle = sample("square-numbers")
    gaps = puzzle.with_tokens(dict.fromkeys(puzzle.board.voids, "-"))
    assert photo_fit(gaps).grid == gaps.grid


def test_a_go_board_that_is_mostly_stones_is_found_whole():
    puzzle = sample("hiroimono")
    crowded = puzzle.with_tokens({(r, c): "circle" for r, c in puzzle.board.cells if r > 1 or c > 2})
    assert photo_fit(crowded).grid == crowded.grid


@pytest.mark.parametrize("beyond", [0, 0.5])
def test_a_go_board_may_be_placed_by_its_corner_crossings_or_round_them(beyond):
    puzzle = sample("hiroimono")
    page, size = printed(puzzle), (puzzle.board.height, puzzle.board.width)
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * (np.array(size) - 1 + 2 * beyond) - beyond
    pyramid = Pyramid(next(greys(page.picture)))
    sighting = sight_placed(pyramid, Mesh.from_quad(page.mesh.to_pixels(corners), *size))
    fit = fit_layout(genre_of(puzzle.genre).layout, Evidence(page.picture, pyramid, sighting))
    assert fit.grid == puzzle.grid


def test_small_numbers_in_the_corners_of_cells_are_read():
    puzzle = sample("krypto")
    page = printed(puzzle.with_tokens(dict.fromkeys(puzzle.clues, ".")))
    picture = page.picture.copy()
    for (row, column), number in puzzle.clues.items():
        place = pixel(page.mesh, row - 0.12, column - 0.4)
        cv2.putText(picture, number, place, cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0), 1, cv2.LINE_AA)
    assert fit_of(picture, puzzle.genre).grid == puzzle.grid


@pytest.mark.parametrize(
    ("shown", "genre"),
    [("one2seven", "alternate-corners"), ("alternate-corners", "one2seven"), ("one2seven", "hiroimono")],
)
def test_other_print_does_not_fit(shown, genre):
    fit = photo_fit(sample(shown), genre=genre)
    assert not is_possible(fit) or not fit.clues.any()


@pytest.mark.parametrize("token", ["spot", "#"])
def test_something_black_among_circles_is_a_doubt(token):
    puzzle = sample("alternate-corners").with_tokens({(4, 3): token})
    assert (4, 3) in [doubt.cell for doubt in doubts_of(photo_fit(puzzle))]


def test_a_line_drawn_among_circles_is_seen():
    puzzle = sample("alternate-corners")
    page = printed(puzzle)
    path = np.array([pixel(page.mesh, *cell) for cell in [(3, 0), (3, 2), (5, 2), (5, 4), (7, 4), (7, 1)]])
    fit = fit_of(cv2.polylines(page.picture.copy(), [path], False, (60, 60, 60), 2), puzzle.genre)
    assert is_drawn_on(fit.strokes, expected=True)
    assert fit.grid == puzzle.grid


def test_black_voids_and_a_dark_table_are_no_stones():
    picture = photograph(print_picture(sample("crisscross"), margin=1.5, captioned=False).picture, 1).picture
    assert [lattice.is_whole for lattice in find_lattices(Pyramid(next(greys(picture))))[0]] == [False]
