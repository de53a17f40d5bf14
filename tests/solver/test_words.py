"""The word genres: their options, bad input, and their models against their checkers."""

import re
from dataclasses import replace
from itertools import permutations, product
from random import Random
from string import ascii_uppercase

import pytest

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.best import find_best
from solver.engine.budget import Budget
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.judge import judge
from solver.genres.crisscross_construction.first_weave import good_layout
from solver.genres.jump_start.annealing import good_grid
from solver.genres.krypto import options as krypto_options
from solver.genres.krypto.facts import FORMS, facts_in
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from tests.solver.cases.words import CIPHER, FIND, PAIRS
from tests.solver.classics import sample, typed, written


def blank(height, width):
    return "|".join([" ".join("." * width)] * height)


def word_of(rng, length, letters="AB"):
    return "".join(rng.choices(letters, k=length))


def fillings(puzzle, symbols):
    """Every way to write in the blank cells. An empty symbol writes nothing."""
    cells = sorted(puzzle.board.cells - puzzle.clues.keys())
    for texts in product(symbols, repeat=len(cells)):
        yield Marks(written=tuple((*cell, text) for cell, text in zip(cells, texts, strict=True) if text))


def passing(puzzle, candidates):
    return [marks for marks in candidates if not genre_of(puzzle.genre).check(puzzle, marks)]


def agreed_count(puzzle, answers):
    """How many answers there are, once the model is seen to have just the same."""
    found = find_answers(puzzle, Budget.of(60), limit=len(answers) + 1)
    assert found.complete
    assert sorted(marks.written for marks in found.found) == sorted(marks.written for marks in answers)
    return len(answers)


def test_word_find_has_the_answers_that_its_checker_allows():
    rng, counts = Random(1), set()
    for _ in range(30):
        grid = "|".join(" ".join(word_of(rng, 3, "AB.")) for _ in range(3))
        puzzle = typed("word-find", grid, words=["FI" + word_of(rng, 1), word_of(rng, 3, ["A", "B", "FI"])])
        counts.add(agreed_count(puzzle, passing(puzzle, fillings(puzzle, ["", "FI"]))))
    assert counts >= {0, 1, 2}


def test_cornering_ability_has_the_answers_that_its_checker_allows():
    rng, counts = Random(2), set()
    for grid in (". . #|# . .|# # .", ". . .|. # .", ". .|. .|# .", ". . .|# . #|# . .") * 8:
        words = [word_of(rng, rng.choice((3, 3, 4))) for _ in range(rng.choice((2, 3)))]
        puzzle = typed("cornering-ability", grid, words=words)
        counts.add(agreed_count(puzzle, passing(puzzle, fillings(puzzle, "AB"))))
    assert counts >= {0, 1, 2}


@pytest.mark.parametrize(
    "told",
    [
        {"words": "AB"},
        {"words": "ABA", "facts": "2 is B"},
        {"facts": "A is used in 3 words"},
        {"facts": "B is used twice; 3 different letters are used; A and B are missing from 1 word"},
        {"facts": "Z is used one more time than A; A and B are both missing from 1 word"},
        {"facts": "C is used 2 fewer times than A; there are 4 words; 2 different letters"},
        {"dictionary": "XYX XA AX YA XZX ZA QQQ YX XY AXA", "words": "XY"},
        {"dictionary": "XYX XA AX YA XZX ZA QQQ YX XY XYZ XZ AZ"},
    ],
)
def test_krypto_has_the_answers_that_its_checker_allows(told):
    puzzle = typed("krypto", "1 2 1|A # 2|# # #|# 2 A", **told)
    cells = [(*cell, int(token) - 1) for cell, token in puzzle.clues.items() if token.isdecimal()]
    keys = (
        Marks(written=tuple((r, c, key[n]) for r, c, n in cells)) for key in permutations(ascii_uppercase, 2)
    )
    agreed_count(puzzle, passing(puzzle, keys))


def test_at_crossword_has_the_answers_that_its_checker_allows():
    rng, counts, genre = Random(3), set(), genre_of("at-crossword")
    for _ in range(12):
        top, bottom = word_of(rng, 4), word_of(rng, 4)
        across = [top[:2], bottom[:2], top[2:], bottom[2:]]
        pairs = [f"{word}@{top[column]}{bottom[column]}" for column, word in enumerate(across)]
        puzzle = typed(genre.id, rng.choice((blank(2, 4), blank(2, 4), ". A . .|. . . .")), pairs=pairs)
        barred = (replace(m, walls=(((0, 1), (0, 2)), ((1, 1), (1, 2)))) for m in fillings(puzzle, "AB"))
        counts.add(agreed_count(puzzle, passing(puzzle, barred)))
    assert counts > {0, 2}


