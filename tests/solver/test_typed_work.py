"""Words in any alphabet, marks as callers spell them, and clues that clash."""

from random import Random

import pytest

from solver.checks.words import readings
from solver.engine.answers import find_answers
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import Model
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.files.puzzle_file import dumps, loads
from solver.genres import word_search
from solver.puzzle.marks import Marks


def typed(genre, words, *rows):
    return loads(f'genre = "{genre}"\nwords = "{words}"\ngrid = {list(rows)}')


@pytest.mark.parametrize(
    ("word", "row", "is_there"),
    [
        ("ήλιος", "ΗΛΙΟΣ", True),
        ("йод", "ЙОД", True),
        ("и\u0306" + "од", "ЙОД", True),
        ("йод", "ИОД", False),
        ("ёлка", "ЕЛКА", False),
        ("дым".replace("ы", "ы\u0301"), "ДЫМ", True),
        ("שָׁלוֹם", "מולש", True),
        ("がっこう", "がつこう", True),
        ("がっこう", "かつこう", False),
        ("ガラス", "ｶﾞﾗｽ", True),
        ("한국어", "한국어", True),
        ("año-Ærø", "ANOAERO", True),
    ],
)
def test_a_word_is_found_in_its_own_alphabet(word, row, is_there):
    puzzle = typed("word-search", word, row)
    assert bool(word_search.missing_words(puzzle)) != is_there
    assert loads(dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("genre", "rows"),
    [("crisscross", ["...", ".##", ".##"]), ("scrabble", ["..."] * 3), ("jump-start", ["..."] * 3)],
)
def test_words_of_another_alphabet_are_written_in(genre, rows):
    puzzle = typed(genre, "дуб, дым", *rows)
    [answer] = find_answers(puzzle, Budget.of(60), limit=1).found
    assert "Д" in {letter for *_, letter in answer.written}
    lower = Marks(written=[(r, c, letter.lower()) for r, c, letter in answer.written])
    assert judge(puzzle, lower).verdict == "correct"


@pytest.mark.parametrize(
    ("word", "row", "cause"),
    [
        ("oak", "O\u0410K", "column 2: .* is a Cyrillic letter"),
        ("o\u0430k", "OAK", "mixes Cyrillic and Latin"),
        ("किताब", "कतब", "cannot fill a cell alone"),
    ],
)
def test_letters_that_would_hide_a_word_are_refused(word, row, cause):
    with pytest.raises(InputError, match=cause):
        typed("word-search", word, row)


def test_word_search_places_are_those_that_trying_every_line_gives():
    for seed in range(40):
        random = Random(seed)
        words = {"".join(random.choices("AB", k=random.randint(2, 4))) for _ in range(5)}
        puzzle = typed(
            "word-search", ",".join(words), *("".join(random.choices("AB", k=4)) for _ in range(3))
        )
        lines = {word: set(readings(puzzle.tokens, word)) for word in words}
        covers = [set(line) for found in lines.values() for line in found]
        for word, places in word_search.places_of(puzzle).items():
            alone = [line for line in lines[word] if not any(set(line) < cover for cover in covers)]
            wanted = {frozenset((line[0], line[-1])) for line in alone or lines[word]}
            assert (set(map(frozenset, places)), len(places)) == (wanted, len(wanted))


def test_word_search_stops_when_time_is_up():
    puzzle = typed("word-search", "oak", "OAK")
    with pytest.raises(OutOfTime):
        word_search.build(puzzle, Model(Budget.of(0), 1000))


def test_marks_may_be_spelt_as_in_a_file():
    puzzle = loads('genre = "sudoku"\ngrid = ".234 3412 2143 4321"')
    assert judge(puzzle, Marks(written=[[0, 0, 1], [0, 1, 2]])).verdict == "correct"
    assert judge(puzzle, Marks(written=[[0, 0, 2]])).verdict == "wrong"
    assert Marks(paths=[[[0, 0], [0, 1]]], shaded=[[1, 1]]) == Marks(
        paths=(((0, 0), (0, 1)),), shaded=((1, 1),)
    )
    with pytest.raises(InputError, match="row, column, text"):
        Marks(written=(0, 0, 1))


@pytest.mark.parametrize("work", [Marks(), Marks(written=((3, 3, "2"),))])
def test_clashing_clues_are_not_the_solvers_mistake(work):
    puzzle = loads('genre = "sudoku"\ngrid = "1..1............"')
    judgement, given = judge(puzzle, work), hint(puzzle, work)
    assert (judgement.verdict, judgement.broken, given.kind) == ("incomplete", (), "stuck")
    assert given.where == ((0, 0), (0, 3))
    assert given.message == judgement.caveat
    assert "clues clash" in given.message
    assert "row 1, column 4" in given.message
