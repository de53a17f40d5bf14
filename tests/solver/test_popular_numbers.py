"""The popular number genres against brute force, and the clues that their faults name."""

from dataclasses import replace
from functools import cache
from itertools import permutations, product
from math import prod
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.choose import solve_any
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.puzzle.margins import SIDES, line_from, place
from solver.puzzle.marks import Marks
from solver.puzzle.places import Cage, Edge
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import groups_of
from tests.solver.agreement import agree, by_model
from tests.solver.classics import sample, typed, written
from vision.text.names import names_in


def blank(genre, height, width, **fields):
    return Puzzle(genre, ((".",) * width,) * height, **fields)


@cache
def latin_squares(side):
    squares = [()]
    for _ in range(side):
        rows = product(squares, permutations(range(1, side + 1)))
        squares = [
            (*s, row) for s, row in rows if all(a != b for r in s for a, b in zip(r, row, strict=True))
        ]
    return [{(r, c): n for r, row in enumerate(square) for c, n in enumerate(row)} for square in squares]


def with_answers(puzzle, fillings):
    """Each filling as marks. None stands for a blank cell."""
    empty = sorted(puzzle.board.cells - puzzle.clues.keys())
    return puzzle, {
        Marks(written=tuple((*cell, str(values[cell])) for cell in empty if values[cell] is not None))
        for values in fillings
    }


def fillings_of(puzzle, rows):
    return [dict(zip(sorted(puzzle.board.cells), row, strict=True)) for row in rows]


def some_givens(random, values, most):
    cells = random.sample(sorted(values), random.randint(0, most))
    return {cell: str(values[cell]) for cell in cells if values[cell] is not None}


def random_parts(random, board, share):
    return board.groups(board.cells, [side for side in board.sides if random.random() < share])


def test_kenken_agrees_with_brute_force():
    random, squares = Random(1), latin_squares(4)

    def label(numbers):
        *others, largest = sorted(numbers)
        made = {
            "+": sum(numbers),
            "x": prod(numbers),
            "-": largest - sum(others),
            "/": largest / prod(others),
        }
        sign = random.choice([sign for sign, number in made.items() if number >= 0 and number % 1 == 0])
        return random.choice([f"{made[sign]:.0f}{sign}"] * 5 + [f"{made[sign]:.0f}"] * 3 + [".", f"2{sign}"])

    def case():
        values, puzzle = random.choice(squares), blank("kenken", 4, 4)
        parts = random.sample(random_parts(random, puzzle.board, 0.65), 3)
        cages = {Cage(part): label([values[cell] for cell in part]) for part in parts}
        return with_answers(replace(puzzle, cages=cages).with_tokens(some_givens(random, values, 3)), squares)

    agree(case() for _ in range(25))


def test_killer_sudoku_agrees_with_brute_force():
    random, puzzle = Random(2), blank("killer-sudoku", 4, 4)
    squares, groups = latin_squares(4), [cells for _, cells in groups_of(puzzle)]
    sudokus = [values for values in squares if all(len({values[c] for c in cells}) == 4 for cells in groups)]

    def case():
        values = random.choice(sudokus)
        parts = [part for part in random_parts(random, puzzle.board, 0.75) if random.random() < 0.9]
        sums = {Cage(part): sum(values[cell] for cell in part) + (random.random() < 0.03) for part in parts}
        cages = {cage: str(total) if random.random() < 0.8 else "." for cage, total in sums.items()}
        return with_answers(replace(puzzle, cages=cages), squares)

    agree(case() for _ in range(25))


def test_futoshiki_agrees_with_brute_force():
    random, squares, puzzle = Random(3), latin_squares(4), blank("futoshiki", 4, 4)

    def case():
        signs = {Edge(*side): random.choice("<>") for side in random.sample(puzzle.board.sides, 7)}
        givens = some_givens(random, random.choice(squares), 2)
        return with_answers(puzzle.with_tokens(signs | givens), squares)

    agree(case() for _ in range(25))


