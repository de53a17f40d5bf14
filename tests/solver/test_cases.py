"""Solving, judging, hints and files, for each genre that has a case."""

import pytest

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.explain.hints import hint
from solver.explain.judge import judge, own_work
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.atoms import marks_of
from solver.puzzle.marks import Marks
from tests.solver.cases import all_cases
from tests.solver.classics import sample

CASES = all_cases()
each_genre = pytest.mark.parametrize("genre", [genre_of(name) for name in CASES], ids=list(CASES))


def atoms(puzzle, marks):
    return genre_of(puzzle.genre).atoms(own_work(puzzle, marks))


@each_genre
def test_a_tiny_puzzle_has_its_known_answer(genre):
    puzzle, answer, _ = CASES[genre.id]
    result = solve(puzzle)
    assert judge(puzzle, answer).verdict == "correct"
    if genre.scoring:
        score = genre.scoring.score
        assert (result.status, score(puzzle, result.solution)) == ("optimal", score(puzzle, answer))
    else:
        found, known = (genre.essence(own_work(puzzle, marks)) for marks in (result.solution, answer))
        assert (result.status, found) == ("unique", known)


@each_genre
def test_each_rule_has_a_wrong_answer_that_is_told_of_it(genre):
    wrong = CASES[genre.id].wrong
    assert {rule for rule, _, _ in wrong} == set(genre.rule_texts)
    for rule, puzzle, marks in wrong:
        judgement = judge(puzzle, marks)
        assert (rule, judgement.verdict) == (rule, "wrong")
        assert rule in {fault.rule for fault in judgement.broken}


@each_genre
def test_hints_lead_from_nothing_to_the_answer(genre):
    puzzle, done = CASES[genre.id].puzzle, frozenset()
    while (step := hint(puzzle, marks_of(done))).mark:
        assert not genre.atoms(step.mark) <= done
        done |= genre.atoms(step.mark)
    assert (step.kind, genre.check(puzzle, own_work(puzzle, marks_of(done)))) == ("done", [])


@each_genre
def test_the_sample_is_settled_and_no_part_of_its_answer_is_wrong(genre):
    puzzle = sample(genre.id)
    result = solve(puzzle)
    assert result.status == ("optimal" if genre.scoring else "unique")
    whole = sorted(atoms(puzzle, result.solution))
    for part in ([], whole[:1], whole[::2], whole[1::3], whole[: len(whole) // 2], whole[1:]):
        assert [
            fault for fault in genre.check(puzzle, own_work(puzzle, marks_of(part))) if not fault.unfinished
        ] == []
    assert judge(puzzle, marks_of(whole[::2])).verdict in ("incomplete", "correct" if genre.scoring else "")


@each_genre
def test_marks_of_every_kind_off_the_board_are_judged_without_a_crash(genre):
    far = ((-3, 0), (-3, 40), (50, 40))
    stray = Marks((far,), (far, far[:1]), far, ((-3, 0, "7"), (0, 0, "??")), ((far[0], far[1]),))
    assert judge(CASES[genre.id].puzzle, stray).verdict == "wrong"


@each_genre
def test_a_saved_puzzle_opens_unchanged(genre):
    for puzzle in (CASES[genre.id].puzzle, sample(genre.id)):
        assert loads(dumps(puzzle)) == puzzle
