"""Solving, judging and hints in each classic genre."""

from dataclasses import replace

import pytest

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.explain.hints import hint
from solver.explain.judge import DEAD_END, judge, own_work
from solver.puzzle.atoms import marks_of
from solver.puzzle.marks import Marks
from tests.solver.classics import TINY, sample, shaded, typed, walls, written


def work(puzzle, marks):
    return genre_of(puzzle.genre).atoms(own_work(puzzle, marks))


@pytest.mark.parametrize("genre", TINY)
def test_a_tiny_puzzle_has_its_known_answer(genre):
    puzzle, answer = TINY[genre]
    result = solve(puzzle)
    assert (result.status, work(puzzle, result.solution)) == ("unique", work(puzzle, answer))
    assert judge(puzzle, answer).verdict == "correct"


@pytest.mark.parametrize("genre", [*TINY, "sudoku"])
def test_the_sample_is_unique_and_any_part_of_its_answer_is_incomplete(genre):
    puzzle = sample(genre)
    result = solve(puzzle)
    assert result.status == "unique"
    atoms = sorted(work(puzzle, result.solution))
    for part in ([], atoms[:1], atoms[::2], atoms[1::3], atoms[: len(atoms) // 2], atoms[1:]):
        judgement = judge(puzzle, marks_of(part))
        assert (judgement.verdict, judgement.caveat) == ("incomplete", None)


BLANK_EASY_AS = typed("easy-as", "A . .|. X .|. . .", symbols="AB")
OPEN_KAKURO = typed("kakuro", "1 .|. .")
OPEN_SEA = typed("battleships", ". . .|. . .|. . .", fleet=[2, 1])
WRONG = [
    (BLANK_EASY_AS, written(".C."), "cell"),
    (BLANK_EASY_AS, written("B"), "given"),
    (BLANK_EASY_AS, written("... .B."), "given"),
    (BLANK_EASY_AS, written("..A"), "row"),
    (BLANK_EASY_AS, written("... A.."), "column"),
    (TINY["easy-as"][0], written("B"), "first"),
    (OPEN_KAKURO, written(".0"), "cell"),
    (OPEN_KAKURO, written("2"), "given"),
    (OPEN_KAKURO, written(".1"), "repeat"),
    (TINY["kakuro"][0], written("... .13"), "sum"),
    (OPEN_SEA, shaded("xxx"), "fleet"),
    (OPEN_SEA, shaded("x.. .x."), "touch"),
    (TINY["battleships"][0], shaded("... ... x.x"), "count"),
    (OPEN_SEA.with_tokens({(0, 0): "water"}), shaded("x"), "given"),
    (OPEN_SEA.with_tokens({(0, 0): "ship-n"}), shaded(".x"), "given"),
    (TINY["nonogram"][0], shaded("... xx."), "row"),
    (TINY["nonogram"][0], shaded(".x. .x."), "column"),
    (typed("nonogram", top="2|1|0|1", left="1 2|1"), TINY["closed-order"][1], "row"),
    (TINY["closed-order"][0], shaded(".... xx.."), "row"),
    (TINY["closed-order"][0], shaded("..x."), "column"),
    (TINY["dominoes"][0], walls("ab b."), "pair"),
    (TINY["dominoes"][0], walls("abc abc"), "set"),
    (TINY["word-search"][0], Marks(paths=(((0, 0), (2, 2)),)), "line"),
    (TINY["word-search"][0], Marks(paths=(((0, 0), (1, 1), (0, 2)),)), "line"),
    (TINY["crisscross"][0], written("7"), "cell"),
    (TINY["crisscross"][0].with_tokens({(0, 0): "O"}), written("A"), "given"),
    (TINY["crisscross"][0], written("OAT"), "slot"),
    (typed("crisscross", ". .|# #|. .", words="at, on"), written("AT .. AT"), "word"),
    (typed("crisscross", ". .|. #", across="at", down="as"), written("AS"), "slot"),
]


@pytest.mark.parametrize(("puzzle", "marks", "rule"), WRONG)
def test_a_wrong_answer_is_told_which_rule_it_breaks(puzzle, marks, rule):
    judgement = judge(puzzle, marks)
    assert judgement.verdict == "wrong"
    assert rule in {fault.rule for fault in judgement.broken}
    assert hint(puzzle, marks).kind == "mistake"


def test_every_rule_has_a_wrong_answer():
    rules = {(genre, rule) for genre in TINY for rule in genre_of(genre).rule_texts}
    # A word that is not yet marked is only ever work left to do.
    assert rules - {(puzzle.genre, rule) for puzzle, _, rule in WRONG} == {("word-search", "words")}


@pytest.mark.parametrize(
    ("genre", "marks"),
    [("kakuro", written("... .2")), ("closed-order", shaded(".... .x..")), ("crisscross", written("A"))],
)
def test_a_mark_that_breaks_nothing_yet_is_a_dead_end(genre, marks):
    assert [fault.rule for fault in judge(TINY[genre][0], marks).broken] == [DEAD_END]


@pytest.mark.parametrize(
    ("genre", "marks"),
    [
        ("easy-as", written("AXB XBA BA-")),
        ("battleships", shaded("... x.. ..x")),
        ("dominoes", Marks(walls=(*TINY["dominoes"][1].walls, ((-1, 0), (0, 0))))),
        ("word-search", Marks(paths=(((0, 2), (0, 1), (0, 0)), ((2, 0), (2, 2))))),
    ],
)
def test_other_ways_of_drawing_the_answer_are_correct(genre, marks):
    assert judge(TINY[genre][0], marks).verdict == "correct"


@pytest.mark.parametrize("genre", TINY)
def test_hints_lead_to_the_end_of_the_sample(genre):
    puzzle = sample(genre)
    answer = work(puzzle, solve(puzzle).solution)
    # Starting part of the way keeps the larger samples quick.
    done = set(sorted(answer)[20:])
    while (step := hint(puzzle, marks_of(done))).kind != "done":
        new = work(puzzle, step.mark) - done
        assert (step.kind, bool(new), new <= answer) == ("step", True, True)
        assert step.reasons
        assert set(step.clues) <= puzzle.printed.keys()
        done |= new
    assert done == answer


@pytest.mark.parametrize("genre", TINY)
def test_the_first_hint_of_the_sample_is_forced(genre):
    puzzle = sample(genre)
    step = hint(puzzle, Marks())
    assert step.kind == "step"
    assert work(puzzle, step.mark) <= work(puzzle, solve(puzzle).solution)


@pytest.mark.parametrize(
    ("puzzle", "conflict"),
    [
        (typed("easy-as", symbols="A-C", top="A . .", left="B C ."), {(-1, 0), (0, -1)}),
        (typed("kakuro", "# 3/ #|/17 . .|# . ."), {(0, 1), (1, 0)}),
        (typed("kakuro", "/18 . ."), {(0, 0)}),
        (typed("battleships", fleet=[3], top="0 . .", left="0 . ."), {(-1, 0), (0, -1)}),
        (typed("nonogram", top="2|0|1", left="2|1|0"), {(-1, 1), (0, -1)}),
        (typed("closed-order", top="1|1|1|0", left="1 2|0"), {(-1, 3), (0, -1), (0, -2)}),
        (typed("crisscross", "O . .|# . #|# Z #", words="oak, ash"), {(2, 1)}),
    ],
)
def test_no_solution_points_at_the_clues_that_clash(puzzle, conflict):
    result = solve(puzzle)
    assert (result.status, set(result.conflict)) == ("none", conflict)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (typed("kakuro", "# 4/ 3/|/3 . .|/5 . ."), "across come to 8, but those down to 7"),
        (typed("battleships", fleet=[2], top="1 0", left="1 1"), "top counts add up to 1; the fleet has 2"),
        (typed("nonogram", top="1|1", left="1|0"), "add up to 1, but the columns' to 2"),
        (typed("closed-order", top="1|1", left="1 1|0"), "row 1 do not fit"),
        (typed("dominoes", "0 0 0|0 1 1"), "has 4 of 0; the set has 3"),
        (typed("word-search", "OAK", words="elm"), "None of the words"),
        (typed("crisscross", ". . .", words="pine"), "3 letters: 0 listed, room for 1"),
    ],
)
def test_a_fault_that_counting_shows_is_put_into_words(puzzle, reason):
    result = solve(puzzle)
    assert result.status == "none"
    assert reason in result.reason
    assert "no solution" in hint(puzzle, Marks()).message