@pytest.mark.parametrize(("lowest", "hidden"), [(1, 10), (1, 1), (0, 0), (0, 9)])
def test_a_futoshiki_of_ten_runs_from_zero_only_if_it_must(lowest, hidden):
    square = {(r, c): (r + c) % 10 + lowest for r, c in product(range(10), repeat=2)}
    signs = {Edge((0, c), (0, c + 1)): "<" for c in range(9)}
    givens = {cell: str(number) for cell, number in square.items() if number != hidden}
    puzzle = blank("futoshiki", 10, 10).with_tokens(signs | givens)
    result = solve(puzzle)
    assert result.status == "unique"
    assert {text for _, _, text in result.solution.written} == {str(hidden)}
    assert not genre_of("futoshiki").check(puzzle, result.solution)


def test_a_futoshiki_may_not_have_both_zero_and_ten():
    with pytest.raises(InputError, match="both 0 and 10"):
        solve_any(blank("futoshiki", 10, 10).with_tokens({(0, 0): "0", (5, 5): "10"}), ())


@pytest.mark.parametrize("has_blank", ["no", "yes"])
def test_skyscrapers_agrees_with_brute_force(has_blank):
    random, puzzle = Random(4), blank("skyscrapers", 4, 4, options={"blank": has_blank})
    tallest = 3 if has_blank == "yes" else 4
    squares = [{cell: n if n <= tallest else None for cell, n in s.items()} for s in latin_squares(4)]
    ends = [place(side, line, puzzle.board) for side in SIDES for line in range(4)]

    def case():
        values, counts = random.choice(squares), {}
        for end in random.sample(ends, 5):
            heights = [values[cell] for cell in line_from(end, puzzle.board) if values[cell]]
            seen = len({max(heights[: index + 1]) for index in range(tallest)})
            counts[end] = str(seen if random.random() < 0.85 else random.randint(0, 4))
        return with_answers(puzzle.with_tokens(counts | some_givens(random, values, 1)), squares)

    agree(case() for _ in range(15))


def test_suguru_agrees_with_brute_force():
    random = Random(5)

    def case():
        puzzle = blank("suguru", *random.choice([(2, 4), (3, 3), (1, 5), (4, 2)]))
        parts = random_parts(random, puzzle.board, 0.4)
        if max(map(len, parts)) > 5:
            return case()
        labels = {cell: str(number) for number, part in enumerate(parts) for cell in part}
        puzzle = replace(puzzle, regions=tuple(tuple(map(labels.get, row)) for row in puzzle.board.rows))
        orders = product(*map(permutations, parts))
        fillings = [{cell: n for part in order for n, cell in enumerate(part, start=1)} for order in orders]
        return with_answers(puzzle.with_tokens(some_givens(random, random.choice(fillings), 1)), fillings)

    agree(case() for _ in range(40))


@pytest.mark.parametrize("genre", ["binairo", "unruly"])
def test_binairo_agrees_with_brute_force(genre):
    random = Random(6)

    def case(height, width):
        puzzle = blank(genre, height, width)
        cells = random.sample(sorted(puzzle.board.cells), height * width)
        empty, given = cells[:9], cells[9:]
        puzzle = puzzle.with_tokens({cell: random.choice(["0", "1", "circle", "spot"]) for cell in given})
        return with_answers(puzzle, [dict(zip(empty, bits, strict=True)) for bits in product("01", repeat=9)])

    agree(case(*size) for size in [(3, 3), (3, 4), (4, 4), (4, 3), (2, 6), (3, 5)] * 3)


@pytest.mark.parametrize("genre", ["binairo", "unruly"])
def test_lines_may_be_alike_only_if_they_must(genre):
    named = [each.id for each in names_in("Takuzu").genres]
    outcome = solve_any(replace(sample(genre), genre="binairo"), named)
    assert (outcome.puzzle.genre, outcome.result.status) == (genre, "unique")


@pytest.mark.parametrize("genre", ["hidato", "numbrix"])
def test_a_chain_agrees_with_brute_force(genre):
    random, full = Random(7), blank(genre, 2, 4)

    def case():
        puzzle = full.with_tokens(dict(zip(random.sample(sorted(full.board.cells), 2), "#-", strict=True)))
        fillings = fillings_of(puzzle, permutations(range(1, 7)))
        return with_answers(puzzle.with_tokens(some_givens(random, random.choice(fillings), 2)), fillings)

    agree(case() for _ in range(30))


