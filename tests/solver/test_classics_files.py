"""Typing the classic genres."""

import re
from dataclasses import replace

import pytest

from solver.engine.solving import solve
from solver.errors import InputError
from solver.files.puzzle_file import dumps, loads
from tests.solver.classics import ROOT, TINY, sample, typed


@pytest.mark.parametrize("genre", TINY)
def test_round_trip(genre):
    for puzzle in (sample(genre), replace(TINY[genre][0], answer=TINY[genre][1])):
        assert loads(dumps(puzzle)) == puzzle


@pytest.mark.parametrize("genre", TINY)
def test_case_blank_rows_and_line_ends_are_forgiven(genre):
    puzzle = replace(sample(genre), title=None)
    assert loads(dumps(puzzle).swapcase().replace("\n", " \r\n\r\n")) == puzzle


def test_the_manuals_examples_have_one_solution():
    examples = re.findall("```toml\n(.*?)```", (ROOT / "docs/puzzle-files.md").read_text("utf-8"), re.DOTALL)
    statuses = {puzzle.genre: solve(puzzle).status for puzzle in map(loads, examples)}
    unique = (TINY.keys() - {"closed-order"}) | {"shapelink-basic", "sudoku", "hex-loops"}
    unique |= {"digititis", "elastic-bands", "lopsided"}
    assert statuses == dict.fromkeys(unique, "unique") | {"black-spot-maze": "optimal"}


@pytest.mark.parametrize(
    ("genre", "text"),
    [
        ("nonogram", 'top = [3, 1, [1, 1]]\nleft = """\n3\n\n1\n1,1\n"""'),
        ("nonogram", 'top = "3, 1, 1 1"\nleft = ["3", "1", "1 1"]'),
        ("kakuro", 'grid = """\n\\ 4\\ 03\\0\n\\3 . .\n\\4 . .\n"""'),
        ("easy-as", 'symbols = "(a \u2013 b)"\ntop = "a,b,?"\nleft = "- _ b"\nright = ["", "a", "a"]'),
        ("word-search", 'words = """\nÓak\nE-l m\n"""\ngrid = """\noak\nxyz\nmle\n"""'),
    ],
)
def test_other_spellings_give_the_same_puzzle(genre, text):
    assert loads(f'genre = "{genre.replace("-", " ").title()}"\n{text}') == TINY[genre][0]


@pytest.mark.parametrize("listed", ["0-0 1:0 1|1", "00, 10, 11", [[0, 0], [1, 0], [1, 1]]])
def test_ways_to_list_dominoes(listed):
    assert typed("dominoes", "001|110", dominoes=listed).banks == {"dominoes": ("0-0", "0-1", "1-1")}


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "message"),
    [
        ("easy-as", ". .|. .", {}, "no symbol is printed"),
        ("easy-as", None, {"top": "A C .", "symbols": "A-B"}, "top, column 2: 'C' is not among the symbols"),
        ("easy-as", None, {"top": "A .", "symbols": "A-C"}, "do not fit in a row of 2"),
        ("easy-as", None, {"top": "A .", "symbols": "AA"}, "listed twice"),
        ("easy-as", ". .|. .", {"left": "A . ."}, "left has 3 entries; the board has 2 rows"),
        ("kakuro", "3/ . .", {}, "row 1, column 1: the sum 3 has no white cell below it"),
        ("kakuro", "/46 . .", {}, "out of range"),
        ("kakuro", "/3 . .", {"top": "1 2 3"}, "unknown key 'top'"),
        ("battleships", ". ship-north", {}, "did you mean 'ship-n'"),
        ("battleships", ". .", {"left": "3"}, "left, row 1: '3' is not a number from 0 to 2"),
        ("battleships", ". .", {"left": [[1, 1]]}, "one clue only"),
        ("battleships", ". .", {"fleet": [2, 0]}, "fleet, entry 2"),
        ("nonogram", None, {"top": [1]}, "'top' and 'left'"),
        ("nonogram", ". .", {"top": [1, 1]}, "'left' is missing"),
        ("nonogram", None, {"top": [1, 1], "left": ["1 ?"]}, r"left, row 1: '\?' is not a number"),
        ("nonogram", None, {"top": [1, 1], "left": ["0 2"]}, "stands alone"),
        ("nonogram", None, {"top": "1,1 3 1", "left": [1]}, "either commas or spaces"),
        ("nonogram", None, {"top": [1.5], "left": [1]}, "whole number"),
        ("closed-order", None, {"top": [1] * 101, "left": [1]}, "the limit is 100x100"),
        ("dominoes", "0 0|1 1", {}, "no full set covers 4 cells"),
        ("dominoes", "0 .", {}, "no empty cells"),
        ("dominoes", "0 0", {"dominoes": ["0-0-0"]}, "dominoes, entry 1"),
        ("word-search", "OAK", {}, "no words"),
        ("word-search", "OAK", {"words": ["oak", "r2d2"]}, "words, entry 2"),
        ("word-search", "OAK", {"words": ["oak"] * 501}, "the limit is 500"),
        ("crisscross", ". . .", {}, "no words"),
        ("crisscross", ". . # .", {"words": "at"}, "row 1, column 4: no word passes"),
    ],
)
def test_a_fault_is_named(genre, grid, keys, message):
    with pytest.raises(InputError, match=message):
        typed(genre, grid, **keys)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('genre =\xa0"a"', "no-break space"), ("genre = \u201ca\u201d", "quotation mark"), ("```toml\n", "```")],
)
def test_pasted_text_is_told_what_is_wrong_with_it(text, cause):
    with pytest.raises(InputError, match=cause):
        loads(text)
