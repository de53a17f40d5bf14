"""The popular genres that need no grid lines: each model against its checker, and how marks are told."""

from dataclasses import replace
from itertools import product
from random import Random

import puzzlelens
from puzzlelens.results.hint_wording import hint_lines
from solver.explain.judge import judge
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.bridges import channels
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


def test_hashi_agrees_with_brute_force():
    def case(random):
        """The numbers are those of random bridges, which may cross or fall apart."""
        puzzle = scattered("hashi", random, 3, 4, "111111")
        pairs = channels(puzzle.clues)
        built = {pair: random.choice((0, 1, 1, 2)) for pair in pairs}
        numbers = {cell: sum(n for pair, n in built.items() if cell in pair) or 1 for cell in puzzle.clues}
        every = (zip(pairs, counts, strict=True) for counts in product(range(3), repeat=len(pairs)))
        return (
            puzzle.with_tokens({cell: str(number) for cell, number in numbers.items()}),
            (Marks(bridges=tuple((*pair, n) for pair, n in each if n)) for each in every),
        )

    agree(case(Random(seed)) for seed in range(40))


def test_bridges_are_saved_and_may_be_typed_as_lines():
    puzzle = typed("hashi", "2 . 2")
    answered = replace(puzzle, answer=Marks(bridges=(((0, 0), (0, 2), 2),)))
    assert loads(dumps(answered)) == answered
    for marks in (answered.answer, Marks(paths=(((0, 0), (0, 2)), ((0, 2), (0, 0))))):
        assert judge(puzzle, marks).verdict == "correct"