def test_dominoes_that_cannot_be_paired_have_no_solution():
    result = solve(typed("dominoes", "0 1 0|1 0 1"))
    assert (result.status, result.reason) == ("none", "No two neighbouring cells make 0-0.")


def test_what_is_left_unsaid_is_assumed():
    assert solve(replace(sample("battleships"), banks={})).solution == solve(sample("battleships")).solution
    assert solve(replace(sample("easy-as"), banks={})).solution == solve(sample("easy-as")).solution
    assert solve(typed("dominoes", "1 1 2|2 2 1")).solution == TINY["dominoes"][1]


def test_word_search_names_missing_and_repeated_words():
    puzzle = typed("word-search", "PINES|OAKAO|XXXXX", words="pine, pines, oak, fir")
    solution = solve(puzzle).solution
    assert set(solution.paths) == {((0, 0), (0, 3)), ((0, 0), (0, 4)), ((1, 0), (1, 2)), ((1, 4), (1, 2))}
    assert genre_of("word-search").findings(puzzle, solution) == {"missing": ("FIR",), "repeated": ("OAK",)}


def test_words_run_in_all_eight_directions():
    puzzle = typed("word-search", "ABC|DOE|FGH", words=[f"O{letter}" for letter in "ABCDEFGH"])
    assert set(solve(puzzle).solution.paths) == {((1, 1), cell) for cell in puzzle.board.cells - {(1, 1)}}
