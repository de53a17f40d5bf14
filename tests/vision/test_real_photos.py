"""A sample of the third-party photos. benchmarks/reading.py measures all of them."""

from itertools import islice

import pytest

from benchmarks import reading_cases as cases
from benchmarks.reading import is_exact
from solver.catalogue import all_genres
from vision.pipeline import read_page

pytestmark = pytest.mark.usefixtures("shared_data")


@pytest.mark.parametrize(("folder", "step"), [("sudoku-photos", 10), ("jigsaw-photos", 6)])
def test_real_photos(folder, step):
    for case in islice(cases.photos(folder), 0, None, step):
        board = read_page(case.page, all_genres()).boards[0]
        assert is_exact(board.puzzle, case.puzzles[0]), case.name
        assert board.problem is None, case.name


HARD_PHOTOS = {
    "peninsula on curled paper": (14, 6, 0),
    "boards joined by show-through": (11, 11, 0),
    "two boards on one lattice": (12, 31, 3),
    "second board reached only through the first": (12, 43, 1),
    "edge of a shadow across the board": (15, 30, 0),
    "outline showing through like a drawn line": (16, 33, 0),
    "way up known only from the neighbours": (16, 32, 2),
    "variant known only from a neighbour's half-read caption": (12, 47, 1),
}


@pytest.mark.parametrize("photo", HARD_PHOTOS)
def test_hard_simulated_photos(photo):
    case = cases.mixed_photo(*HARD_PHOTOS[photo])
    boards = read_page(case.page, all_genres()).boards
    assert [board.puzzle.grid for board in boards] == [puzzle.grid for puzzle in case.puzzles]
    assert [board.candidates[0] for board in boards] == [puzzle.genre for puzzle in case.puzzles]
    assert not any(board.problem or board.drawn_on for board in boards)
