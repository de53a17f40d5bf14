"""Codeword: its word list, its starters, and words that the list lacks."""

from dataclasses import replace
from itertools import permutations
from random import Random
from string import ascii_uppercase

import pytest

from solver.catalogue import genre_of
from solver.engine.choose import solve_any
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.judge import judge
from solver.genres import codeword
from solver.genres.codeword import search
from solver.genres.codeword.word_list import word_list_of
from solver.puzzle.doubt import Doubt
from solver.puzzle.marks import Marks
from tests.solver.agreement import agree, by_model
from tests.solver.classics import sample, typed, written

SAMPLE = sample("codeword")
RUNS = [[(r, c) for c in range(3)] for r in (0, 2)] + [[(r, c) for r in range(3)] for c in (0, 2)]


def top_row(marks):
    return "".join(text for row, _, text in marks.written if row == 0)


def unlisted(puzzle, marks):
    return genre_of("codeword").findings(puzzle, marks)["unlisted"]


def ring(random, numbers, words):
    a, b, c, d, e, f, g, h = random.sample(numbers + random.choices([*numbers, "A"], k=8 - len(numbers)), 8)
    listed = ["".join(random.choices("ABCD", k=3)) for _ in range(words)]
    starters = random.choice([[], [], ["1=B"]])
    return typed("codeword", f"{a} {b} {c}|{d} # {e}|{f} {g} {h}", dictionary=listed, starters=starters)


def every_answer(puzzle, numbers, letters):
    for chosen in permutations(letters, len(numbers)):
        key = dict(zip(numbers, chosen, strict=True))
        yield Marks(written=tuple((*at, key[n]) for at, n in sorted(puzzle.clues.items()) if n in key))


@pytest.mark.parametrize("most_keys", [1, 200], ids=["too many keys to prune by", "pruned"])
def test_it_agrees_with_brute_force(monkeypatch, most_keys):
    monkeypatch.setattr(search, "_MOST_KEYS", most_keys)
    random, numbers = Random(most_keys), ["1", "2", "3"]
    puzzles = [ring(random, numbers, 45) for _ in range(30)]
    agree((puzzle, every_answer(puzzle, numbers, "ABCDE")) for puzzle in puzzles)


@pytest.mark.parametrize("most_keys", [1, 200], ids=["too many keys to prune by", "pruned"])
def test_the_fewest_runs_are_left_unlisted(monkeypatch, most_keys):
    monkeypatch.setattr(search, "_MOST_KEYS", most_keys)
    monkeypatch.setattr(codeword, "_RUNS_FOR_EACH_UNLISTED", 2)
    random, numbers, fewest_seen = Random(most_keys), ["1", "2"], set()
    for puzzle in (ring(random, numbers, 12) for _ in range(25)):
        lacking = {}
        for marks in every_answer(puzzle, numbers, ascii_uppercase):
            letters = puzzle.clues | {(r, c): text for r, c, text in marks.written}
            is_one_b = {letters[cell] for cell, token in puzzle.clues.items() if token == "1"} == {"B"}
            if is_one_b or not puzzle.options.get("starters"):
                spelt = ("".join(letters[cell] for cell in run) for run in RUNS)
                lacking[marks] = sum(word not in puzzle.options["dictionary"].split() for word in spelt)
        fewest_seen.add(fewest := min(lacking.values()))
        assert by_model(puzzle) == {marks for marks, count in lacking.items() if count == fewest <= 2}
    assert fewest_seen >= {1, 2, 3}


def test_the_sample_is_solved_without_its_starters_too():
    bare = replace(SAMPLE.with_tokens({(0, 0): "12", (0, 1): "17", (0, 2): "24"}), options={})
    result = solve(bare)
    assert (result.status, top_row(result.solution)) == ("unique", "MARQUEEPAGAN")
    assert unlisted(bare, result.solution) == ()


def test_words_that_the_list_lacks_are_reported_and_can_be_added():
    words = "\n".join(word_list_of(SAMPLE).words - {"AMETHYST", "ECZEMA"})
    puzzle = replace(SAMPLE, options={**SAMPLE.options, "dictionary": words})
    result = solve(puzzle)
    assert (result.status, result.solution) == ("unique", solve(SAMPLE).solution)
    assert set(unlisted(puzzle, result.solution)) == {"AMETHYST", "ECZEMA"}
    assert judge(puzzle, result.solution).verdict == "correct"
    added = replace(puzzle, options={**puzzle.options, "words": "eczema"})
    assert unlisted(added, result.solution) == ("AMETHYST",)


def test_nonsense_has_no_solution():
    random = Random(1)
    shuffled = {cell: str(random.randint(1, 26)) for cell in sorted(SAMPLE.clues)}
    assert solve(SAMPLE.with_tokens(shuffled)).status == "none"


def test_a_doubtful_number_that_spoils_a_word_is_reread():
    assert SAMPLE.tokens[0, 9] == "17"
    doubt = Doubt((0, 9), "11", 0.7, (("17", 0.3),))
    outcome = solve_any(SAMPLE.with_tokens({(0, 9): "11"}), ["codeword"], [doubt])
    assert (outcome.puzzle, outcome.doubts[0].repaired_to) == (SAMPLE, "17")


def test_another_language_loses_its_accents():
    puzzle = typed("codeword", "1 2 1|3 # #|4 # #", dictionary="été, eau, l'île, x2")
    assert solve(puzzle).solution == written("ETE A.. U..")


@pytest.mark.parametrize("starters", ["1=c, 3=t", "C=1; T:3", ["01 C", "3T"]])
def test_starters_are_typed_in_several_ways(starters):
    result = solve(typed("codeword", "1 2 3", dictionary="cat, cab, bat", starters=starters))
    assert (result.status, top_row(result.solution)) == ("unique", "CAT")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"starters": "one is A"}, "not understood"),
        ({"starters": "27=A"}, "from 1 to 26"),
        ({"starters": "1=A, 1=B"}, "both A and B"),
        ({"starters": "1=A, 2=A"}, "two numbers"),
        ({"dictionary": "12, 34"}, "no word"),
        ({"words": "b2b"}, "not a word"),
    ],
)
def test_faulty_options_are_refused(keys, message):
    with pytest.raises(InputError, match=message):
        solve(typed("codeword", "1 2 3", **keys))
