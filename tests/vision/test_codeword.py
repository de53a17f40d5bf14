"""Crosswords of code numbers are known by their look, and ordinary crosswords are not taken for them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from solver.catalogue import all_genres
from solver.puzzle.puzzle import Puzzle
from solver.rules.slots import stretches
from tests.solver.classics import sample
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.pipeline import read_page

SAMPLE = sample("codeword")
BARE = replace(SAMPLE.with_tokens({(0, 0): "12", (0, 1): "17", (0, 2): "24"}), options={})


def printed(puzzle):
    return print_picture(puzzle, cell_size=56, margin=1.0, captioned=False).picture


def read(picture):
    return read_page(Page(np.ascontiguousarray(picture)), all_genres()).boards


@pytest.mark.parametrize("quarters", [0, 1, 2])
def test_a_photo_with_no_caption_is_read_with_its_starters(quarters):
    (reading,) = read(np.rot90(photograph(printed(SAMPLE), quarters, Damage()).picture, quarters))
    assert (reading.problem, reading.genre_source) == (None, "layout")
    assert reading.puzzle == replace(SAMPLE, title=None)


def test_starters_are_read_from_a_key_which_is_no_board_itself():
    rows = tuple(tuple(str(first + n) for n in range(13)) for first in (1, 14))
    key = Puzzle("codeword", rows, options={"starters": "12=M\n24=R"})
    (reading,) = read(np.vstack([printed(BARE), printed(key)[20:]]))
    assert (reading.problem, reading.puzzle.grid, reading.puzzle.options) == (None, BARE.grid, key.options)


def test_blocks_may_be_grey():
    picture = printed(BARE)
    (reading,) = read(
        np.where(cv2.erode(255 - picture, np.ones((9, 9))) > 200, 150, picture).astype(np.uint8)
    )
    assert (reading.problem, reading.puzzle.grid) == (None, BARE.grid)


def test_an_ordinary_crossword_is_refused():
    firsts = sorted({cells[0] for _, cells in stretches(BARE.board) if len(cells) > 1})
    numbers = {cell: str(number) for number, cell in enumerate(firsts, start=1)}
    readings = read(printed(BARE.with_tokens(dict.fromkeys(BARE.clues, ".") | numbers)))
    assert readings
    assert all(reading.problem for reading in readings)
