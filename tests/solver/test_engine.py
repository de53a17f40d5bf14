import _thread
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from solver.catalogue import genre_of
from solver.engine import answers
from solver.engine.results import Broken
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.difference import difference
from solver.puzzle.puzzle import Puzzle
from tests.solver.kit import SMALL_SUDOKU, puzzle_of, solved_sudoku, strokes

TRIANGLE = puzzle_of("basic", "tri-nw . / . 1")


def test_a_unique_solution_has_its_holes_shaded():
    result = solve(TRIANGLE)
    assert result.status == "unique"
    assert (result.solution.polygons, result.solution.shaded) == (strokes("00 01 10"), ((1, 1),))


def test_an_ambiguous_puzzle_shows_two_solutions_and_their_difference():
    puzzle = puzzle_of("basic", "? ? / ? .")
    result = solve(puzzle)
    assert result.status == "multiple"
    assert difference(puzzle, result.solution, result.second) == ((0, 1), (1, 0), (1, 1))


def test_flow_routes_do_not_make_a_second_solution():
    result = solve(puzzle_of("flow", "square square . . square square / square square . . square square"))
    assert result.status == "unique"


def test_the_first_solution_is_announced_once_on_the_calling_thread():
    calls = []
    result = solve(
        puzzle_of("basic", "? ? / ? ."), on_first=lambda m: calls.append((m, threading.current_thread()))
    )
    assert calls == [(result.solution, threading.current_thread())]


def test_no_time_or_a_cancellation_is_a_timeout():
    cancel = threading.Event()
    cancel.set()
    assert solve(TRIANGLE, time_limit=0).status == "timeout"
    assert solve(TRIANGLE, cancel=cancel).status == "timeout"


@pytest.mark.parametrize("how", ["cancel", "ctrl-c"])
def test_a_search_that_would_never_end_can_be_stopped(how):
    """Listing every drawing on a blank board goes on for ever; it is stopped at its first."""
    cancel = threading.Event()
    stop = cancel.set if how == "cancel" else _thread.interrupt_main
    threads = set(threading.enumerate())
    blank, budget = Puzzle("shapelink-basic", ((".",) * 8,) * 8), answers.Budget.of(3600, cancel)
    if how == "cancel":
        assert not answers.find_answers(blank, budget, limit=10**9, on_first=lambda _: stop()).complete
    else:
        with pytest.raises(KeyboardInterrupt):
            answers.find_answers(blank, budget, limit=10**9, on_first=lambda _: stop())
    for search in set(threading.enumerate()) - threads:
        search.join()


def test_a_model_with_options_left_out_proves_nothing(monkeypatch):
    monkeypatch.setattr(answers, "BREADTHS", (1,))
    assert solve(puzzle_of("basic", "square ? ? / ? 1 ? / ? ? ?")).status == "timeout"


def test_a_narrow_search_is_followed_by_a_full_one(monkeypatch):
    monkeypatch.setattr(answers, "BREADTHS", (1, 1000))
    assert solve(puzzle_of("basic", "square ? ? / ? 1 square / ? ? square")).status == "unique"


def test_a_solution_that_the_checker_refuses_is_never_shown(monkeypatch):
    strict = replace(genre_of(TRIANGLE.genre), check=lambda puzzle, marks: [Broken("polygon", (), "No.")])
    monkeypatch.setattr(answers, "genre_of", lambda _: strict)
    with pytest.raises(AssertionError, match="checker refuses"):
        solve(TRIANGLE)


def test_threads_do_not_disturb_each_other():
    puzzles = [
        TRIANGLE,
        SMALL_SUDOKU,
        puzzle_of("basic", "? ? / ? ."),
        puzzle_of("basic", "square . / . 1"),
    ] * 3
    with ThreadPoolExecutor(4) as pool:
        assert [r.status for r in pool.map(solve, puzzles)] == ["unique", "unique", "multiple", "none"] * 3


def test_a_conflict_leaves_out_the_innocent_clues():
    result = solve(puzzle_of("basic", "1 2 . . . ? / . . . . . . / . . . . . 1"))
    assert (result.status, result.conflict) == ("none", ((0, 0), (0, 1)))


def test_a_conflict_does_not_blame_a_number_because_its_hole_needs_it():
    result = solve(puzzle_of("tangram", ". . - diamond . / . 1 - . ."))
    assert (result.status, result.conflict) == ("none", ((0, 3),))


def test_sudoku_conflicts():
    assert solve(puzzle_of("sudoku", "1 . . 1 / . . . . / . 2 . . / . . . .")).conflict == ((0, 0), (0, 3))
    result = solve(puzzle_of("sudoku", "1 2 . . / . . 3 . / . . . . / 4 . . ."))
    assert (result.status, result.conflict) == ("none", ((0, 0), (0, 1), (1, 2)))


@pytest.mark.parametrize(
    ("box", "symbols"),
    [
        ((2, 3), "123456"),
        ((3, 3), "123456789"),
        ((3, 4), "123456789ABC"),
        ((4, 4), "0123456789ABCDEF"),
        ((4, 4), [str(number) for number in range(1, 17)]),
        ((5, 5), "ABCDEFGHIJKLMNOPQRSTUVWXY"),
    ],
)
def test_sudoku_of_each_size_and_notation(box, symbols):
    full = solved_sudoku(*box, symbols)
    blanks = {(index, index): "." for index in range(len(symbols))}
    result = solve(full.with_tokens(blanks))
    assert result.status == "unique"
    assert result.solution.written == tuple((r, c, full.grid[r][c]) for r, c in blanks)


def test_a_family_is_not_enough_to_solve_by():
    with pytest.raises(InputError, match="several variants"):
        solve(replace(TRIANGLE, genre="shapelink"))


def test_a_puzzle_that_pruning_settles_is_still_checked_and_still_keeps_its_limit(monkeypatch):
    puzzle = solved_sudoku(2, 2, "1234").with_tokens({(0, 0): "."})
    assert solve(puzzle, time_limit=0).status == "timeout"
    strict = replace(genre_of("sudoku"), check=lambda puzzle, marks: [Broken("row", (), "No.")])
    monkeypatch.setattr(answers, "genre_of", lambda _: strict)
    with pytest.raises(AssertionError, match="checker refuses"):
        solve(puzzle)


def test_listing_the_genres_does_not_import_or_tools():
    code = (
        "import sys, solver.catalogue as c, solver.engine.choose; c.all_genres(); "
        "print('ortools' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
