"""Digititis, Number Tables, Digital Calculation, Number Crunching and Changing Block Maze."""

from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.puzzle.marks import Marks
from solver.puzzle.places import Corner
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.segments import FORMS, displays_of
from solver.puzzle.symmetry import SYMMETRIES, transformed
from solver.puzzle.tokens import ARROWS
from tests.solver.agreement import agree, by_model
from tests.solver.cases.digits_and_walks import SUM
from tests.solver.classics import sample, typed, written


def numbered(cells):
    return Marks(written=tuple(sorted((*cell, str(number)) for number, cell in enumerate(cells, 1))))


def fillings(puzzle, digits="0123456789"):
    free = sorted(puzzle.board.cells - puzzle.clues.keys())
    for own in product(digits, repeat=len(free)):
        yield Marks(written=tuple((*cell, digit) for cell, digit in zip(free, own, strict=True)))


@pytest.mark.parametrize("third", ["346729813596", "346729596813"])
def test_the_booklets_number_table_comes_out_as_given(third):
    result = solve(
        typed("number-tables", "......|......|......", strings=["159347279137", "654865182842", third])
    )
    assert (result.status, result.solution) == ("unique", written("865182 159347 346729"))


def test_the_booklets_number_crunching_walk_scores_three():
    # Its figure is lost, so the four cells that the walk misses are left empty.
    puzzle = typed("number-crunching", ". . 3 2|-1 1 2 -1|-1 2 1 -2|. -1 -2 .")
    cells = [(1, 1), (1, 0), (2, 0), (2, 1), (3, 1), (3, 2), (2, 2), (2, 3), (1, 3), (1, 2), (0, 2), (0, 3)]
    assert " ".join(puzzle.clues[cell] for cell in cells) == "1 -1 -1 2 -1 -2 1 -2 -1 2 3 2"
    judgement = judge(puzzle, numbered(cells))
    assert (judgement.verdict, judgement.caveat[:20]) == ("correct", "It comes to 3 points")
    assert find_answers(puzzle, Budget.of(60), limit=1, progress=numbered(cells)).found == [numbered(cells)]


def long_division(dividend, divisor, shows_zero=False):
    """Laid out by the school method, with a row for the remainder if there is one."""
    rows, left, indent = [], 0, len(f"{divisor}-")
    for end, digit in enumerate(str(dividend), indent + 1):
        if (left := 10 * left + int(digit)) >= divisor:
            rows += [str(left).rjust(end, "-"), str(left - left % divisor).rjust(end, "-")]
            left %= divisor
    quotient, remainder = (str(number).rjust(end, "-") for number in divmod(dividend, divisor))
    rows = [quotient, f"{divisor}-{dividend}", *rows[1:], *[remainder] * bool(left or shows_zero)]
    return Puzzle("digititis", tuple(tuple(row.ljust(end, "-")) for row in rows))


def test_digititis_agrees_with_its_checker():
    rng = Random(1)
    whole = [
        long_division(*pair) for pair in ((714, 7), (1000, 8), (5003, 25), (961, 31), (8400, 4), (99, 7))
    ]
    puzzles = [p.with_tokens(dict.fromkeys(rng.sample(sorted(p.clues), 3), ".")) for p in whole]
    agree((puzzle, fillings(puzzle)) for puzzle in puzzles)


@pytest.mark.parametrize("pair", [(714, 7), (107, 5), (99, 7)])
def test_a_bare_skeleton_has_just_the_divisions_that_are_laid_out_so(pair):
    shape = long_division(*pair)
    every = (long_division(*each, bool(pair[0] % pair[1])) for each in product(range(10, 1000), range(1, 10)))
    alike = {tuple(each.clues.items()) for each in every if each.board == shape.board}
    found = by_model(shape.with_tokens(dict.fromkeys(shape.clues, ".")))
    assert {tuple(((r, c), digit) for r, c, digit in marks.written) for marks in found} == alike


def test_number_tables_agrees_with_its_checker():
    rng, puzzles = Random(2), []
    for height, width in ((2, 4), (3, 3), (4, 2), (1, 5), (3, 3), (2, 4)):
        rows = ["".join(rng.choices("01", k=width)) for _ in range(height)]
        numbers = rng.sample([*rows, *map("".join, zip(*rows, strict=True))], 6)
        strings = ("".join(numbers[:3]), "".join(numbers[3:]))
        puzzles.append(Puzzle("number-tables", ((".",) * width,) * height, banks={"strings": strings}))
    agree((puzzle, fillings(puzzle, "01")) for puzzle in puzzles)


def test_digital_calculation_agrees_with_its_checker():
    rng, cases, displays = Random(3), [], displays_of(SUM.clues)
    for lit in ("yes", "no") * 4:
        puzzle = replace(SUM, options={"lit": lit}).with_tokens(dict.fromkeys(SUM.clues, "?"))
        claims = ("x>u", "d=prime", "x+u=d", "x*2-u<=3", "even")
        puzzle = puzzle.with_tokens({cell: rng.choice(claims) for cell in rng.sample(displays[1], 2)})
        drawn = (zip(sum(displays, ()), sum(forms, ()), strict=True) for forms in product(FORMS, repeat=3))
        black = [tuple(sorted(cell for cell, on in own if on == (lit == "no"))) for own in drawn]
        cases.append((puzzle, [Marks(shaded=cells) for cells in black]))
    agree(cases)


