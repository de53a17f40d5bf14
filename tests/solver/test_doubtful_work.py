import pytest

from solver.engine.budget import Budget
from solver.explain.judge import judge
from solver.explain.work import kindest
from solver.puzzle.atoms import Atom, marks_of
from solver.puzzle.doubt import MarkDoubt
from solver.puzzle.puzzle import Puzzle

# Only a 1 fits the one empty cell.
SUDOKU = Puzzle("sudoku", tuple(map(tuple, (".234", "3412", "2143", "4321"))))


def digit(text):
    return Atom("written", ((0, 0),), text) if text else None


@pytest.mark.parametrize(
    ("read", "confidence", "others", "verdict", "is_reported"),
    [
        ("1", 0.6, ["4"], "correct", False),
        ("4", 0.6, ["1"], "correct", True),
        ("4", 0.98, ["1"], "incomplete", True),
        ("4", 0.6, [None], "incomplete", True),
        ("4", 0.6, ["2"], "wrong", True),
        (None, 0.6, ["1"], "correct", True),
        (None, 0.6, ["4"], "incomplete", True),
    ],
)
def test_a_doubtful_digit_is_wrong_only_if_it_is_so_every_way(read, confidence, others, verdict, is_reported):
    doubt = MarkDoubt(digit(read), confidence, tuple(map(digit, others)))
    marks, left = kindest(SUDOKU, marks_of(filter(None, [doubt.read])), [doubt], Budget.of(10))
    assert (judge(SUDOKU, marks).verdict, left) == (verdict, (doubt,) * is_reported)
