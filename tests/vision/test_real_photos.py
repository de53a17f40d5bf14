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


def test_a_peninsula_on_strongly_curled_paper_is_kept():
    case = cases.mixed_photo(14, seed=6, quarters=0)
    assert [board.puzzle.grid for board in read_page(case.page, all_genres()).boards] == [
        case.puzzles[0].grid
    ]