@pytest.mark.parametrize(("wrap", "may_stop"), list(product(("yes", "no"), repeat=2)))
def test_number_crunching_finds_every_walk_and_the_best(wrap, may_stop):
    genre = genre_of("number-crunching")
    for grid in ("3 -1 2|-4 . 1", "-2 -1|-3 -5", "1 2|3 4", "-7", "2 -1 -1 6"):
        puzzle = typed(genre.id, grid, wrap=wrap, may_stop=may_stop)
        orders = (order for size in range(6) for order in permutations(puzzle.clues, size))
        right = {marks for marks in map(numbered, orders) if not genre.check(puzzle, marks)}
        assert by_model(puzzle) == right
        result = solve(puzzle)
        best = max(genre.scoring.score(puzzle, marks) for marks in right)
        assert (result.status, genre.scoring.score(puzzle, result.solution)) == ("optimal", best)


def shortest_by_checker(puzzle):
    """Of up to five rooms."""
    genre, begun = genre_of(puzzle.genre), [[]]
    for cells in begun:
        faults = genre.check(puzzle, numbered(cells))
        if not faults:
            return len(cells)
        if len(cells) < 5 and all(fault.unfinished for fault in faults):
            free = ([cell for cell in room.cells if cell not in cells] for room in puzzle.corners)
            begun += [[*cells, own[0]] for own in free if own]
    return None


def test_the_maze_has_the_shortest_way_that_its_checker_allows():
    rng, lengths = Random(4), set()
    rooms = {Corner(1, 1): "1", Corner(1, 3): "2", Corner(4, 3): "3"}
    bare = Puzzle("changing-block-maze", ((".",) * 5,) * 5, corners=rooms)
    sides = [side for side in bare.board.sides if not any(set(side) <= set(room.cells) for room in rooms)]
    for _ in range(12):
        doors = {(rng.randrange(2), -1): "in", rng.choice([(4, 5), (5, 3), (-1, 2)]): "out"}
        puzzle = replace(bare, walls=tuple(sorted(rng.sample(sides, 6))))
        puzzle = puzzle.with_tokens(doors | {(2, rng.randrange(5)): rng.choice(list(ARROWS))})
        result = solve(puzzle)
        length = None if result.status == "none" else len(result.solution.written)
        assert length == shortest_by_checker(puzzle), puzzle
        lengths.add(length)
    assert lengths >= {None, 2, 3}


def test_a_turned_maze_has_the_same_way():
    puzzle = sample("changing-block-maze")
    turned = (transformed(puzzle, *symmetry) for symmetry in SYMMETRIES)
    assert {genre_of(puzzle.genre).findings(each, solve(each).solution)["rooms"] for each in turned} == {
        tuple("789654123")
    }


def test_hints_walk_in_order_and_say_why():
    puzzle = typed("number-crunching", "1 2|-3 4", wrap="no")
    step = hint(puzzle, written("12"))
    assert step.mark == written(".. .3")
    assert step.explanation == "The 2 at r1c2 is positive, so turn right, which leads to r2c2."
    step = hint(sample("changing-block-maze"), Marks(written=((8, 0, "1"),)))
    assert step.explanation.startswith("The block leaves room 7 standing, and can slide to room 8.")


def test_files_may_be_typed_as_they_are_printed():
    assert typed("number-crunching", "+3 \N{MINUS SIGN}12").grid == (("3", "-12"),)
    for strings in (["0 1 2", "345"], "012, 345", "012 345", ["012", 345]):
        assert typed("number-tables", ". .", strings=strings).banks == {"strings": ("012", "345")}
    grid = "|".join(" ".join(row) for row in SUM.grid)
    printed = grid.replace("x=u", "X=↑").replace("!=", "≠").replace(".", "-")
    assert (
        typed("digital-calculation", printed)
        == typed("digital-calculation", grid.replace("=u", "=Up"))
        == SUM
    )


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "message"),
    [
        ("digititis", "- - .|. . .|- - .", {}, "row 2 must hold the divisor, a - and the dividend"),
        ("digititis", "- - . .|. - . .|- - . .", {}, "row 3 must end under the dividend"),
        ("digititis", "- - . .|. - . .|- - . -|- - . -|- - . .", {}, "row 4 must end where the row below"),
        ("number-tables", ". .", {}, "needs its rows of digits"),
        ("number-tables", ". .", {"strings": "12a4"}, "not a row of 3 to 60 digits"),
        ("number-crunching", "1 0", {}, "'0' is out of range"),
        ("number-crunching", ". .", {}, "no numbers"),
        ("digital-calculation", "x>>2 .", {}, "not a claim"),
        ("digital-calculation", ". x>2 .", {}, "no claim at r2c1"),
        ("digital-calculation", "|".join([". x>l .|? . ?|. ? .|? . ?|. ? ."] * 3), {}, "no digit stands"),
        ("changing-block-maze", ". .", {}, "one arrow in and one out"),
        (
            "changing-block-maze",
            ". .",
            {"left": "in", "right": "out", "corners": [". 1 .", ". . ."]},
            "room 1",
        ),
    ],
)
def test_a_faulty_puzzle_is_refused_with_its_cause(genre, grid, keys, message):
    with pytest.raises(InputError, match=message):
        typed(genre, grid, **keys)
