import pytest

from solver.engine import choose
from solver.engine.choose import solve_any
from solver.engine.repair import rereadings
from solver.engine.results import Result
from solver.errors import InputError
from solver.puzzle.doubt import Doubt
from tests.solver.kit import SMALL_SUDOKU, puzzle_of

MISREAD = SMALL_SUDOKU.with_tokens({(0, 3): "1"})


def test_only_variants_whose_layout_fits_are_tried():
    outcome = solve_any(puzzle_of("shapelink", "square . . / . (1) . / . . square"), ["shapelink"])
    assert (outcome.puzzle.genre, outcome.tried) == ("shapelink-districts", {"shapelink-districts": "unique"})


def test_variants_that_agree_are_no_rivals():
    outcome = solve_any(puzzle_of("shapelink", "tri-nw . / . 1"), ["shapelink"])
    assert (outcome.result.status, outcome.rivals) == ("unique", {})
    assert list(outcome.tried.values()) == ["unique"] * 4 + ["none"]


def test_variants_that_disagree_are_not_chosen_between():
    outcome = solve_any(puzzle_of("shapelink", "tri-nw . . . / . . . 1"), ["shapelink"])
    assert set(outcome.tried.values()) == {"unique"}
    assert outcome.result.status == "multiple"
    assert outcome.rivals == {"shapelink-flow": outcome.result.second}


def test_a_slow_variant_leaves_time_for_the_others(monkeypatch):
    shares = {}

    def settle(puzzle, budget, on_first):
        shares.setdefault(puzzle.genre, budget.seconds_left)
        return Result("timeout" if puzzle.genre.endswith("basic") else "none")

    monkeypatch.setattr(choose, "settle", settle)
    outcome = solve_any(puzzle_of("shapelink", "? ."), ["shapelink"], time_limit=1000)
    assert shares["shapelink-basic"] <= 200
    assert outcome.result.status == "timeout"


def test_a_misread_is_repaired_and_reported():
    doubts = [Doubt((0, 0), "1", 0.8, (("3", 0.2),)), Doubt((0, 3), "1", 0.9, (("2", 0.06), ("4", 0.04)))]
    outcome = solve_any(MISREAD, ["sudoku"], doubts)
    assert (outcome.result.status, outcome.puzzle) == ("unique", SMALL_SUDOKU)
    assert [doubt.repaired_to for doubt in outcome.doubts] == [None, "4"]


def test_a_token_that_the_genre_lacks_is_repaired():
    puzzle = SMALL_SUDOKU.with_tokens({(0, 3): "9"})
    assert solve_any(puzzle, ["sudoku"], [Doubt((0, 3), "9", 0.6, (("4", 0.4),))]).puzzle == SMALL_SUDOKU
    with pytest.raises(InputError, match="row 1, column 4"):
        solve_any(puzzle, ["sudoku"])


def test_a_reading_that_solves_is_left_alone():
    outcome = solve_any(SMALL_SUDOKU, ["sudoku"], [Doubt((0, 3), "4", 0.5, ((".", 0.5),))])
    assert (outcome.puzzle, outcome.doubts[0].repaired_to) == (SMALL_SUDOKU, None)


@pytest.mark.parametrize(
    "doubts", [[], [Doubt((0, 3), "1", 0.998, (("4", 0.002),))], [Doubt((0, 3), "1", 0.9, (("4", 0.0001),))]]
)
def test_a_confident_or_far_fetched_change_is_never_made(doubts):
    outcome = solve_any(MISREAD, ["sudoku"], doubts)
    assert (outcome.result.status, outcome.puzzle) == ("none", MISREAD)
    assert (0, 3) in outcome.result.conflict


def test_a_really_ambiguous_puzzle_stays_so():
    puzzle = puzzle_of("sudoku", "1 . . . / . . . . / . . . . / . . . .")
    assert solve_any(puzzle, ["sudoku"], [Doubt((0, 0), "1", 0.5, (("2", 0.5),))]).result.status == "multiple"


def test_rereadings_come_likeliest_first_with_one_token_to_a_cell():
    a, b = (0, 0), (1, 1)
    doubts = [Doubt(a, "1", 0.6, (("7", 0.3), ("4", 0.1))), Doubt(b, "5", 0.8, (("6", 0.2),))]
    assert list(rereadings(doubts)) == [{a: "7"}, {b: "6"}, {a: "4"}, {a: "7", b: "6"}, {a: "4", b: "6"}]
