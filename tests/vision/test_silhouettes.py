import cv2
import numpy as np
import pytest
import shapely

from benchmarks.hullgrams import pictures_of, puzzle_of
from benchmarks.tangrams import STYLES, printed, random_figure
from solver.catalogue import genres_named
from solver.engine.budget import Budget
from solver.silhouettes.filling import fill
from solver.silhouettes.pieces import TANGRAM
from tools.simulate.photos import Damage, photograph
from vision.find.silhouettes.finder import find_silhouettes
from vision.input.page import Page
from vision.mesh import project
from vision.pipeline import read_page

HOUSE = shapely.Polygon([(0, 2), (2, 4), (2, 3), (4, 3), (4, 1), (2, 1), (2, 0)])


def on_page(sighted):
    def area(rings):
        return shapely.union_all(
            [shapely.Polygon(project(sighted.to_image, np.array(r)[:, ::-1])).buffer(0) for r in rings]
        )

    return area(sighted.silhouette.outlines) - area(sighted.silhouette.holes)


def overlap(first, second):
    return (first & second).area / (first | second).area


@pytest.mark.parametrize("style", STYLES)
def test_a_figure_is_read_however_it_is_inked(style):
    page, truth = printed(random_figure(3), style)
    [sighted] = find_silhouettes(page)
    assert overlap(on_page(sighted), truth) > 0.98
    assert not sighted.silhouette.curved


def test_the_polygon_has_the_figures_own_corners_and_no_others():
    page, truth = printed([HOUSE])
    [sighted] = find_silhouettes(page)
    [ring] = sighted.silhouette.outlines
    assert len(ring) == 7
    assert shapely.hausdorff_distance(on_page(sighted), truth) < 1.5


def test_a_hole_is_kept_and_parts_that_meet_at_a_point_are_one_figure():
    page, truth = printed([shapely.box(0, 0, 3, 3) - shapely.box(1, 1, 2, 2), shapely.box(3, 3, 4, 4)])
    [sighted] = find_silhouettes(page)
    assert len(sighted.silhouette.holes) == 1
    assert overlap(on_page(sighted), truth) > 0.98


def test_several_figures_come_in_reading_order():
    page, centres = None, [(260, 330), (740, 300), (260, 1000), (740, 1030)]
    for seed, centre in enumerate(centres):
        page, _ = printed(random_figure(seed), size=330, centre=centre, page=page)
    boards = read_page(Page(page), genres_named("tangram"), forced=True).boards
    found = [board.mesh.outline.mean(axis=0) for board in boards]
    assert np.allclose(found, centres, atol=30)


@pytest.mark.parametrize("seed", [1000, 1001, 1002])
def test_a_photo_is_squared_up_and_a_sheet_with_things_against_it_is_not_the_figure(seed):
    page, truth = printed(random_figure(seed))
    photo = photograph(page, seed, Damage())
    [sighted] = find_silhouettes(photo.picture)
    assert overlap(on_page(sighted), shapely.transform(truth.segmentize(20), photo.to_photo).buffer(0)) > 0.96
    views = (sighted, *sighted.alternatives)
    assert any(fill(view.silhouette, TANGRAM, Budget.of(120)).arrangement for view in views)


@pytest.mark.parametrize("seed", [1024, 1027])
def test_a_pen_on_the_table_is_neither_a_figure_nor_a_part_of_one(seed):
    _, (_, photo, truth) = pictures_of(puzzle_of("hullgrams-1", seed, sliding=False), seed)
    [sighted] = find_silhouettes(photo)
    assert overlap(on_page(sighted), truth) > 0.96


def test_a_circle_is_known_to_be_curved():
    [sighted] = find_silhouettes(printed([shapely.Point(0, 0).buffer(1, quad_segs=64)])[0])
    assert sighted.silhouette.curved


def test_blank_paper_headings_and_grids_hold_no_silhouette():
    blank = np.full((1414, 1000, 3), 255, np.uint8)
    lettered = cv2.putText(blank.copy(), "PUZZLES", (60, 400), cv2.FONT_HERSHEY_DUPLEX, 3, (0, 0, 0), 8)
    ruled = blank.copy()
    ruled[200:803:100, 200:801] = ruled[200:801, 200:803:100] = 0
    for picture in (blank, lettered, ruled, blank[:5, :5]):
        assert find_silhouettes(picture) == []


def test_prominence_falls_with_whatever_else_is_printed():
    page, _ = printed([HOUSE], size=250, centre=(500, 250))
    assert find_silhouettes(page)[0].prominence > 0.99
    for y in range(500, 1300, 40):
        cv2.putText(page, "lines of prose fill the page " * 2, (40, y), cv2.FONT_HERSHEY_DUPLEX, 1, (0, 0, 0))
    assert find_silhouettes(page)[0].prominence < 0.3
