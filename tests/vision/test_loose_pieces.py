"""Frames and loose pieces, as we print them and as another program might."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.samples import print_of
from solver.catalogue import genres_named
from solver.clues.frames import frames_of
from solver.puzzle.loose_pieces import piece_cells
from solver.puzzle.puzzle import EMPTY, VOID
from tests.solver.classics import sample
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE
from vision.input.page import Page
from vision.pipeline import read_page

GENRES = ("fragments", "dominetics", "crossword-pieces", "pieceful")
CELL = 50


def read(picture, genre=None):
    return read_page(Page(np.ascontiguousarray(picture)), genres_named(genre), forced=genre is not None)


def drawn(cells, size, black):
    """Thin lines all round each cell, with no heavy border, and a font of strokes."""
    top, left = map(min, zip(*cells, strict=True))
    height, width = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    picture = np.full((height * size + 40, width * size + 40, 3), 255, np.uint8)
    for (row, column), token in cells.items():
        x, y = 20 + (column - left) * size, 20 + (row - top) * size
        if token == VOID:
            cv2.rectangle(picture, (x, y), (x + size, y + size), (black,) * 3, cv2.FILLED)
        elif token != EMPTY:
            (across, down), _ = cv2.getTextSize(token, cv2.FONT_HERSHEY_DUPLEX, size / 45, 2)
            corner = x + (size - across) // 2, y + (size + down) // 2
            cv2.putText(picture, token, corner, cv2.FONT_HERSHEY_DUPLEX, size / 45, (0, 0, 0), 2, cv2.LINE_AA)
        cv2.rectangle(picture, (x, y), (x + size, y + size), (0, 0, 0), 1)
    return picture


def joined(pictures, axis):
    longest = max(picture.shape[1 - axis] for picture in pictures)
    gaps = ([(0, 0), (0, longest - p.shape[1 - axis])][:: 1 - 2 * axis] for p in pictures)
    padded = (np.pad(p, [*gap, (0, 0)], constant_values=255) for p, gap in zip(pictures, gaps, strict=True))
    return np.concatenate(list(padded), axis)


def other_print(puzzle, scale, axis, black=0, boxed=False):
    """The pieces come first: above the frames, or on their left. The frames stand one under another."""
    parts = [joined([drawn(dict.fromkeys(frame, EMPTY), CELL, 0) for frame in frames_of(puzzle)], 0)]
    pieces = [drawn(piece_cells(entry), int(scale * CELL), black) for entry in puzzle.banks.get("pieces", ())]
    if pieces:
        bank = joined([joined(pieces[start : start + 4], 1) for start in range(0, len(pieces), 4)], 0)
        if boxed:
            cv2.rectangle(bank, (2, 2), (bank.shape[1] - 3, bank.shape[0] - 3), (0, 0, 0), 2)
        parts.insert(0, bank)
    heading = np.full((90, 520, 3), 255, np.uint8)
    name = f"5. {genres_named(puzzle.genre)[0].name}"
    cv2.putText(heading, name, (20, 50), cv2.FONT_HERSHEY_DUPLEX, 1.1, (0, 0, 0), 2, cv2.LINE_AA)
    return np.pad(
        joined([heading, joined(parts, axis)], 0), [(40, 40), (40, 40), (0, 0)], constant_values=255
    )


def assert_is(reading, puzzle):
    assert (reading.problem, reading.advice) == (None, ())
    assert print_of(reading.puzzle, HOUSE_STYLE) == print_of(puzzle, HOUSE_STYLE)


@pytest.mark.full
@pytest.mark.parametrize(("genre", "rotation"), list(zip(GENRES, (4, 94, 184, 274), strict=True)))
def test_a_photo_gives_one_puzzle_with_all_its_pieces(genre, rotation):
    puzzle = sample(genre)
    photo = photograph(print_picture(puzzle, margin=1.5).picture, 1, Damage(rotation=rotation))
    page = read(photo.picture)
    assert (len(page.boards), page.left_out) == (1, ())
    assert all(doubt.confidence > 0.9 for doubt in page.boards[0].doubts)
    assert_is(page.boards[0], puzzle)


@pytest.mark.parametrize(
    ("genre", "manner"),
    [
        ("fragments", (1, 0)),
        ("fragments", (0.5, 1, 150, True)),
        ("dominetics", (1.3, 1)),
        ("crossword-pieces", (0.8, 0, 0, True)),
    ],
)
def test_pieces_are_read_at_any_scale_and_on_any_side(genre, manner):
    (board,) = read(other_print(sample(genre), *manner)).boards
    assert_is(board, sample(genre))


def test_figures_that_stand_otherwise_are_drawn_on_where_they_are():
    picture = other_print(sample("pieceful"), 1, 0)
    (board,) = read(picture).boards
    assert list(map(len, frames_of(board.puzzle))) == [19] * 3
    corners = board.mesh.to_pixels(np.array(sorted(board.puzzle.board.cells)) - 0.5).round().astype(int)
    assert all(picture[y - 2 : y + 3, x - 2 : x + 3].min() == 0 for x, y in corners)


@pytest.mark.full
def test_each_puzzle_of_a_page_keeps_its_own_pieces():
    puzzles = list(map(sample, ("dominetics", "sudoku", "fragments")))
    boards = read(joined([print_picture(puzzle, margin=1).picture for puzzle in puzzles], 1)).boards
    assert [board.puzzle.genre for board in boards] == ["dominetics", "sudoku", "fragments"]
    for board, puzzle in zip(boards[::2], puzzles[::2], strict=True):
        assert_is(board, puzzle)


def test_a_missing_piece_or_frame_is_named_as_the_cause():
    puzzle = sample("dominetics")
    short = replace(puzzle, banks={"pieces": puzzle.banks["pieces"][1:]})
    (board,) = read(print_picture(short).picture, "dominetics").boards
    assert "17 cells to fill, but the pieces that were found have 15" in str(board.problem)
    (advice,) = read(print_picture(sample("sudoku")).picture[:200], "fragments").advice
    assert "no empty frame of Fragments" in advice


def test_with_no_name_the_genre_must_be_given():
    puzzle = sample("fragments")
    picture = print_picture(puzzle, captioned=False).picture
    assert all(board.problem for board in read(picture).boards)
    assert_is(read(picture, "fragments").boards[0], puzzle)