@pytest.mark.parametrize(
    ("label", "left_out"),
    [("1-", {3}), ("0-", {2, 4}), ("2/", {3}), ("8x", {3}), ("9+", {1}), ("6", {4}), ("0", {2, 4})],
)
def test_a_kenken_cage_of_three_starts_from_its_largest(label, left_out):
    puzzle = typed("kenken", cages=[f"a:{label} a a .", *[". . . ."] * 3])
    assert {
        int(text) for marks in by_model(puzzle) for *at, text in marks.written if at == [0, 3]
    } == left_out


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (typed("kenken", cages=["a:5x a", ". ."]), "cannot make 5x"),
        (typed("killer-sudoku", cages=["a:2 a", ". ."]), "cannot add up to 2"),
        (typed("killer-sudoku", cages=["a a", "a ."]), "must repeat"),
        (typed("killer-sudoku", cages=["a:3 a", "b:2 c:2"]), "add up to 7, but a full board adds up to 6"),
        (typed("futoshiki", ". .|. .", edges="r1c1<r1c2, r1c2<r2c2, r2c2<r2c1, r2c1<r1c1"), "rise"),
        (typed("futoshiki", "1 . .|. . .|. . .", edges="r1c1>r1c2"), "rise"),
        (typed("skyscrapers", top="0 . .", left=". . ."), "never 0"),
        (typed("skyscrapers", top="3 . .", bottom="2 . .", left=". . ."), "3 from one end and 2"),
        (typed("suguru", ". .|. .", regions=["a a", "b b"]), "needs a 1"),
        (typed("hidato", "1 . . 3"), "from 1 to 3"),
        (typed("numbrix", "1 3|. ."), "from 1 to 3"),
    ],
)
def test_counting_shows_a_misread_clue(puzzle, reason):
    assert reason in genre_of(puzzle.genre).impossible(puzzle).message
    assert not by_model(puzzle)


@pytest.mark.parametrize(
    ("puzzle", "conflict"),
    [
        (
            typed("kenken", cages=["a:3+ a b:2", "c:6x c .", ". . ."]),
            {Cage([(0, 0), (0, 1)]), Cage([(0, 2)])},
        ),
        (
            typed("killer-sudoku", cages=["a:3 a b:4 b", ". . . .", ". . . .", "c:5 c . ."]),
            {Cage([(0, 0), (0, 1)]), Cage([(0, 2), (0, 3)])},
        ),
        (
            typed("futoshiki", ". .|. .", edges="r1c1 < r1c2, r2c1 < r2c2"),
            {Edge((0, 0), (0, 1)), Edge((1, 0), (1, 1))},
        ),
        (typed("skyscrapers", top="1 1 .", left=". 2 ."), {(-1, 0), (-1, 1)}),
    ],
)
def test_a_conflict_names_its_cages_signs_or_counts(puzzle, conflict):
    assert set(solve(puzzle).conflict) == conflict


def test_a_hint_cites_the_cage_that_forces_it():
    step = hint(typed("kenken", cages=["a:3+ a .", ". . .", ". b:1- b"]), Marks())
    assert (step.mark, step.clues) == (written("..3"), (Cage([(0, 0), (0, 1)]),))


def test_blanks_and_circles_may_be_marked_as_people_do():
    towers = typed("skyscrapers", "1 .|. .", blank="yes")
    assert judge(towers, written(".X 01")).verdict == "correct"
    circles = Marks(written=((0, 0, "0"), (0, 1, "spot"), (1, 0, "1"), (1, 1, "circle")))
    assert judge(typed("binairo", "circle .|. ."), circles).verdict == "correct"


@pytest.mark.parametrize(
    ("genre", "keys", "message"),
    [
        ("killer-sudoku", {"grid": ". .|. .", "regions": ["a a", "a b"]}, "has 3 cells; it needs 2"),
        ("skyscrapers", {"grid": "2 .|. .", "blank": "yes"}, "heights stop at 1"),
        ("suguru", {"grid": ". . . . .|. . . . .", "regions": ["a a a a a"] * 2}, "the limit is 9"),
        ("hidato", {"grid": "4 .|. #"}, "too large for a board of 3 cells"),
    ],
)
def test_a_puzzle_that_cannot_have_been_printed_is_refused(genre, keys, message):
    with pytest.raises(InputError, match=message):
        solve(typed(genre, **keys))
