"""The popular genres are known with no name printed, in the manners in which publishers print them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from solver.catalogue import all_genres
from tests.solver.classics import sample
from tools.simulate.photos import Damage, photograph
from vision import problems
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.pipeline import read_page
from vision.read.cages.corners import CELL
from vision.read.cages.cutting import cut_out

POPULAR = [genre for genre in all_genres() if genre.section == "Popular"]
BLACK = (0, 0, 0)


def read(picture):
    (board,) = read_page(Page(picture), all_genres()).boards
    return board


def unnamed(puzzle):
    return print_picture(puzzle, captioned=False)


def clues(puzzle):
    areas = np.ravel(puzzle.regions or ()).tolist()
    return (
        puzzle.genre,
        puzzle.grid,
        puzzle.outside,
        puzzle.cages,
        puzzle.edges,
        list(map(areas.index, areas)),
    )


@pytest.mark.parametrize("genre", POPULAR, ids=lambda genre: genre.id)
def test_a_print_with_no_name_is_known_and_read(genre):
    puzzle = sample(genre.id)
    board = read(unnamed(puzzle).picture)
    assert board.problem is None
    has_regions = puzzle.regions is not None
    assert clues(board.puzzle if has_regions else replace(board.puzzle, regions=None)) == clues(puzzle)
    assert any("was inferred" in note for note in board.advice) == genre.known_by_solving


def test_plain_numbers_with_several_solutions_are_given_no_genre():
    puzzle = sample("hidato")
    loose = puzzle.with_tokens(dict.fromkeys(sorted(puzzle.clues)[::2], "."))
    assert isinstance(read(unnamed(loose).picture).problem, problems.Unnamed)


def in_separate_boxes(puzzle, pitch=90, half=26):
    picture = np.full((pitch * (puzzle.board.height + 2),) * 2 + (3,), 255, np.uint8)

    def at(point):
        return np.round((np.array(point[::-1]) + 1.5) * pitch).astype(int)

    for cell in puzzle.board.cells:
        cv2.rectangle(picture, at(cell) - half, at(cell) + half, BLACK, 2)
    for cell, token in puzzle.clues.items():
        cv2.putText(picture, token, np.add(at(cell), (-12, 13)), cv2.FONT_HERSHEY_SIMPLEX, 1.2, BLACK, 2)
    for edge, sign in puzzle.edges.items():
        middle, way = np.mean(edge.cells, axis=0), np.subtract(edge.second, edge.first) * (sign == ">" or -1)
        points = [
            middle + 0.11 * (along * way + aside * way[::-1]) for along, aside in ((-1, -1), (1, 0), (-1, 1))
        ]
        cv2.polylines(picture, [np.array(list(map(at, points)))], False, BLACK, 2, cv2.LINE_AA)
    return picture


def test_futoshiki_is_read_from_separate_boxes_at_a_slant():
    puzzle = sample("futoshiki")
    photo = photograph(in_separate_boxes(puzzle), 1, Damage(tilt=25, rotation=12, curl=0.02))
    assert clues(read(photo.picture).puzzle) == clues(puzzle)


def test_areas_are_read_from_colours_alone():
    puzzle = sample("star-battle")
    labels = np.unique(puzzle.regions, return_inverse=True)[1].reshape(len(puzzle.grid), -1)
    hues = np.dstack(np.broadcast_arrays(labels * 180 // len(labels), 110, 240)).astype(np.uint8)
    picture = cv2.cvtColor(hues, cv2.COLOR_HSV2RGB).repeat(60, axis=0).repeat(60, axis=1)
    picture[::60], picture[:, ::60], picture[-1], picture[:, -1] = 0, 0, 0, 0
    assert clues(read(np.pad(picture, ((40,), (40,), (0,)), constant_values=255)).puzzle) == clues(puzzle)


def test_any_picture_is_a_tree():
    puzzle = sample("tents")
    printed = unnamed(puzzle.with_tokens(dict.fromkeys(puzzle.clues, ".")))
    picture, size = printed.picture.copy(), round(printed.mesh.cell_size / 4)
    for cell in puzzle.clues:
        x, y = printed.mesh.to_pixels(cell).round().astype(int).tolist()
        cv2.circle(picture, (x, y - size // 3), size, (30, 150, 30), -1)
        cv2.line(picture, (x, y), (x, y + 3 * size // 2), (90, 50, 10), 4)
    assert clues(read(picture).puzzle) == clues(puzzle)


def in_a_frame(puzzle, rules, on_discs=False, pitch=48):
    height, width = puzzle.board.height * pitch, puzzle.board.width * pitch
    picture = np.full((height, width, 3), 255, np.uint8)
    picture[::pitch, ::3], picture[::3, ::pitch] = rules, rules
    for (row, column), token in puzzle.clues.items():
        middle = np.array([column, row]) * pitch + pitch // 2
        size = cv2.getTextSize(token, cv2.FONT_HERSHEY_SIMPLEX, 0.9, 1)[0]
        if on_discs:
            cv2.circle(picture, middle, round(0.42 * pitch), BLACK, -1, cv2.LINE_AA)
        start = np.add(middle, (-size[0] // 2, 9))
        cv2.putText(picture, token, start, cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255 * on_discs,) * 3)
    return np.pad(np.pad(picture, ((4,), (4,), (0,))), ((60,), (60,), (0,)), constant_values=255)


def test_a_frame_whose_rules_have_faded_is_divided_by_its_clues_at_any_turn():
    puzzle = sample("fillomino")
    assert clues(read(np.rot90(in_a_frame(puzzle, rules=252)).copy()).puzzle) == clues(puzzle)


def test_numbers_on_black_discs_are_read_between_dashed_rules():
    puzzle = sample("shikaku")
    photo = photograph(in_a_frame(puzzle, rules=120, on_discs=True), 2, Damage())
    assert clues(read(photo.picture).puzzle) == clues(puzzle)


def test_a_deep_shadow_makes_no_black_cells():
    puzzle = sample("akari")
    picture = unnamed(puzzle).picture
    across = np.add.outer(*(np.linspace(-1, 1, side) for side in picture.shape[:2]))
    light = 0.7 + 0.3 * np.tanh(12 * across)
    assert clues(read((picture * light[..., None]).astype(np.uint8)).puzzle) == clues(puzzle)


def test_a_label_keeps_a_first_digit_that_is_much_fainter_than_the_rest():
    tiles = np.zeros((5, CELL, CELL), np.float32)
    tiles[:, 6:24, 6:16] = tiles[:, 6:24, 19:29] = 1
    tiles[0, :, :17] *= 0.35
    assert [box[0] for _, box in cut_out(tiles, signed=False)] == pytest.approx([6] * 5, abs=1)
