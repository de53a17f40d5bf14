"""Square Numbers and Put Numbers: options, bad input, and their models against their checkers."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.judge import judge
from solver.genres.put_numbers.pairing import can_be_paired
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from tests.solver.agreement import agree, by_model
from tests.solver.cases.numbers import PUT
from tests.solver.classics import typed, walls, written


def fillings(cells, choices):
    return [
        Marks(written=tuple((*cell, digit) for cell, digit in zip(sorted(cells), digits, strict=True)))
        for digits in choices
    ]


def test_square_numbers_agrees_with_its_checker():
    def case(random):
        digits = dict(zip(product((0, 2, 4), repeat=2), random.sample("123456789", 9), strict=True))
        blank = random.sample(sorted(digits), 4)
        tokens = {cell: "." if cell in blank else digit for cell, digit in digits.items()}
        for r, c in random.sample(list(product((1, 3), repeat=2)), 2):
            corners = product((-1, 1), repeat=2)
            tokens[r, c] = f"[{abs(sum(y * int(digits[r + y, c + x]) for y, x in corners))}]"
        puzzle = Puzzle("square-numbers", (("#",) * 5,) * 5).with_tokens(tokens)
        return puzzle, fillings(blank, permutations(digits[cell] for cell in blank))

    agree(case(Random(seed)) for seed in range(15))


def test_digits_may_repeat_by_option():
    grid = "9 # .|# [16] #|. # 1"
    assert "need nine white cells" in solve(typed("square-numbers", grid)).reason
    result = solve(typed("square-numbers", grid, repeats="yes"))
    assert (result.status, result.solution) == ("unique", written("..9 ... 1.."))


@pytest.mark.parametrize("turning", ["no", "yes"])
def test_put_numbers_agrees_with_its_checker(turning):
    def case(random):
        height, width = random.choice([(3, 2), (2, 3) if turning == "yes" else (1, 6)])
        puzzle = typed(
            "put-numbers",
            "|".join([" ".join("." * width)] * height),
            regions=[" ".join(random.choices("abcdefghij", k=width)) for _ in range(height)],
            pairs=["-".join(random.choices("012", k=2)) for _ in range(3)],
            turning=turning,
        )
        return puzzle, fillings(puzzle.board.cells, product("012", repeat=6))

    agree(case(Random(seed)) for seed in range(15))


def test_pairs_are_turned_only_by_option():
    puzzle = typed("put-numbers", "2 .", regions=["a b"], pairs="1-2")
    assert solve(puzzle).status == "none"
    assert solve(replace(puzzle, options={"turning": "yes"})).solution == written(".1")


def test_the_right_digits_may_still_not_pair_off():
    board, pairs = PUT.board, Counter([("1", "1"), ("2", "2")])
    assert can_be_paired(board, {(r, c): "12"[c] for r, c in board.cells}, pairs)
    assert not can_be_paired(board, {(r, c): "12"[r == c] for r, c in board.cells}, pairs)


def test_outlines_round_the_pairs_do_no_harm():
    assert judge(PUT, replace(written("11"), walls=walls("aa bb").walls)).verdict == "incomplete"


def test_the_booklets_put_numbers(shared_data):
    """Its outlines are lost, so each patch of one digit is taken for an area."""
    text = (shared_data.parent / "rules" / "wpc-2002-booklet.txt").read_text(encoding="utf-8")
    lines = re.findall(
        r"^[0-9 ]+\t.*", text.partition("Put Numbers")[2].partition("Band It")[0], re.MULTILINE
    )
    # A line is a row of four digits and then two pairs. The first has a stray digit after its first.
    rows = [re.findall("[0-9]", line) for line in lines]
    del rows[0][1]
    answer = written(" ".join("".join(row[:4]) for row in rows))
    pairs = tuple(f"{row[at]}-{row[at + 1]}" for row in rows for at in (4, 6))
    puzzle = Puzzle("put-numbers", ((".",) * 4,) * 4, banks={"pairs": pairs})
    labels = {
        cell: str(min(patch))
        for digit in "0123456789"
        for patch in puzzle.board.groups((r, c) for r, c, held in answer.written if held == digit)
        for cell in patch
    }
    puzzle = replace(puzzle, regions=tuple(tuple(map(labels.get, row)) for row in puzzle.board.rows))
    # With no digit given, two pairs of areas can trade their digits.
    traded = Marks(
        written=tuple(
            (r, c, digit.translate(str.maketrans("1523", "5132"))) for r, c, digit in answer.written
        )
    )
    assert (judge(puzzle, answer).verdict, by_model(puzzle)) == ("correct", {answer, traded})


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "cause"),
    [
        ("square-numbers", ". # .|# [3] #", {}, "a white cell at each corner"),
        ("square-numbers", ". # .|# [17] #|. # .", {}, r"\[17\]"),
        ("put-numbers", ". .", {"regions": ["a b"]}, "'pairs' is missing"),
        ("put-numbers", ". .", {"pairs": "1-2"}, "'regions' is missing"),
        ("put-numbers", ". .", {"regions": ["a b"], "pairs": "1-12"}, "not two single digits"),
        (
            "put-numbers",
            "|".join([". " * 12] * 12),
            {"regions": ["a " * 12] * 12, "pairs": "1-2", "turning": "yes"},
            "the limit when pairs may be turned",
        ),
    ],
)
def test_bad_input_names_its_cause(genre, grid, keys, cause):
    with pytest.raises(InputError, match=cause):
        typed(genre, grid, **keys)


@pytest.mark.parametrize(
    ("pairs", "reason"), [("1-2", "cover 2 cells, but the grid has 6"), ("1-2 1-2 1-2", "a row of 3")]
)
def test_pairs_that_cannot_cover_the_grid_are_told_of(pairs, reason):
    assert reason in solve(typed("put-numbers", ". . .|. . .", regions=["a b c"] * 2, pairs=pairs)).reason
