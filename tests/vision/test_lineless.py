"""Boards that need no grid lines are known by their look, with no caption."""

import numpy as np
import pytest

from benchmarks.classics import solved_on
from tests.solver.classics import sample
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import Style
from vision.input.page import Page

each_genre = pytest.mark.parametrize("genre", ["slitherlink", "hashi"])


def read(picture):
    return [(solved.puzzle.genre, solved.puzzle.grid, solved.status) for solved in solved_on(Page(picture))]


@each_genre
@pytest.mark.parametrize(("rules", "rotation"), [("none", 4), ("dashed", 97), ("solid", 175)])
def test_a_photo_is_read_any_way_up_with_faint_lines_or_none(genre, rules, rotation):
    puzzle = sample(genre)
    printed = print_picture(puzzle, style=Style(rules=rules, rule_grey=0.7), margin=1.5, captioned=False)
    photo = photograph(printed.picture, 1, Damage(rotation=rotation))
    assert read(photo.picture) == [(genre, puzzle.grid, "unique")]


@each_genre
def test_light_print_on_a_dark_screen(genre):
    puzzle = sample(genre)
    assert read(255 - print_picture(puzzle, captioned=False).picture) == [(genre, puzzle.grid, "unique")]


def test_larger_numbers_between_dots_are_no_slitherlink():
    puzzle = sample("slitherlink")
    other = puzzle.with_tokens({cell: str(int(token) + 3) for cell, token in puzzle.clues.items()})
    assert read(print_picture(other, captioned=False).picture) == []


def test_two_boards_of_islands_on_one_lattice_stay_apart():
    puzzle = sample("hashi")
    picture = print_picture(puzzle, margin=1, captioned=False).picture
    assert read(np.hstack([picture, picture])) == [("hashi", puzzle.grid, "unique")] * 2


def test_circled_numbers_too_large_for_their_bridges_are_no_hashi():
    puzzle = sample("hashi")
    assert (
        read(print_picture(puzzle.with_tokens(dict.fromkeys(puzzle.clues, "8")), captioned=False).picture)
        == []
    )


def test_small_numbers_in_a_ruled_grid_are_no_slitherlink():
    picture = print_picture(sample("binairo"), captioned=False).picture
    assert "slitherlink" not in [genre for genre, _, _ in read(picture)]
