"""Prints by Simon Tatham's collection and by LaTeX, whose manners differ from ours."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import puzzlelens
from solver.catalogue import genres_named
from tests.solver.classics import sample
from tests.vision.test_popular_reading import clues, read
from tools.simulate.photos import Damage, photograph
from tools.tatham_prints import GAMES, generated
from tools.tex_prints import typeset
from vision.input.page import Page
from vision.pipeline import read_page

pytestmark = pytest.mark.full


def need(*names):
    """These serve a benchmark, so even a run that demands all may go without them."""
    if not any(map(shutil.which, names)):
        pytest.skip(f"{names[0]} is not installed")


def by_tatham(genre, seed):
    need("gs")
    need("sgt-keen", "/usr/games/sgt-keen")
    puzzle, picture = generated(GAMES[genre], GAMES[genre].sides[0], seed)
    return puzzle, np.array(picture)


@pytest.mark.parametrize("genre", GAMES)
def test_a_description_is_decoded_as_the_puzzle_that_is_printed(genre):
    puzzle, picture = by_tatham(genre, 0)
    assert puzzlelens.solve(puzzle).status == "unique"
    assert clues(replace(read(picture).puzzle, regions=None)) == clues(puzzle)


def test_heavy_dashes_are_no_labels_and_do_not_hide_the_way_up():
    puzzle, picture = by_tatham("killer-sudoku", 3)
    photo = photograph(picture, 1, Damage(rotation=95, scale=0.8, blur=1))
    assert read(photo.picture).puzzle.cages == puzzle.cages


@pytest.mark.parametrize("rotation", [90, 180])
def test_counts_far_from_the_board_outvote_trees_that_look_like_letters(rotation):
    puzzle, picture = by_tatham("tents", 0)
    photo = photograph(picture, 1, Damage(rotation=rotation, scale=0.6, shadow=0.5))
    assert clues(read(photo.picture).puzzle) == clues(puzzle)


def test_small_numbers_with_hairlines_are_read():
    need("gs")
    need("pdflatex")
    puzzle = sample("hidato").with_tokens({(3, 3): "24", (0, 0): "44", (6, 0): "49"})
    picture = np.array(typeset(puzzle))
    (board,) = read_page(Page(picture), genres_named("hidato"), forced=True).boards
    assert board.puzzle.grid == puzzle.grid
