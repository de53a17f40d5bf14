"""The rarer genres are read only under their names, and never solved as what they resemble."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.classics import solved_on
from benchmarks.samples import print_of
from solver.catalogue import board_genres, genres_named
from tests.solver.classics import sample
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE, Style
from vision.input.page import Page
from vision.pipeline import read_board, read_page
from vision.text.names import names_in
from vision.twins import ALONE

pytestmark = pytest.mark.usefixtures("tesseract")


def seen_in(picture, genre=None):
    page = Page(np.ascontiguousarray(picture))
    return read_page(page, genres_named(genre), forced=genre is not None).boards


@pytest.mark.parametrize(
    ("title", "genres"),
    [
        ("Market (Crisscross Construction)", ["crisscross-construction"]),
        ("Movng Battleships", ["moving-battleships"]),
        ("Color Paint-by-Numbers", ["colour-nonogram"]),
        ("Word Find", ["word-find"]),
        ("4. @ Crossword", ["at-crossword"]),
        ("A crossword", []),
        ("Crossword Pleces", ["crossword-pieces"]),
        ("Crossword Puzzles", []),
        ("Loops (One2seven)", ["one2seven"]),
        ("Hex byNumbers", ["hex-by-numbers"]),
        ("Rows and columns", ["rows-and-columns"]),
        ("Fill all rows and columns", []),
    ],
)
def test_a_title_names_the_genre_that_fits_it_best(title, genres):
    assert [genre.id for genre in names_in(title).genres] == genres


def test_each_genre_is_named_by_the_name_that_we_print():
    for genre in board_genres():
        assert genre in names_in(genre.name).genres


@pytest.mark.parametrize(
    ("genre", "rotation"), [("alternate-corners", 90), ("moving-battleships", 180), ("hex-dissection", 270)]
)
def test_the_name_stands_a_photo_upright(genre, rotation):
    puzzle = sample(genre)
    photo = photograph(print_picture(puzzle, margin=1.5).picture, 1, Damage(rotation=rotation + 4))
    (solved,) = solved_on(Page(photo.picture))
    assert (print_of(solved.puzzle, HOUSE_STYLE), solved.status) == (print_of(puzzle, HOUSE_STYLE), "unique")


@pytest.mark.parametrize(
    "genre", ["one2seven", "hexum", "black-spot-maze", "retrograde-battleships", "all-fours", "foursome"]
)
@pytest.mark.full
def test_with_no_name_a_board_gets_no_solution_until_its_genre_is_given(genre):
    puzzle = sample(genre)
    picture = print_picture(puzzle, margin=1.5, captioned=False).picture
    assert [solved.puzzle.genre for solved in solved_on(Page(picture)) if solved.solution] == []
    (board,) = seen_in(picture, genre)
    assert print_of(board.puzzle, HOUSE_STYLE) == print_of(puzzle, HOUSE_STYLE)


def test_a_name_that_the_print_does_not_bear_out_turns_the_board_down():
    picture = print_picture(sample("sudoku"), margin=1.5, captioned=False).picture.copy()
    cv2.putText(picture, "Take Circles", (230, 60), cv2.FONT_HERSHEY_DUPLEX, 1.1, (0, 0, 0), 2, cv2.LINE_AA)
    (board,) = seen_in(picture)
    assert "cannot be read as Take Circles" in str(board.problem)


def test_two_boards_join_when_one_is_under_the_other_or_placed_by_hand():
    puzzle = sample("moving-battleships")
    printed = print_picture(replace(puzzle, banks={}), margin=1.5, captioned=False)
    middle = printed.picture.shape[1] // 2
    first, second = printed.picture[:, :middle], printed.picture[:, -middle:]
    (stacked,) = seen_in(np.vstack([first, second]), puzzle.genre)
    placed = read_board(Page(printed.picture), printed.mesh, genres_named(puzzle.genre))
    for board in (stacked, placed):
        assert (board.puzzle.grid, board.puzzle.outside) == (puzzle.grid, puzzle.outside)
    (alone,) = seen_in(first, puzzle.genre)
    assert ALONE in str(alone.problem)


def test_small_equals_signs_are_not_taken_for_minus_signs():
    puzzle = sample("black-out-math")
    (board,) = seen_in(
        print_picture(puzzle, style=Style(font="LiberationSans-Regular.ttf", digit_height=0.42)).picture
    )
    assert board.puzzle.grid == puzzle.grid


def test_a_list_that_shows_through_a_blank_board_leaves_it_blank():
    puzzle = sample("scrabble")
    picture = print_picture(puzzle, style=Style(banks="beside"), margin=1.5).picture
    (board,) = seen_in(photograph(picture, 2, Damage(show_through=0.12)).picture)
    assert (board.puzzle.grid, board.problem) == (puzzle.grid, None)


@pytest.mark.parametrize("title", ["Scrambled", "7. Hole Loop 10 points", "Word Scramble"])
def test_a_name_that_is_not_offered_is_no_misreading_of_one_that_is(title):
    names = names_in(title)
    assert names.other
    assert not names.genres


@pytest.mark.parametrize(("title", "genre"), [("Scrabb1e", "scrabble"), ("Snake Kakura", "kakuro")])
def test_a_misread_name_still_counts(title, genre):
    assert [each.id for each in names_in(title).genres] == [genre]
