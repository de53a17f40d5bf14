"""The shading genres: their options, the ways to mark them, and their models against their checkers."""

from dataclasses import replace
from itertools import combinations, groupby, product
from random import Random

import pytest

from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.ships_clues import SYMBOLS
from tests.solver.agreement import agree, by_checker, by_model
from tests.solver.cases.shading import COLOURS, COLUMNS, HOUSES, MOVING, painted
from tests.solver.classics import shaded, typed, written

SEEDS = range(25)


def shadings(cells, sizes=None):
    sizes = sizes or range(len(cells) + 1)
    return [Marks(shaded=chosen) for size in sizes for chosen in combinations(sorted(cells), size)]


def random_grid(random, height, width, tokens):
    return tuple(tuple(random.choices(tokens, k=width)) for _ in range(height))


def test_rows_and_columns_agrees_with_its_checker():
    whole = [
        Marks(shaded=tuple(product(range(3), columns)))
        for size in range(6)
        for columns in combinations(range(5), size)
    ]
    grids = (random_grid(Random(seed), 3, 5, (".", "circle")) for seed in SEEDS)
    agree(
        (Puzzle("rows-and-columns", grid, options={"columns": str(1 + number % 3)}), whole)
        for number, grid in enumerate(grids)
    )


@pytest.mark.parametrize(
    "marks",
    [
        shaded("x... ..x. ...x"),
        Marks(shaded=((-1, 0), (-1, 2), (4, 3))),
        Marks(paths=tuple(((0, column), (3, column)) for column in (0, 2, 3))),
        written("X.XX"),
    ],
)
def test_a_column_may_be_marked_in_many_ways(marks):
    assert judge(COLUMNS, marks).verdict == "correct"


def test_black_out_math_agrees_with_its_checker():
    def case(random):
        text = random.choice(["1+1=2", "(2-1)*2=2", "1/2*2=1", "10=10", "0=0/1", "2-1-1=0", "2=2/(2/2)"])
        row = list(text)
        for _ in range(2):
            row.insert(random.randrange(len(row) + 1), random.choice("0012+-*/=()"))
        puzzle = typed("black-out-math", " ".join(row), leading_zeros=random.choice(["yes", "no"]))
        return puzzle, shadings(puzzle.board.cells, [2])

    agree(case(Random(seed)) for seed in range(150))


@pytest.mark.parametrize(
    ("equation", "is_true"),
    [
        *((text, True) for text in ("1+2*3=7", "(1+2)*3=9", "8/4/2=1", "7/2*4=14", "1-3=2-4", "100=100")),
        *((text, False) for text in ("1+2*3=9", "7/2=3", "1/0=1/0", "07=7", "-1=1-2", "2(3)=6", "2**2=4")),
        *((text, False) for text in ("1=1=1", "(1=1)", "1)+(1=2", "()=0", "4//2=2", "11=")),
    ],
)
def test_what_counts_as_a_true_equation(equation, is_true):
    puzzle = typed("black-out-math", " ".join(f"++{equation}"))
    assert (judge(puzzle, shaded("xx")).verdict == "correct") == is_true
    assert (shaded("xx") in by_model(puzzle)) == is_true


def test_leading_zeros_are_an_option():
    assert solve(typed("black-out-math", "+ + 0 7 = 7")).status == "none"
    assert solve(typed("black-out-math", "+ + 0 7 = 7", leading_zeros="yes")).solution == shaded("xx")


@pytest.mark.parametrize("seed", SEEDS)
def test_houses_and_trees_agrees_with_its_checker(seed):
    random = Random(seed)
    is_tree = {cell: random.random() < 0.5 for cell in random.sample(list(product(range(3), repeat=2)), 7)}
    tokens = {}
    for (r, c), own in is_tree.items():
        count = sum(other != own for (y, x), other in is_tree.items() if max(abs(y - r), abs(x - c)) == 1)
        tokens[r, c] = "ABCD"[count] if count < 4 and random.random() < 0.7 else str(count)
        if seed % 2 and not own and random.random() < 0.3:
            tokens[r, c] = f"({count})"
    puzzle = Puzzle("houses-and-trees", ((".",) * 3,) * 3).with_tokens(tokens)
    right, found = by_checker(puzzle, shadings(is_tree)), by_model(puzzle)
    if all(map(str.isalnum, tokens.values())):
        swapped = {Marks(shaded=tuple(sorted(is_tree.keys() - set(marks.shaded)))) for marks in found}
        assert not found & swapped
        found |= swapped
    assert found == right != set()


@pytest.mark.parametrize("picture", ["x.xx.", ".x..x"])
def test_houses_and_trees_may_be_swapped_unless_one_is_printed(picture):
    puzzle, answer = typed("houses-and-trees", "1 2 1 1 1"), shaded(picture)
    assert (solve(puzzle).status, judge(puzzle, answer).verdict) == ("unique", "correct")
    begun = Marks(shaded=answer.shaded[-1:])
    assert judge(puzzle, begun).completion == answer
    assert set(hint(puzzle, begun).mark.shaded) < set(answer.shaded)
    assert (judge(HOUSES, answer).verdict == "correct") == (picture == "x.xx.")


