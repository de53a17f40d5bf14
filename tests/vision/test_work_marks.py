"""Shading, crosses, emblems, walls, bridges and lines are read as work, and never as print."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genres_named
from solver.explain.judge import own_work
from solver.puzzle.atoms import Atom, atoms_of, marks_of
from solver.puzzle.marks import Marks
from tools.simulate.pen import Hand
from tools.simulate.photos import Damage, photograph
from tools.simulate.work import draw_work
from vision.answers.work import work_among
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.pipeline import read_page

QUICK = ("nonogram", "slitherlink", "hashi", "masyu")
SLOW = ("nurikabe", "hitori", "star-battle", "akari", "tents", "shikaku", "dominoes", "numberlink")
GENRES = [*QUICK, *(pytest.param(genre, marks=pytest.mark.full) for genre in SLOW)]


@cache
def sample(genre):
    """The puzzle, its print, and the upper half of its solution."""
    puzzle = puzzlelens.load(min((SAMPLES / genre).glob("*.toml")))
    solution = atoms_of(own_work(puzzle, puzzlelens.solve(puzzle).solution))
    half = frozenset(atom for atom in solution if atom.cells[0][0] < puzzle.board.height / 2)
    return puzzle, print_picture(puzzle, cell_size=48), half


def read(picture, genre):
    (reading,) = read_page(Page(picture), genres_named(genre), forced=True).boards
    assert not reading.problem and not reading.drawn_on
    return reading


def drawn(genre, work, **more):
    puzzle, printed, _ = sample(genre)
    return draw_work(printed.picture, printed.mesh, puzzle, marks_of(work), 1, Hand(), **more)


def assert_read(reading, genre, work):
    solved = puzzlelens.solve(puzzlelens.Found(reading.puzzle, reading=reading))
    assert solved.puzzle.printed == sample(genre)[0].printed
    assert atoms_of(reading.puzzle.answer or Marks()) == work


def crosses(genre, rows):
    puzzle, _, half = sample(genre)
    bare = puzzle.board.cells - {atom.cells[0] for atom in half}
    return {Atom("crossed", (cell,)) for cell in bare if cell[0] < rows}


@pytest.mark.parametrize("genre", GENRES)
def test_half_of_a_solution_is_read_apart_from_the_print(genre):
    work = sample(genre)[2]
    assert_read(read(drawn(genre, work), genre), genre, work)


@pytest.mark.parametrize("genre", GENRES)
def test_a_blank_sheet_in_shadow_has_no_work(genre):
    photo = photograph(sample(genre)[1].picture, 3, Damage(shadow=0.5, show_through=0.1, fold=10))
    reading = read(photo.picture, genre)
    assert (reading.puzzle.answer, reading.work_doubts) == (None, ())


def test_crosses_and_struck_out_clues():
    puzzle, _, half = sample("nonogram")
    work, struck = half | crosses("nonogram", 3), [at for at in puzzle.outside if 0 <= at[0] < 3]
    assert_read(read(drawn("nonogram", work, struck=struck), "nonogram"), "nonogram", work)


def test_small_crosses_between_dots_are_no_walls():
    puzzle, _, half = sample("slitherlink")
    bare = [side for side in puzzle.board.sides if side[0][0] < 3 and Atom("wall", side) not in half]
    assert_read(read(drawn("slitherlink", half, crossed_sides=bare), "slitherlink"), "slitherlink", half)


def filled(genre, cells, colour):
    printed = sample(genre)[1]
    picture = printed.picture.copy()
    for row, column in cells:
        first, last = printed.mesh.corners[[row, row + 1], [column, column + 1]].round().astype(int)
        ground = cv2.rectangle(np.full_like(picture, 255), first.tolist(), (last - 1).tolist(), colour, -1)
        picture = cv2.multiply(picture, ground, scale=1 / 255)
    return picture


@pytest.mark.parametrize("genre", ["nonogram", "nurikabe"])
def test_the_cells_that_an_app_has_filled(genre):
    work = sample(genre)[2]
    assert_read(read(filled(genre, marks_of(work).shaded, (50, 70, 100)), genre), genre, work)


def test_a_highlighted_row_is_no_shading():
    row = sample("nonogram")[0].board.rows[2]
    assert_read(read(filled("nonogram", row, (190, 205, 235)), "nonogram"), "nonogram", frozenset())


def test_shading_among_stars_is_said_to_be_left_out():
    puzzle, printed, _ = sample("star-battle")
    shading = Marks(shaded=tuple(puzzle.board.rows[1][:4]))
    as_shaded = replace(puzzle, genre="nurikabe")
    reading = read(draw_work(printed.picture, printed.mesh, as_shaded, shading, 1, Hand()), "star-battle")
    assert reading.puzzle.answer is None
    assert any("shaded cells" in note and "left out" in note for note in reading.advice)


def test_a_mark_that_may_not_be_there_is_a_doubt():
    sure, faint, fainter, absent = (Atom("shaded", ((0, column),)) for column in range(4))
    work = work_among([{sure: 0.99}, {faint: 0.7}, {fainter: 0.3}, {absent: 0.01}])
    assert work.atoms == {sure, faint}
    assert [(doubt.read, doubt.alternatives) for doubt in work.doubts] == [
        (faint, (None,)),
        (None, (fainter,)),
    ]
