from dataclasses import replace

import cv2
import numpy as np
import pytest

from solver.puzzle.puzzle import OUTSIDE, Puzzle
from solver.puzzle.tiling import TILINGS
from tools.simulate.photos import Damage, photograph
from vision.draw import tokens
from vision.draw.board import layout_of
from vision.draw.figures import Label
from vision.draw.printing import print_picture
from vision.draw.style import INK, Style
from vision.find.hexagons.finder import find_hex_boards
from vision.input.files import open_document
from vision.input.pyramid import Pyramid
from vision.read.doubts import doubts_of


def puzzle_of(genre, rows, tiling="hexagons"):
    return Puzzle(genre, tuple(tuple(row.split()) for row in rows.split("/")), tiling=tiling)


FLOWER = puzzle_of("honeycomb-numbers", "- 4 . / . . 7 / 2 . -")
RAGGED = puzzle_of("hexum", "- . 12 . . / . . . # 7 / . - . . . / 25 . . 3 - / - . - - -", "flat-hexagons")
ARROWS = puzzle_of("hex-by-numbers", "- - 2se 1se - / - 3e . . 2sw / 1e . . . - / - . . 2w - / - 3nw - - -")
BLANK = puzzle_of("hex-dissection", "- . . . / . . . . / . . . - / . . - -")


def printed(puzzle, **options):
    return print_picture(puzzle, **{"cell_size": 56, "margin": 1.5, **options})


def boards_in(picture):
    return find_hex_boards(Pyramid(cv2.cvtColor(np.ascontiguousarray(picture), cv2.COLOR_RGB2GRAY)))[0]


def read_as(picture, puzzle):
    (board,) = boards_in(picture)
    return board.read(layout_of(puzzle))


@pytest.mark.parametrize(("puzzle", "rotation"), [(FLOWER, 5), (RAGGED, 100), (ARROWS, 190)])
def test_a_turned_photo_reads_back_with_its_cells_in_place(puzzle, rotation):
    page = printed(puzzle)
    photo = photograph(page.picture, 1, Damage(tilt=30, rotation=rotation))
    read = read_as(photo.picture, puzzle)
    assert (read.grid, read.tiling, read.is_cut, read.misfit) == (puzzle.grid, puzzle.tiling, False, None)
    places = [TILINGS[puzzle.tiling].centre(cell) for cell in puzzle.board.cells]
    misses = read.mesh.to_pixels(places) - photo.to_photo(page.mesh.to_pixels(places))
    assert np.abs(misses).max() < 0.08 * read.mesh.cell_size


def test_a_board_with_no_heavy_outline_reads_back():
    assert read_as(printed(ARROWS, style=Style(framed=False)).picture, ARROWS).grid == ARROWS.grid


def test_a_blank_board_stands_up_by_its_caption(tesseract):
    (board,) = boards_in(np.rot90(printed(BLANK).picture))
    assert board.upright
    assert board.read(layout_of(BLANK)).grid == BLANK.grid


def test_a_lone_six_with_no_caption_may_be_a_nine():
    puzzle = puzzle_of("hexum", "- . . / . 6 . / . . -")
    (board,) = boards_in(printed(puzzle, captioned=False).picture)
    (doubt,) = doubts_of(board.read(layout_of(puzzle)))
    assert not board.upright
    assert {doubt.read, doubt.alternatives[0][0]} == {"6", "9"}


def test_a_clue_with_no_arrow_is_a_doubt_between_the_ways_into_the_board(monkeypatch):
    def bare(centre, number, way, style):
        return [Label(centre, str(number), INK, style.digit_height)]

    monkeypatch.setattr(tokens, "_pointer", bare)
    doubts = {doubt.cell: doubt for doubt in doubts_of(read_as(printed(ARROWS).picture, ARROWS))}
    assert doubts.keys() == ARROWS.clues.keys()
    assert {doubts[1, 1].read, doubts[1, 1].alternatives[0][0]} == {"3e", "3se"}


def test_a_layout_without_pointers_leaves_out_the_clues_and_is_a_misfit():
    read = read_as(printed(ARROWS).picture, BLANK)
    assert read.grid == ((OUTSIDE, ".", "."), (".", ".", "."), (".", ".", OUTSIDE))
    assert "arrows" in read.misfit


def test_two_boards_on_a_page_are_both_found():
    other = replace(FLOWER, tiling="flat-hexagons")
    pictures = [printed(puzzle).picture for puzzle in (FLOWER, other)]
    page = np.hstack([np.pad(p, ((0, 420 - len(p)), (0, 0), (0, 0)), mode="edge") for p in pictures])
    reads = [board.read(layout_of(FLOWER)) for board in boards_in(page)]
    assert {(read.grid, read.tiling) for read in reads} == {(p.grid, p.tiling) for p in (FLOWER, other)}


@pytest.mark.parametrize(("puzzle", "column"), [(BLANK, 3.3), (ARROWS, 4.5)])
def test_a_frame_through_the_cells_or_the_clues_cuts_the_board(puzzle, column):
    page = printed(puzzle, captioned=False)
    right = round(page.mesh.to_pixels((0, column))[0])
    assert read_as(page.picture[:, :right], puzzle).is_cut


@pytest.mark.parametrize("folder", ["sudoku-photos", "jigsaw-photos", "nonogram-photos"])
def test_photos_of_square_grids_hold_no_hexagons(shared_data, folder):
    photo = min((shared_data / folder).rglob("*.jpg"))
    assert boards_in(open_document(photo.read_bytes()).page(1).picture) == []
