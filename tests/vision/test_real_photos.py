"""A sample of the third-party photos. benchmarks/reading.py measures all of them."""

from itertools import islice

import pytest

from benchmarks import reading_cases as cases
from benchmarks.reading import is_exact
from solver.catalogue import all_genres
from vision.scanner import read_page

pytestmark = pytest.mark.usefixtures("shared_data")


@pytest.mark.parametrize(("folder", "step"), [("sudoku-photos", 10), ("jigsaw-photos", 6)])
def test_real_photos(folder, step):
    for case in islice(cases.photos(folder), 0, None, step):
        board = read_page(case.page, all_genres()).boards[0]
        assert is_exact(board.puzzle, case.puzzles[0]), case.name
        assert board.problem is None, case.name


@pytest.mark.parametrize(
    ("page", "seed"), [(14, 6), (11, 11)], ids=["peninsula on curled paper", "boards joined by show-through"]
)
def test_hard_simulated_photos(page, seed):
    case = cases.mixed_photo(page, seed, quarters=0)
    boards = read_page(case.page, all_genres()).boards
    assert [board.puzzle.grid for board in boards] == [puzzle.grid for puzzle in case.puzzles]
