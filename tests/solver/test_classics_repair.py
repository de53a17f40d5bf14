"""Doubts round the board, in split cells and in banks, and genres that look alike."""

from random import Random

import pytest

from solver.engine import choose
from solver.engine.choose import solve_any
from solver.engine.solving import settle
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Entry
from tests.solver.classics import TINY, runs_puzzle, sample, typed


@pytest.mark.parametrize(
    ("genre", "place", "read", "truth"),
    [
        ("easy-as", (0, -1), "B", "D"),
        ("easy-as", (6, 0), "G", "C"),
        ("easy-as", Entry("symbols", 3), "O", "D"),
        ("kakuro", (2, 4), "12/28", "12/23"),
        ("battleships", (10, 5), "8", "6"),
        ("battleships", Entry("fleet", 0), "3", "4"),
        ("battleships", (2, 5), "ship-s", "ship-n"),
        ("nonogram", (9, -1), "5", "15"),
        ("closed-order", (-2, 0), "8", "3"),
        ("dominoes", (0, 4), "5", "6"),
        ("crisscross", Entry("words", 8), "RDDER", "ADDER"),
        ("word-search", (0, 4), "G", "C"),
    ],
)
def test_a_misread_is_repaired_and_reported(genre, place, read, truth):
    puzzle = sample(genre)
    outcome = solve_any(
        puzzle.with_tokens({place: read}), [genre], [Doubt(place, read, 0.7, ((truth, 0.3),))]
    )
    assert (outcome.result.status, outcome.puzzle, outcome.doubts[0].repaired_to) == ("unique", puzzle, truth)


def test_a_number_in_a_stack_may_be_two_or_none():
    puzzle = TINY["nonogram"][0]
    misread = puzzle.with_tokens({(2, -1): "11", (2, -2): ".", (-2, 0): "1"})
    assert (misread.left[2], misread.top[0]) == (("11",), ("1", "3"))
    doubts = [Doubt((2, -1), "11", 0.6, (("1 1", 0.4),)), Doubt((-2, 0), "1", 0.6, ((".", 0.4),))]
    assert solve_any(misread, ["nonogram"], doubts).puzzle == puzzle


def test_the_readers_own_repair_stays_on_record():
    doubts = [Doubt((1, 0), "/8", 0.6, (("/3", 0.4),), "/3"), Doubt((2, 0), "/9", 0.6, (("/4", 0.4),))]
    outcome = solve_any(TINY["kakuro"][0].with_tokens({(2, 0): "/9"}), ["kakuro"], doubts)
    assert [doubt.repaired_to for doubt in outcome.doubts] == ["/3", "/4"]


def test_a_letter_is_not_changed_to_find_one_word_at_the_cost_of_another():
    puzzle = typed("word-search", "OAK", words="oak, oat")
    outcome = solve_any(puzzle, ["word-search"], [Doubt((0, 2), "K", 0.5, (("T", 0.5),))])
    assert (outcome.puzzle, outcome.doubts[0].repaired_to) == (puzzle, None)


@pytest.fixture
def searched(monkeypatch):
    """The genre of each puzzle that went to the engine."""
    genres = []
    monkeypatch.setattr(choose, "settle", lambda p, *rest: genres.append(p.genre) or settle(p, *rest))
    return genres


def large_nonogram():
    random = Random(4)
    rows = [[random.random() < 0.8 for _ in range(45)] for _ in range(45)]
    rows[20][18:] = [False, *[True] * 26]
    return runs_puzzle("nonogram", rows)


@pytest.mark.full
def test_counting_spares_a_large_nonogram_nearly_every_search(searched):
    puzzle = large_nonogram()
    # Each false doubt is likelier to be taken up than the true one, so thousands of rereadings come first.
    doubts = [
        Doubt(cell, token, 0.6, ((str(int(token) + 1), 0.25), (str(int(token) + 2), 0.15)))
        for cell, token in Random(1).sample(sorted(puzzle.outside.items()), 9)
    ]
    doubts.append(Doubt((20, -1), "6", 0.98, (("26", 0.002),)))
    outcome = solve_any(puzzle.with_tokens({(20, -1): "6"}), ["nonogram", "closed-order"], doubts)
    assert (outcome.result.status, outcome.puzzle) == ("unique", puzzle)
    assert [doubt.repaired_to for doubt in outcome.doubts] == [None] * 9 + ["26"]
    assert searched == ["nonogram", "closed-order", "nonogram"]


def test_a_nonogram_that_solves_is_not_tried_under_looser_rules(searched):
    assert solve_any(sample("nonogram"), ["nonogram", "closed-order"]).puzzle.genre == "nonogram"
    assert searched == ["nonogram"]


def test_closed_order_with_no_caption_is_known_by_its_one_solution():
    outcome = solve_any(sample("closed-order"), ["nonogram", "closed-order"])
    assert (outcome.puzzle.genre, outcome.result.status) == ("closed-order", "unique")


def test_a_faulty_nonogram_is_not_passed_off_as_an_ambiguous_closed_order():
    puzzle = typed("nonogram", top="2|0|1|2|1", left="2 1|1 2")
    assert solve_any(puzzle, ["closed-order"]).result.status == "multiple"
    outcome = solve_any(puzzle, ["nonogram", "closed-order"])
    assert (outcome.puzzle.genre, outcome.result.status) == ("nonogram", "none")


@pytest.mark.parametrize(("chance", "status", "repair"), [(0.45, "multiple", "1"), (0.05, "none", None)])
def test_only_a_toss_up_is_reread_to_give_several_solutions(chance, status, repair):
    misread = typed("nonogram", top="1|1", left="1|2")
    outcome = solve_any(misread, ["nonogram"], [Doubt((1, -1), "2", 1 - chance, (("1", chance),))])
    assert (outcome.result.status, outcome.doubts[0].repaired_to) == (status, repair)