def test_scrabble_and_its_scored_form_agree_with_their_checkers():
    rng, counts = Random(4), set()
    for grid in (blank(2, 3), "A . .|. . .", ". .|. B|. .|. .") * 4:
        words = [word_of(rng, rng.choice((2, 2, 3))) for _ in range(rng.choice((2, 3, 4)))]
        scored = typed("crisscross-construction", grid, words=words)
        answers = passing(scored, fillings(scored, ["", "A", "B"]))
        agreed_count(scored, answers)
        assert_best(scored, answers)
        puzzle = replace(scored, genre="scrabble")
        counts.add(agreed_count(puzzle, passing(puzzle, answers)))
    assert 0 in counts and max(counts) > 1


def assert_best(puzzle, answers):
    score, result = genre_of(puzzle.genre).scoring.score, solve(puzzle)
    assert result.status == ("optimal" if answers else "none")
    assert not answers or score(puzzle, result.solution) == max(score(puzzle, marks) for marks in answers)


def test_jump_start_finds_the_best_score_that_its_checker_allows():
    rng = Random(5)
    for grid in (blank(1, 4), blank(2, 2), "A . . . .", "Z . .|. . B") * 3:
        puzzle = typed("jump-start", grid, words=[word_of(rng, rng.randint(2, 5), "ABC") for _ in range(4)])
        assert_best(puzzle, passing(puzzle, fillings(puzzle, ["", "A", "B", "C"])))


@pytest.mark.parametrize(
    ("genre", "start"), [("jump-start", good_grid), ("crisscross-construction", good_layout)]
)
def test_a_search_with_little_effort_does_as_well_as_its_start(genre, start):
    words = sample("cornering-ability").banks["words"][:10]
    puzzle, score = (
        typed(genre, blank(4, 4) if start is good_grid else blank(9, 9), words=list(words)),
        genre_of(genre).scoring.score,
    )
    begun = Marks(written=tuple((*cell, letter) for cell, letter in start(puzzle, Budget.of(60)).items()))
    assert passing(puzzle, [begun])
    (best,) = find_best(puzzle, replace(Budget.of(60), effort=0.05)).found
    assert score(puzzle, best) >= score(puzzle, begun) > 0


def test_scored_genres_name_the_words_that_are_left_out():
    for genre in map(genre_of, ("jump-start", "crisscross-construction")):
        assert genre.findings(typed(genre.id, ". . .", words="oak, elm"), written("OAK")) == {
            "unused": ("ELM",)
        }


@pytest.mark.parametrize(
    "marks",
    [
        Marks(written=((0, 0, "fi"),)),
        Marks(shaded=((0, 0),)),
        Marks(paths=(((0, 2), (0, 1), (0, 0)), ((2, 0), (0, 0)))),
    ],
)
def test_a_flag_may_be_written_shaded_or_crossed_by_its_word(marks):
    assert judge(FIND, marks).verdict == "correct"


def test_f_and_i_in_two_cells_are_not_a_flag():
    assert solve(typed("word-find", "F I S H", words="fish")).reason == "The grid has no place for FISH."


def test_the_booklets_word_find_list_can_be_found(shared_data):
    text = (shared_data.parent / "rules" / "wpc-2002-booklet.txt").read_text(encoding="utf-8")
    words = re.findall("[A-Z]+", re.search(r"put them back in\?\s+Example\s+(.+)", text)[1])
    grid = tuple(tuple(word.replace("FI", ".").ljust(6, "X")) for word in words)
    result = solve(Puzzle("word-find", grid, banks={"words": tuple(words)}))
    assert len(result.solution.written) >= len(words) > 10


def test_the_booklets_facts_are_understood_as_they_are_printed(shared_data):
    text = (shared_data.parent / "rules" / "wpc-2002-booklet.txt").read_text(encoding="utf-8")
    sentences = re.findall(r"^(?:In our Krypto|Letter [A-Z] )[^.]*\.", text, re.MULTILINE)
    kinds = [fact.kind for fact in facts_in("\n".join(sentences))]
    assert kinds == ["words", "letters", "with", "with", "more", "without"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("7=a", [("key", "A", 7)]),
        ("Letter B is number 12, 3 stands for C", [("key", "B", 12), ("key", "C", 3)]),
        ("k appears in just one word.", [("with", "K", 1)]),
        ("A, E and I are all missing from no words", [("without", "AEI", 0)]),
        ("Q is never used. X occurs once", [("cells", "Q", 0), ("cells", "X", 1)]),
        ("B is used two times fewer than letter C", [("more", "BC", -2)]),
    ],
)
def test_facts_may_be_put_in_several_ways(text, meant):
    assert [fact[:3] for fact in facts_in(text)] == meant


