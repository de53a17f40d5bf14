"""Boards as apps and contests draw them: in colours, with highlights, and with print that is no clue."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from solver.catalogue import genres_named
from solver.clues import extras
from solver.puzzle.places import Edge
from tests.solver.classics import sample, typed
from tests.vision.test_popular_reading import clues, read, unnamed
from vision import problems
from vision.input.page import Page
from vision.pipeline import read_page

CELL = 60
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
PAINTS = [(230, 30, 40), (20, 60, 240), (240, 230, 30), (20, 160, 30), (250, 130, 0), (245, 245, 245)]


def at(row, column):
    return round((column + 1.5) * CELL), round((row + 1.5) * CELL)


def ruled(side, ground=WHITE, ink=BLACK, heavy_every=None):
    picture = np.full(((side + 2) * CELL,) * 2 + (3,), ground, np.uint8)
    for line in range(side + 1):
        width = 4 if heavy_every and line % heavy_every == 0 else 1
        cv2.line(picture, at(line - 0.5, -0.5), at(line - 0.5, side - 0.5), ink, width)
        cv2.line(picture, at(-0.5, line - 0.5), at(side - 0.5, line - 0.5), ink, width)
    return picture


def box(picture, cell, reach, colour, width=-1):
    cv2.rectangle(picture, at(*np.subtract(cell, reach)), at(*np.add(cell, reach)), colour, width)


def with_numbers(picture, puzzle):
    for cell, token in puzzle.clues.items():
        cv2.putText(picture, token, np.add(at(*cell), (-11, 12)), cv2.FONT_HERSHEY_SIMPLEX, 1.2, BLACK, 2)
    return picture


def pairs(puzzle):
    return {
        frozenset(c for c, token in puzzle.clues.items() if token == own) for own in puzzle.clues.values()
    }


@pytest.mark.parametrize(("ground", "ink"), [((20, 30, 50), (130, 130, 130)), ((200, 200, 190), BLACK)])
def test_pairs_of_coloured_discs_are_numberlink(ground, ink):
    puzzle, picture = sample("numberlink"), ruled(8, ground, ink)
    for cell, token in puzzle.clues.items():
        cv2.circle(picture, at(*cell), 21, PAINTS[int(token) - 1], -1, cv2.LINE_AA)
    board = read(picture)
    assert (board.problem, board.puzzle.genre, board.doubts) == (None, "numberlink", ())
    assert pairs(board.puzzle) == pairs(puzzle)


def test_discs_that_do_not_pair_off_are_not():
    picture = ruled(8)
    for cell, token in sample("numberlink").clues.items():
        cv2.circle(picture, at(*cell), 21, PAINTS[int(token) % 3], -1, cv2.LINE_AA)
    assert isinstance(read(picture).problem, problems.Unnamed)


def test_light_and_dark_tiles_are_the_two_symbols():
    puzzle, picture = sample("unruly"), ruled(8, (140, 140, 140), (70, 70, 70))
    for cell, token in puzzle.clues.items():
        box(picture, cell, 0.47, (235, 235, 235) if token == "circle" else (45, 45, 45))
    board = read(picture)
    assert (board.problem, board.puzzle.genre) == (None, "unruly")
    # Nothing shows which way is up.
    assert any(np.array_equal(np.rot90(board.puzzle.grid, turns), puzzle.grid) for turns in range(4))


@pytest.mark.parametrize("colour", [(240, 130, 10), (30, 90, 250)])
def test_the_frame_round_a_selected_cell_is_no_wall(colour):
    puzzle = sample("suguru")
    picture, regions = with_numbers(ruled(6), puzzle), np.array(puzzle.regions)
    box(picture, (2.5, 2.5), 3, BLACK, 5)
    for first, second in puzzle.board.sides:
        if regions[first] != regions[second]:
            middle, along = np.add(first, second) / 2, np.subtract(second, first)[::-1] / 2
            cv2.line(picture, at(*(middle - along)), at(*(middle + along)), BLACK, 5)
    box(picture, (4, 1), 0.45, colour, 3)
    board = read(picture)
    assert clues(board.puzzle) == clues(puzzle)
    assert (4, 1) in [doubt.cell for doubt in board.doubts]


def test_bevelled_lines_are_found():
    puzzle, picture = sample("sudoku"), np.full((11 * CELL, 11 * CELL, 3), 205, np.uint8)
    for shift, grey in ((-1, 222), (1, 222), (0, 171)):
        lines = np.arange(1, 11) * CELL + shift
        picture[lines, CELL:-CELL] = picture[CELL:-CELL, lines] = grey
    assert read(with_numbers(picture, puzzle)).puzzle.grid == puzzle.grid


def test_dots_on_grey_bands_are_only_dots():
    puzzle, picture = sample("sudoku"), ruled(9, heavy_every=3)
    free = [s for s in puzzle.board.sides if s[0][0] % 2 == s[0][1] % 3 == 0 and s[0][0] == s[1][0]]
    bands = [side for side in free if puzzle.clues.keys().isdisjoint(side)]
    for first, second in bands:
        cv2.line(picture, at(*first), at(*second), (180, 180, 180), 39, cv2.LINE_AA)
        for colour, width in ((WHITE, -1), (BLACK, 1)):
            cv2.circle(picture, at(*np.add(first, second) / 2), 10, colour, width, cv2.LINE_AA)
    board = read(with_numbers(picture, puzzle))
    assert (board.problem, board.puzzle.grid, board.puzzle.markings) == (None, puzzle.grid, frozenset())
    assert len(bands) >= 3 and board.puzzle.edges == {Edge(*side): "circle" for side in bands}


def test_the_dots_of_a_diagonal_are_no_digit():
    puzzle, picture = sample("sudoku"), ruled(9, heavy_every=3)
    puzzle = puzzle.with_tokens({(n, c): "." for n in range(9) for c in (n, 8 - n)})
    for n, step in product(range(9), (-0.19, 0.19)):
        for column in (n + step, 8 - n - step):
            cv2.circle(picture, at(n + step, column), 5, (110, 110, 110), -1, cv2.LINE_AA)
    board = read(with_numbers(picture, puzzle))
    assert (board.puzzle.grid, board.doubts) == (puzzle.grid, ())
    assert extras.DIAGONALS.key in board.puzzle.options


def test_dashes_that_touch_a_heavy_line_outline_a_cage():
    puzzle = sample("killer-sudoku")
    picture = ruled(len(puzzle.grid), heavy_every=3)
    for cage, label in puzzle.cages.items():
        cv2.putText(picture, label, np.add(at(*cage.cells[0]), (-22, -11)), 0, 0.4, BLACK, 1, cv2.LINE_AA)
        for cell, way in product(cage.cells, np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])):
            if tuple(cell + way) not in cage.cells:
                for start in (-0.45, -0.2, 0.05, 0.3):
                    ends = (cell + 0.45 * way + along * way[::-1] for along in (start, start + 0.15))
                    cv2.line(picture, *(at(*end) for end in ends), BLACK, 1)
    board = read(picture)
    assert (board.problem, board.puzzle.cages) == (None, puzzle.cages)


def test_sums_too_small_for_their_runs_are_another_puzzle():
    rows = ["# 7/ 9/ 12/ 8/ 11/", *(f"/{total} . . . . ." for total in (6, 13, 9, 11, 8))]
    gapped = replace(sample("kakuro"), grid=tuple(tuple(row.split()) for row in rows))
    assert read(unnamed(gapped).picture).problem == problems.Unexplained(
        "Kakuro", ("sums too small to fill their runs",)
    )


def test_merged_cells_are_named():
    picture = ruled(6)
    for side in ((1, 1.5), (2.5, 3), (4, 1.5), (4.5, 0)):
        box(picture, side, 0.46, WHITE)
    loose = typed("fillomino", "4 . . . . .|. . . . 5 .|. . . . . 7|. 2 . . . .|. . . . 3 .|. 3 . . . .")
    (board,) = read_page(Page(with_numbers(picture, loose)), genres_named("fillomino")).boards
    assert board.problem == problems.Unnamed(("cells of different sizes",))