@pytest.mark.parametrize("marks", [written("XOXXO"), written(".O..O"), shaded("x.xx."), shaded("..xx.")])
def test_houses_and_trees_may_be_ringed_and_crossed(marks):
    assert judge(typed("houses-and-trees", "[1] 2 1 1 1"), marks).verdict == "correct"


def test_a_ring_on_a_printed_tree_is_wrong():
    assert judge(typed("houses-and-trees", "[1] 2 1 1 1"), written("OOXXO")).verdict == "wrong"


def test_colour_nonogram_agrees_with_its_checker():
    def stacks(lines):
        names = {"r": "red", "k": ""}
        return tuple(
            tuple(f"{len(list(run))}{names[mark]}" for mark, run in groupby(line) if mark != ".")
            for line in lines
        )

    def case(random):
        rows = random_grid(random, 2, 3, "..rk")
        puzzle = Puzzle("colour-nonogram", ((".",) * 3,) * 2, top=stacks(zip(*rows, strict=True)))
        side = random.choice(["left", "right"])
        return replace(puzzle, **{side: stacks(rows)}), every

    every = [painted("".join([*cells[:3], " ", *cells[3:]])) for cells in product(".rk", repeat=6)]
    agree(case(Random(seed)) for seed in range(15))


def test_only_runs_of_one_colour_need_a_gap():
    assert solve(typed("colour-nonogram", top="1red|1blue", left=["1red 1blue"])).solution == painted("rb")
    result = solve(typed("colour-nonogram", top="1red|1red", left=["1red 1red"]))
    assert (result.status, result.reason) == ("none", "The runs of row 1 do not fit in it.")


def test_each_colour_must_add_up():
    result = solve(typed("colour-nonogram", top=["1red"], left=["1blue"]))
    assert result.reason == "The rows' red runs add up to 0, but the columns' to 1."


def test_colours_may_be_initials_and_black_may_be_shading():
    assert judge(COLOURS, replace(written("RR. GWG"), shaded=((0, 2),))).verdict == "correct"
    assert judge(typed("colour-nonogram", top="1|1blue", left=["1 1blue"]), written("BB")).verdict == "wrong"


def test_retrograde_battleships_agrees_with_its_checker():
    def case(random):
        puzzle = Puzzle("retrograde-battleships", random_grid(random, 3, 4, (".", *SYMBOLS)))
        ship = random.choice([{(0, 0): "ship-w", (0, 1): "ship-e"}, {(1, 3): "ship-n", (2, 3): "ship-s"}])
        puzzle = replace(puzzle.with_tokens(ship), banks={"fleet": ("2", "1")})
        return puzzle, shadings(puzzle.board.cells, [3])

    agree(case(Random(seed)) for seed in SEEDS)


@pytest.mark.parametrize("fleet", [[1, 1], [2]])
def test_moving_battleships_agrees_with_its_checker(fleet):
    def case(height, width, distance, clues):
        row = " ".join("." * width + "--" + "." * width)
        puzzle = typed("moving-battleships", "|".join([row] * height), fleet=fleet, distance=distance)
        halves = (
            [cell for cell in puzzle.board.cells if (cell[1] < width) == left] for left in (True, False)
        )
        both = product(*(shadings(half, [2]) for half in halves))
        return puzzle.with_tokens(clues), [Marks(shaded=tuple(sorted(a.shaded + b.shaded))) for a, b in both]

    agree(
        case(*each)
        for each in [
            (1, 6, 3, {}),
            (5, 1, 2, {}),
            (3, 3, 1, {(0, -1): "1"}),
            (3, 3, 1, {(0, 8): "1", (3, 6): "0"}),
            (2, 4, 2, {(0, 7): "water"}),
            (2, 4, 1, {(-1, 0): "1"}),
        ]
    )


def test_a_long_ship_does_not_move_sideways():
    puzzle = typed("moving-battleships", "ship-w ship-e - - . .|. . - - . .", fleet=[2], distance=1)
    assert solve(puzzle).status == "none"
    assert [fault.rule for fault in judge(puzzle, shaded("...... ....xx")).broken] == ["move"]


def test_each_grid_has_its_own_total():
    result = solve(MOVING.with_tokens({(-1, 7): "1", (-1, 8): "1"}))
    assert result.reason == "The right grid's top counts add up to 2; the fleet has 1 cells."


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "cause"),
    [
        ("rows-and-columns", "o .|. o", {}, "3 columns are to be marked"),
        ("rows-and-columns", "o . .", {"columns": 0}, "from 1 to 40"),
        ("black-out-math", "1 = 1", {}, "at least 5 cells"),
        ("black-out-math", "1 . = 1 1", {}, "no empty cells"),
        ("houses-and-trees", ". .", {}, "no numbers or letters"),
        ("houses-and-trees", "9 1", {}, "out of range"),
        ("colour-nonogram", None, {"top": "1pink", "left": "1"}, "a length and a colour"),
        ("moving-battleships", ". . . .", {}, "two boards of one size"),
        ("moving-battleships", ". . - - .", {}, "two boards of one size"),
        ("moving-battleships", ". - - .", {"top": "1 1 . 1"}, "between the boards"),
        ("retrograde-battleships", "ship-n .", {"top": "1 1"}, "unknown key 'top'"),
    ],
)
def test_bad_input_names_its_cause(genre, grid, keys, cause):
    with pytest.raises(InputError, match=cause):
        typed(genre, grid, **keys)
