"""The popular genres that need no grid lines: each model against its checker, and how marks are told."""

from random import Random

import puzzlelens
from puzzlelens.results.wording import hint_lines
from solver.puzzle.fences import all_sides, ends_of
from solver.puzzle.marks import Marks
from tests.solver.agreement import agree
from tests.solver.classics import typed
from tests.solver.test_popular_shading import scattered, subsets


def test_slitherlink_agrees_with_brute_force():
    def has_no_loose_end(sides):
        odd = set()
        for side in sides:
            odd.symmetric_difference_update(ends_of(side))
        return not odd

    random = Random(1)
    puzzles = [scattered("slitherlink", random, 2, 3, random.choices("0123", k=n % 4)) for n in range(40)]
    drawings = [Marks(walls=s) for s in subsets(all_sides(puzzles[0].board)) if has_no_loose_end(s)]
    agree((puzzle, drawings) for puzzle in puzzles)


def test_a_slitherlink_hint_on_the_outline_names_a_cell_of_the_board():
    hint = puzzlelens.hint(typed("slitherlink", "3 3 .|. . 0"))
    assert set(hint.where) <= hint.puzzle.board.cells
    assert " side of r1c" in hint_lines(hint)[0]
