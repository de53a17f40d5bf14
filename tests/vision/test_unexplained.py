"""Print that a genre does not account for stops the solution, and is named."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest

import puzzlelens
from puzzlelens.results.records import Found
from solver.catalogue import all_genres, genres_named
from tests.solver.classics import sample
from vision import problems
from vision.draw.printing import print_picture
from vision.draw.style import Style
from vision.input.page import Page
from vision.pipeline import read_page

SUDOKU = sample("sudoku")
BLACK = (0, 0, 0)


class Sheet:
    def __init__(self, puzzle):
        printed = print_picture(puzzle, style=Style(digit_height=0.45), margin=1.5, captioned=False)
        self.picture, self.mesh = printed.picture.copy(), printed.mesh

    def at(self, row, column):
        return self.mesh.to_pixels((row, column)).round().astype(int).tolist()

    def write(self, text, row, column, size):
        cv2.putText(self.picture, text, self.at(row, column), cv2.FONT_HERSHEY_SIMPLEX, size, BLACK, 1)

    def read(self):
        (board,) = read_page(Page(self.picture), all_genres()).boards
        return board


def cages(sheet):
    for row in range(9):
        for column in range(0, 8, 2):
            corners = np.array([(-0.4, -0.4), (-0.4, 1.4), (0.4, 1.4), (0.4, -0.4), (-0.4, -0.4)])
            for start, end in pairwise(corners + np.array([row, column])):
                dashes = np.linspace(start, end, 2 * round(6 * np.abs(end - start).max()))
                for one, other in dashes.reshape(-1, 2, 2):
                    cv2.line(sheet.picture, sheet.at(*one), sheet.at(*other), BLACK)


def labels(sheet):
    for row, column in np.ndindex(5, 4):
        sheet.write(str(10 + row + column), 2 * row - 0.22, 2 * column - 0.42, 0.42)


def crosses(sheet):
    for row, column in np.ndindex(9, 2):
        centre = sheet.at(row, (row * 5 + column * 4) % 8 + 0.5)
        cv2.circle(sheet.picture, centre, 11, (255, 255, 255), -1)
        cv2.drawMarker(sheet.picture, centre, BLACK, cv2.MARKER_TILTED_CROSS, 14, 2, cv2.LINE_AA)


def diagonal(sheet):
    cv2.line(sheet.picture, sheet.at(-0.5, -0.5), sheet.at(8.5, 8.5), (90, 90, 90), 2, cv2.LINE_AA)


def shading(sheet):
    for row, column in [(1, 1), (1, 5), (5, 1), (5, 5)]:
        (left, top), (right, bottom) = sheet.at(row - 0.5, column - 0.5), sheet.at(row + 1.5, column + 2.5)
        sheet.picture[top:bottom, left:right] = sheet.picture[top:bottom, left:right] * 0.8


def outside_clues(sheet):
    for column, number in enumerate("314425132"):
        sheet.write(number, -0.75, column - 0.15, 1.0)


@pytest.mark.parametrize(
    ("add", "named"),
    [(cages, "cages"), (labels, "corners"), (crosses, "between cells"), (diagonal, "diagonal")],
)
def test_the_print_of_a_further_rule_stops_even_a_unique_sudoku(add, named):
    sheet = Sheet(SUDOKU)
    add(sheet)
    problem = sheet.read().problem
    assert isinstance(problem, problems.Unexplained)
    assert named in str(problem)
    (chosen,) = read_page(Page(sheet.picture), genres_named("sudoku"), forced=True).boards
    assert chosen.problem is None


@pytest.mark.parametrize(("add", "named"), [(shading, "shaded cells"), (outside_clues, "outside the grid")])
def test_what_may_be_decoration_stops_only_a_puzzle_that_is_not_unique(add, named):
    def solved(puzzle):
        add(sheet := Sheet(puzzle))
        board = sheet.read()
        return puzzlelens.solve(Found(board.puzzle, reading=board))

    assert solved(SUDOKU).status == "unique"
    with pytest.raises(puzzlelens.InputError, match=named):
        solved(SUDOKU.with_tokens(dict.fromkeys(sorted(SUDOKU.clues)[::4], ".")))


def test_a_colour_nonogram_with_no_name_is_not_solved_in_black():
    puzzle = Sheet(sample("colour-nonogram")).read().puzzle
    assert (puzzle.genre, puzzle.outside) == ("colour-nonogram", sample("colour-nonogram").outside)


def test_an_unknown_grid_beside_a_puzzle_is_reported_as_left_out():
    numbers = replace(SUDOKU, genre="one2seven", grid=tuple(row[:6] for row in SUDOKU.grid), regions=None)
    page = read_page(Page(np.hstack([Sheet(SUDOKU).picture, Sheet(numbers).picture])), all_genres())
    assert [board.puzzle.grid for board in page.boards] == [SUDOKU.grid]
    assert [type(board.problem) for board in page.left_out] == [problems.Unnamed]
