import pytest

from solver.catalogue import genre_of
from solver.engine.generator import generate
from solver.explain.hints import Deduction, hint
from solver.explain.judge import DEAD_END, judge
from solver.puzzle.atoms import atoms_of, marks_of
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import marks_from_steps, steps_of
from tests.solver.kit import SMALL_SUDOKU, SMALL_SUDOKU_ROWS, VARIANTS, puzzle_of, strokes

TWINS = puzzle_of("flow", "square square . . square square / square square . . square square")
SQUARES = strokes("00 01 11 10", "04 05 15 14")


@pytest.fixture(scope="module", params=VARIANTS)
def generated(request):
    return generate(f"shapelink-{request.param}", size=(5, 5), seed=2)


def test_every_part_of_a_solution_is_incomplete_and_the_whole_is_correct(generated):
    puzzle, solution = generated
    steps = steps_of(solution)
    for part in [(), steps[:3], steps[::2], steps[1:], steps[:-1]]:
        judgement = judge(puzzle, marks_from_steps(part))
        assert (judgement.verdict, judgement.broken, judgement.caveat) == ("incomplete", (), None)
    assert judge(puzzle, Marks(paths=steps)).verdict == "correct"


def test_following_the_hints_solves_the_puzzle(generated):
    puzzle, solution = generated
    genre = genre_of(puzzle.genre)
    progress = Marks()
    while (step := hint(puzzle, progress)).kind != "done":
        assert step.kind == "step" or puzzle.genre.endswith("flow")
        assert step.mark
        assert atoms_of(step.mark).isdisjoint(atoms_of(progress))
        assert set(step.clues) <= puzzle.clues.keys()
        progress = marks_of(atoms_of(progress) | atoms_of(step.mark))
    assert genre.essence(progress) == genre.essence(solution)


@pytest.mark.parametrize("path", ["01 03 12 14", "01 02 12 13 03 04", "11 12 02 03 13 14"])
def test_any_legal_route_is_correct(path):
    assert judge(TWINS, Marks(SQUARES, strokes(path))).verdict == "correct"


def test_a_stroke_that_breaks_nothing_yet_can_be_a_dead_end():
    puzzle = puzzle_of("basic", "square . . / . 1 . / . . square")
    judgement = judge(puzzle, Marks(paths=strokes("00 01", "12 21")))
    assert judgement.verdict == "wrong"
    assert [(fault.rule, fault.cells) for fault in judgement.broken] == [(DEAD_END, ((1, 2), (2, 1)))]


def test_work_on_an_unsolvable_puzzle_is_not_blamed():
    puzzle = puzzle_of("basic", "square . / . 1")
    assert "no solution" in judge(puzzle, Marks(paths=strokes("00 01"))).caveat
    assert hint(puzzle, Marks()).kind == "stuck"


def test_running_out_of_time_is_admitted():
    assert "time ran out" in judge(SMALL_SUDOKU, Marks(), time_limit=0).caveat


def test_a_line_far_off_the_board_is_refused():
    judgement = judge(TWINS, Marks(paths=(((0, 0), (0, 10**12)),)))
    assert [fault.rule for fault in judgement.broken] == ["on-board"]


def test_sudoku_verdicts():
    whole = tuple((r, c, text) for r, row in enumerate(SMALL_SUDOKU_ROWS) for c, text in enumerate(row))
    assert judge(SMALL_SUDOKU, Marks(written=whole)).verdict == "correct"
    assert judge(SMALL_SUDOKU, Marks(written=whole[:5])).verdict == "incomplete"


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        ((0, 1, "7"), "cell"),
        ((0, 0, "2"), "given"),
        ((3, 2, "3"), "row"),
        ((1, 0, "2"), "column"),
        ((3, 0, "2"), "region"),
    ],
)
def test_each_sudoku_rule_has_a_failing_case(written, rule):
    assert rule in {fault.rule for fault in judge(SMALL_SUDOKU, Marks(written=(written,))).broken}


def test_a_sudoku_hint_is_a_single_with_few_clues():
    step = hint(SMALL_SUDOKU, Marks())
    ((row, column, text),) = step.mark.written
    assert (step.kind, text, step.where) == ("step", SMALL_SUDOKU_ROWS[row][column], ((row, column),))
    assert 1 <= len(step.clues) <= 3
    assert len(step.reasons) == len(step.rules) > 0


def test_a_hint_points_at_a_mistake_first():
    step = hint(SMALL_SUDOKU, Marks(written=((0, 1, "4"),)))
    assert step.kind == "mistake"
    assert (0, 1) in step.where


def test_a_mark_that_is_not_forced_is_never_called_so():
    assert hint(puzzle_of("sudoku", ". . / . ."), Marks()).kind == "choice"


def test_search_takes_over_when_nothing_follows_simply(monkeypatch):
    monkeypatch.setattr(Deduction, "easiest", lambda *_: None)
    step = hint(SMALL_SUDOKU, Marks())
    ((row, column, text),) = step.mark.written
    assert (step.kind, text) == ("step", SMALL_SUDOKU_ROWS[row][column])
    assert 0 < len(step.clues) < len(SMALL_SUDOKU.clues)
