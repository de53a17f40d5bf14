"""The Berkeley mini Math Tournament's puzzles, and typed jigsaw Sudoku, from the third-party data."""

import json

import pytest

from solver.catalogue import genre_of
from solver.engine.choose import solve_any
from solver.engine.solving import solve
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import marks_from_steps, steps_of
from solver.puzzle.symmetry import SYMMETRIES, transformed, transformed_marks
from tests.solver.kit import booklet, marks_in


@pytest.mark.parametrize(
    ("name", "index"), [("contest", i) for i in range(15)] + [("examples", i) for i in range(6)]
)
def test_each_puzzle_has_only_the_official_answer_however_it_is_turned(shared_data, name, index):
    puzzle, record = list(booklet(shared_data, name))[index]
    genre, size = genre_of(puzzle.genre), (puzzle.board.height, puzzle.board.width)
    for symmetry in SYMMETRIES if name == "examples" else [SYMMETRIES[index % 8]]:
        turned, official = (
            transformed(puzzle, *symmetry),
            transformed_marks(marks_in(record), size, *symmetry),
        )
        result = solve(turned, time_limit=600)
        assert result.status == "unique"
        assert genre.essence(result.solution) == genre.essence(official)
        assert judge(turned, marks_from_steps(steps_of(official))).verdict == "correct"


def test_the_wrong_examples_are_refused_for_the_stated_rule(shared_data):
    names = {"hole clues": "hole-clue", "full covering": "covering", "no ghosts": "ghosts"}
    wrong = [
        (p, record["wrong_answer"])
        for p, record in booklet(shared_data, "examples")
        if "wrong_answer" in record
    ]
    assert len(wrong) == 3
    for puzzle, answer in wrong:
        expected = names[answer["breaks"]]
        assert {fault.rule for fault in genre_of(puzzle.genre).check(puzzle, marks_in(answer))} == {expected}
        judgement = judge(puzzle, marks_in(answer))
        assert (judgement.verdict, judgement.broken[0].rule) == ("wrong", expected)


def test_the_variant_is_worked_out(shared_data):
    for puzzle, record in booklet(shared_data, "examples"):
        outcome = solve_any(puzzle, ["shapelink"])
        essence = genre_of(puzzle.genre).essence
        assert outcome.tried[puzzle.genre] == "unique"
        assert essence(marks_in(record)) in map(essence, [outcome.result.solution, *outcome.rivals.values()])


def test_the_first_hint_is_part_of_the_official_answer(shared_data):
    for puzzle, record in booklet(shared_data, "examples"):
        step = hint(puzzle, Marks())
        assert step.kind == "step"
        assert set(steps_of(step.mark)) <= set(steps_of(marks_in(record)))


def test_typed_jigsaw_sudoku(shared_data):
    records = list(json.loads((shared_data / "corpora" / "jigsaw-sudoku.json").read_text()).values())
    for record in records[::5]:
        _, *rows = (tuple(line.replace("-", ".").split()) for line in record["problem"].splitlines())
        _, *solved = (line.split() for line in record["solution"].splitlines())
        side = len(solved)
        puzzle = Puzzle("sudoku", tuple(rows[:side]), regions=tuple(rows[side:]))
        result = solve(puzzle)
        key = Marks(
            written=tuple((r, c, solved[r][c]) for r, c in sorted(puzzle.board.cells - {*puzzle.clues}))
        )
        assert judge(puzzle, key).verdict == "correct"
        # A few of these are ambiguous as typed.
        if result.status == "multiple":
            assert result.solution != result.second
            assert {judge(puzzle, marks).verdict for marks in (result.solution, result.second)} == {"correct"}
        else:
            assert (result.status, result.solution) == ("unique", key)
