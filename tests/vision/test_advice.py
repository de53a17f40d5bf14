"""Advice names only what is so, and asks only for what can be done."""

import cv2
import numpy as np
import pytest

from solver.catalogue import all_genres
from tests.solver.classics import sample
from tools.simulate.photos import photograph
from vision import problems
from vision.draw.printing import print_picture
from vision.input import quality
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.pipeline import read_page


def read(picture):
    (board,) = read_page(Page(np.ascontiguousarray(picture)), all_genres()).boards
    return board


def test_only_a_photo_is_to_be_taken_again():
    printed = print_picture(sample("sudoku"), margin=1).picture
    photo = photograph(printed, 1).picture
    told = [str(read(each[:, : each.shape[1] * 2 // 3]).problem) for each in (printed, photo)]
    assert [("cut off" in line, "take it again" in line) for line in told] == [(True, False), (True, True)]


@pytest.mark.parametrize("genre", ["sudoku", "kakuro"])
def test_a_board_that_fills_the_picture_is_not_cut_off(genre):
    puzzle = sample(genre)
    printed = print_picture(puzzle, captioned=False)
    (left, top), (right, bottom) = printed.mesh.corners[[0, -1], [0, -1]].round().astype(int)
    board = read(printed.picture[top : bottom + 1, left : right + 1])
    assert (board.problem, board.puzzle.grid) == (None, puzzle.grid)


@pytest.mark.parametrize(("blur", "faults"), [(0.3, []), (3, [problems.Blurred(is_photo=True)])])
def test_black_cells_do_not_pass_for_blur(blur, faults):
    printed = print_picture(sample("crisscross"), cell_size=28)
    noise = np.random.default_rng(0).integers(0, 4, printed.picture.shape, np.uint8)
    picture = cv2.subtract(cv2.GaussianBlur(printed.picture, (0, 0), blur), noise)
    assert quality.board_faults(Page(picture), Pyramid(picture[..., 1].copy()), printed.mesh) == faults


def test_a_scribble_over_a_board_is_no_title(tesseract):
    picture = print_picture(sample("sudoku"), margin=1.5, captioned=False).picture.copy()
    path = np.c_[np.arange(200, 560, 6), np.random.default_rng(0).integers(40, 70, 60)]
    assert read(cv2.polylines(picture, [path], False, (0, 0, 0), 2)).puzzle.title is None
