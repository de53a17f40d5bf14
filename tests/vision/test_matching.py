from dataclasses import replace

import cv2
import numpy as np
import pytest

from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symmetry import transformed
from tools.simulate.pen import draw_answer
from tools.simulate.photos import photograph
from vision.answers.matching import match_sheet
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.mesh import Mesh
from vision.reading import Reading

ROWS = ("square . . . . .", ". 1 . . tri-ne .", ". . . . . .", ". . . . # .", "? . . 7 . .", ". . 4 . . -")
PUZZLE = Puzzle("shapelink-tangram", tuple(tuple(row.split()) for row in ROWS), "Mine")
OTHER = PUZZLE.with_tokens({(0, 0): ".", (1, 1): "3", (4, 3): ".", (2, 4): "diamond", (5, 2): "2"})
LINES = Marks(polygons=(((0, 0), (0, 2), (2, 2), (2, 0)), ((0, 3), (0, 5), (2, 5))), shaded=((1, 1),))


@pytest.fixture(scope="module")
def sheet():
    """A photo on which a blot hides the 7, and where its board truly lies."""
    blank = print_picture(PUZZLE)
    drawn = draw_answer(blank.picture, blank.mesh, LINES, 1)
    cv2.circle(drawn, blank.mesh.to_pixels((4, 3)).astype(int).tolist(), 22, (30, 30, 30), -1)
    photo = photograph(drawn, seed=2)
    return Page(photo.picture), Mesh(photo.to_photo(blank.mesh.corners))


def reading_of(puzzle, mesh):
    return Reading(puzzle, mesh, ("shapelink-basic", "shapelink-flow"), "layout", (), problem="unreadable")


def assert_matches(match, mesh):
    assert match.puzzle == PUZZLE
    assert (match.candidates, match.doubts, match.problem) == ((PUZZLE.genre,), (), None)
    assert np.abs(match.mesh.corners - mesh.corners).max() < 0.1 * mesh.cell_size


@pytest.mark.parametrize("quarters", range(4))
def test_a_sheet_is_matched_whichever_way_up_it_was_read(sheet, quarters):
    page, mesh = sheet
    misread = transformed(PUZZLE.with_tokens({(4, 3): ".", (5, 5): "."}), quarters)
    assert_matches(match_sheet(page, reading_of(misread, mesh.turned(quarters)), [OTHER, PUZZLE]), mesh)


def test_a_mesh_with_a_row_too_few_is_laid_afresh(sheet):
    page, mesh = sheet
    torn = Mesh.from_quad(mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]], 5, 6)
    assert_matches(match_sheet(page, reading_of(replace(PUZZLE, grid=PUZZLE.grid[1:]), torn), [PUZZLE]), mesh)


@pytest.mark.parametrize(
    "blanks",
    [
        pytest.param([], id="no blanks"),
        pytest.param([OTHER], id="other clues"),
        pytest.param([replace(PUZZLE, grid=PUZZLE.grid[:3])], id="other size"),
        pytest.param([PUZZLE, PUZZLE.with_tokens({(4, 3): "9"})], id="differ only under the blot"),
        pytest.param([PUZZLE, replace(PUZZLE, genre="shapelink-ghosts")], id="differ only in rules"),
    ],
)
def test_no_match_is_better_than_a_guess(sheet, blanks):
    page, mesh = sheet
    assert match_sheet(page, reading_of(PUZZLE, mesh), blanks) is None


def test_one_visible_clue_tells_blanks_apart_and_copies_do_no_harm(sheet):
    page, mesh = sheet
    blanks = [PUZZLE.with_tokens({(5, 2): "5"}), PUZZLE, PUZZLE]
    assert_matches(match_sheet(page, reading_of(PUZZLE, mesh), blanks), mesh)


def test_a_board_cut_off_by_the_frame_is_not_matched(sheet):
    page, mesh = sheet
    cropped = Page(page.picture[:, : int(mesh.to_pixels((2, 4.8))[0])])
    assert match_sheet(cropped, reading_of(PUZZLE, mesh), [PUZZLE]) is None
