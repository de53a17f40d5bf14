"""Simulated photos of our own prints, each of which is hard for one stage."""

import pytest

import puzzlelens
from benchmarks.classics import solved_on
from benchmarks.samples import page_of, print_of, random_style
from puzzlelens.sample_files import SAMPLES

pytestmark = pytest.mark.full

CASES = {
    "a piece that curl has stretched by a quarter": ("fragments", 967504),
    "a small caption beyond the clues": ("lopsided", 852509),
    "a caption over hexagons, near the edge of a shadow": ("six-packs", 915507),
    "empty boxes that curl has bent": ("band-it", 671508),
}


@pytest.mark.parametrize("case", CASES)
def test_the_photo_is_read_exactly(case):
    genre, seed = CASES[case]
    puzzle, style = puzzlelens.load(min((SAMPLES / genre).glob("*.toml"))), random_style(seed)
    (solved,) = solved_on(page_of(puzzle, seed, clean=False))
    assert print_of(solved.puzzle, style) == print_of(puzzle, style)


def test_a_name_that_is_legible_over_one_figure_serves_them_all():
    puzzle = puzzlelens.load(min((SAMPLES / "pieceful").glob("*.toml")))
    (solved,) = solved_on(page_of(puzzle, 845507, clean=False))
    assert (solved.puzzle.genre, solved.status) == ("pieceful", puzzlelens.solve(puzzle).status)
    assert len(solved.puzzle.board.cells) == len(puzzle.board.cells)