@pytest.mark.parametrize(
    "text",
    [
        "A is not 7",
        "A is used at least 3 times",
        "A is not used in 3 words",
        "A or B is 3",
        "A > 3",
        "E occurs 12",
        "A is different from 7",
        "-3 is A",
    ],
)
def test_a_fact_that_is_not_understood_shows_the_forms(text):
    with pytest.raises(InputError, match="not understood") as error:
        facts_in(text)
    assert all(form in str(error.value) and len(facts_in(form)) == 1 for form in FORMS)


def test_krypto_with_nothing_told_has_many_solutions():
    assert solve(replace(sample("krypto"), options={})).status == "multiple"


def test_a_key_written_once_is_a_whole_answer():
    assert judge(CIPHER, written("TEA O.R")).verdict == "correct"


def test_a_long_dictionary_is_stated_only_as_it_is_needed(monkeypatch):
    monkeypatch.setattr("solver.rules.cipher._WORDS_STATED_AT_ONCE", 0)
    result = solve(replace(CIPHER, options={"dictionary": "tea\ntop\nart\ncup\ncat\nit's\n3d"}))
    assert (result.status, result.solution) == ("unique", written("TEA O.R ..T"))


def test_a_misread_number_is_named_in_the_conflict():
    result = solve(typed("krypto", "1 2 1|3 # #", words="tea"))
    assert (result.status, result.conflict) == ("none", ((0, 0), (0, 2)))


def test_a_printed_letter_may_occur_elsewhere_if_the_option_says_so():
    puzzle = PAIRS.with_tokens({(0, 3): "E"})
    assert "all_printed" in solve(puzzle).reason
    assert solve(replace(puzzle, options={"all_printed": "no"})).status == "unique"


def test_bars_that_part_no_word_do_no_harm():
    puzzle = sample("at-crossword")
    answer = solve(puzzle).solution
    verdicts = {
        judge(puzzle, replace(answer, walls=(*answer.walls, side))).verdict
        for side in puzzle.board.sides
        if side not in answer.walls
    }
    assert verdicts == {"correct", "wrong"}


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "complaint"),
    [
        ("word-find", "A .", {}, "no words"),
        ("word-find", "A .", {"words": "oak"}, "word-search"),
        ("word-find", "A .", {"words": "fi"}, "just one cell"),
        ("cornering-ability", ". .", {"words": "ox"}, "too short"),
        ("cornering-ability", ". . # .", {"words": "oak"}, "column 4"),
        ("krypto", "1 .", {}, "column 2"),
        ("krypto", "A B", {}, "no numbers"),
        ("krypto", "1 2", {"facts": "3 is A"}, "not in the grid"),
        ("krypto", "1 2", {"words": "b2b"}, "not a word"),
        ("krypto", "1 2", {"dictionary": "12"}, "no word"),
        ("at-crossword", ". .", {}, "no words"),
        ("at-crossword", ". .", {"pairs": ["at@as"] * 61}, "limit"),
        ("jump-start", ". .", {"words": ["oak"] * 41}, "limit"),
        ("jump-start", ". .", {"words": "a" * 31}, "limit"),
        ("scrabble", ". .", {}, "no words"),
    ],
)
def test_bad_input_is_named(genre, grid, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        typed(genre, grid, **keys)


def test_words_too_alike_to_sort_out_are_refused():
    with pytest.raises(InputError, match="too much alike"):
        solve(typed("at-crossword", blank(6, 6).replace(".", "A"), pairs=["aa@aa"] * 18))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Three words are known: TEA, TOP, and ART.", "TEA TOP ART"),
        ("tea, top and art", "TEA TOP ART"),
        ("TEA, TOP, AND\nART", "TEA TOP ART"),
        ("TEA and ART", "TEA ART"),
        ("TEA, AND, ART", "TEA AND ART"),
        ("TEA AND ART", "TEA AND ART"),
        ("tea\nand\nart", "TEA AND ART"),
        ("TEA, ART, and AND", "TEA ART AND"),
    ],
)
def test_known_words_may_be_pasted_as_a_sentence(text, words):
    assert krypto_options.told(replace(CIPHER, options={"words": text})).words == tuple(words.split())
