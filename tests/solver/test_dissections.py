"""The genres of `cases.dissections`: their options, ways of marking, bad input, and brute force."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby, permutations, product
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.engine.model import Model
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.judge import judge
from solver.puzzle.atoms import atoms_of, marks_of
from solver.puzzle.board import Board
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tiling import HEX_DIRECTIONS, TILINGS
from solver.rules.tiles import every_piece
from tests.solver.cases.dissections import ALL_FOURS, CASES, FOURSOME, HEX_DISSECTION
from tests.solver.classics import shaded, typed, walls, written


def example(shared_data, name):
    """The rows of the table under a puzzle's rules."""
    text = (shared_data.parent / "rules" / "wpc-2002-booklet.txt").read_text(encoding="utf-8")
    table = re.search(rf"\d\. {name}\b.*?Example\n\n(.*?)\n\n", text, re.DOTALL)[1]
    return [tuple(line.split()) for line in table.splitlines()]


def test_the_booklets_foursome_has_only_its_printed_answer(shared_data):
    *rows, sums, counts = example(shared_data, "Foursome")
    right, bottom = tuple(row[4:] for row in rows), tuple(zip(sums[:4], counts, strict=True))
    result = solve(Puzzle("foursome", ((".",) * 4,) * 4, right=right, bottom=bottom))
    assert (result.status, result.solution) == ("unique", written(" ".join("".join(r[:4]) for r in rows)))


def test_the_booklets_pentamining_has_three_answers(shared_data):
    answers = find_answers(
        Puzzle("pentamining", tuple(example(shared_data, "Pentamining"))), Budget.of(60), limit=9
    )
    assert (len(answers.found), answers.complete) == (3, True)


@pytest.mark.parametrize(
    ("tiling", "size", "count"), [("squares", 4, 19), ("squares", 5, 63), ("hexagons", 4, 44)]
)
def test_every_piece_lists_each_fixed_shape_once(tiling, size, count):
    board = Board(5, 9, frozenset(product(range(5), range(9))), tiling=TILINGS[tiling])
    pieces = [piece for piece in every_piece(Model(Budget.of(60), 1), board, size) if min(piece) == (0, 4)]
    assert len(pieces) == len(set(map(frozenset, pieces))) == count


def test_too_many_pieces_narrow_the_model():
    # Two rows of four have room for 2 bars, 3 squares and 16 other pieces.
    for breadth, narrowed in ((20, True), (21, False)):
        model = Model(Budget.of(60), breadth)
        genre_of("all-fours").build(ALL_FOURS, model)
        assert model.narrowed == narrowed


@pytest.mark.parametrize(
    "case", [case for case in CASES if case.answer.walls], ids=lambda case: case.puzzle.genre
)
def test_walls_may_be_drawn_twice_backwards_and_along_the_outline(case):
    extra = (((0, 0), (-1, 0)), ((0, -1), (0, 0)), *(wall[::-1] for wall in case.answer.walls))
    assert judge(case.puzzle, Marks(walls=case.answer.walls + extra)).verdict == "correct"


def test_a_wall_inside_a_finished_piece_is_wrong():
    judgement = judge(ALL_FOURS, Marks(walls=(*walls("aabb aabb").walls, ((0, 0), (0, 1)))))
    assert "This wall stands inside a piece." in [fault.message for fault in judgement.broken]


@pytest.mark.parametrize(
    ("picture", "verdict"),
    [
        ("1122 3... 3...", "correct"),
        ("CCAA B... B...", "correct"),
        ("1122", "correct"),
        ("1... 3...", "incomplete"),
        ("1122 1... 1...", "wrong"),
        ("1111 1... 1...", "wrong"),
        ("1124 3... 3...", "wrong"),
        ("1122 34.. 3...", "wrong"),
    ],
)
def test_a_hex_dissection_may_be_answered_in_numbers(picture, verdict):
    assert judge(HEX_DISSECTION, written(picture)).verdict == verdict


def test_foursome_blocks_may_be_walled_and_numbered_once():
    outlined = walls("aaab abbb")
    assert judge(FOURSOME, replace(outlined, written=((1, 2, "4"),))).verdict == "correct"
    assert judge(FOURSOME, replace(outlined, written=((1, 2, "3"),))).verdict == "wrong"
    assert judge(FOURSOME, outlined).verdict == "incomplete"


def test_foursome_clues_count_outward_on_every_side():
    puzzle = typed("foursome", "1 . . .|. . . .", left="2 7|13", top="1 2|5|2 5|.")
    assert solve(puzzle).solution == written(".114 1444")


def test_the_options_change_the_answer():
    assert solve(typed("hex-dissection", ". . . .", parts=2)).solution == walls("aabb")
    statuses = [solve(typed("honeycomb-numbers", "2 . . .", difference=d)).status for d in (1, 2, 3)]
    assert statuses == ["multiple", "unique", "none"]


def test_a_gap_ends_a_run_but_a_clue_sees_across_it():
    assert solve(typed("hex-by-numbers", "2e . # . .")).solution == shaded("...xx")


def test_l_shapes_of_one_size_are_all_tried_but_never_mixed():
    long, even = "o o . . -|. - - - -", "o o . -|. - - -|. - - -"
    assert [solve(typed("circular-reasoning", grid)).status for grid in (long, even)] == ["unique"] * 2
    mixed = typed("circular-reasoning", "o o . . - o o .|. - - - - . - -|- - - - - . - -")
    assert solve(mixed).status == "none"
    assert "These two pieces differ in shape." in judge(mixed, Marks()).caveat
    assert solve(replace(mixed, options={"congruent": "no"})).status == "unique"


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "complaint"),
    [
        ("hexum", ". 40 .", {}, "out of range"),
        ("honeycomb-numbers", "4 .|. -", {}, "4 is too large for a board of 3 cells"),
        ("honeycomb-numbers", ". .", {"difference": 0}, "difference must be"),
        ("hex-by-numbers", "1w . .", {}, "1w points at no cell"),
        ("hex-dissection", ". .", {"parts": 1}, "parts must be"),
        ("hex-dissection", "|".join([". " * 12] * 12), {}, "144 cells"),
        ("foursome", ". .|. .", {"right": "2 1 1|2 1"}, "right, row 1"),
        ("pentamining", "1 .", {}, "no empty cells"),
        ("all-fours", ". .|. .", {"left": "2|2"}, "'top' is missing"),
    ],
)
def test_bad_input_names_its_cause(genre, grid, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        typed(genre, grid, **keys)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (typed("hexum", "10 . -"), "cannot add up to 10"),
        (typed("hex-dissection", ". . . ."), "cannot make 3 equal parts"),
        (typed("hex-dissection", ". ."), "cannot make 3 equal parts"),
        (typed("foursome", ". . ."), "cannot make blocks"),
        (typed("pentamining", "1 1|3 3"), "0 of 2"),
        (typed("all-fours", left="1|2", top="2|2"), "add up to 1"),
        (typed("all-fours", left="0|2", top="2|2"), "add up to 0"),
        (typed("all-fours", left="8", top="1 1 1 1 1 1 1 1"), "8 cells in one row"),
        (typed("circular-reasoning", ". .|. ."), "the board has 0"),
        (typed("circular-reasoning", "o o|o o"), "cannot make"),
    ],
)
def test_counting_shows_why_there_is_no_answer(puzzle, reason):
    result = solve(puzzle)
    assert result.status == "none"
    assert reason in result.reason
    assert not find_answers(puzzle, Budget.of(60), limit=1).found


@cache
def divisions(board, size, left=None):
    """Into joined sets of one size, each as the number of the set that every cell is in."""
    first, *others = sorted(left := left or board.cells)
    found = []
    for rest in combinations(others, size - 1):
        if len(board.groups(piece := {first, *rest})) == 1:
            onward = divisions(board, size, left - piece) if left != piece else [{}]
            found += [dict.fromkeys(piece, len(left) // size - 1) | labels for labels in onward]
    return found


def every_walling(board, size):
    return [
        Marks(walls=tuple((a, b) for a, b in board.sides if labels[a] != labels[b]))
        for labels in divisions(board, size)
    ]


def writing(cells, texts):
    return Marks(written=tuple((*cell, str(text)) for cell, text in zip(cells, texts, strict=True)))


def blank(genre, height, width, **keys):
    return Puzzle(genre, ((".",) * width,) * height, **keys)


def some_clues(random, stacks):
    return tuple(tuple(map(str, stack)) if random.random() < 0.5 else () for stack in stacks)


def small_hexum(random):
    puzzle = blank("hexum", 2, 3, tiling="hexagons")
    digits = {cell: random.randrange(10) for cell in random.sample(sorted(puzzle.board.cells), 3)}
    clues = puzzle.board.cells - digits.keys()
    sums = {clue: str(sum(digits.get(near, 0) for near in puzzle.board.neighbours(clue))) for clue in clues}
    return puzzle.with_tokens(sums), [writing(digits, texts) for texts in product(range(10), repeat=3)]


def small_honeycomb(random):
    puzzle = blank("honeycomb-numbers", 2, 4, tiling="hexagons", options={"difference": random.choice("223")})
    hole, given, *empty = random.sample(sorted(puzzle.board.cells), 8)
    number, *numbers = random.sample(range(1, 8), 7)
    answers = [writing(empty, texts) for texts in permutations(numbers)]
    return puzzle.with_tokens({hole: "#", given: str(number)}), answers


def small_hex_by_numbers(random):
    cells = random.sample(list(product((1, 2, 3), repeat=2)), 8)
    tokens = dict.fromkeys(product(range(5), repeat=2), "-") | dict.fromkeys(cells, ".")
    for (row, column), (way, (down, right)) in random.sample(list(product(cells, HEX_DIRECTIONS.items())), 9):
        if (place := (row - down, column - right)) not in cells:
            tokens[place] = f"{random.choice('011122')}{way}"
    answers = [Marks(shaded=some) for count in range(9) for some in combinations(cells, count)]
    return blank("hex-by-numbers", 5, 5, tiling="hexagons").with_tokens(tokens), answers


def small_hex_dissection(random):
    parts, size = random.choice([(2, 4), (2, 5), (3, 3), (3, 4), (4, 3)])
    puzzle = blank("hex-dissection", 3, 4, tiling="hexagons", options={"parts": str(parts)})
    puzzle = puzzle.with_tokens(
        dict.fromkeys(random.sample(sorted(puzzle.board.cells), 12 - parts * size), "-")
    )
    return puzzle, every_walling(puzzle.board, size)


def small_foursome(random):
    puzzle = blank("foursome", 3, 4)
    board, numbers = puzzle.board, random.sample(range(1, 5), 3)
    planted = random.choice(divisions(board, 4))
    right, bottom = (
        some_clues(
            random,
            [(sum(numbers[planted[c]] for c in line), len({*map(planted.get, line)})) for line in lines],
        )
        for lines in (board.rows, board.columns)
    )
    answers = [
        writing(labels, [texts[label] for label in labels.values()])
        for labels in divisions(board, 4)
        for texts in product("1234", repeat=3)
    ]
    return replace(puzzle, right=right, bottom=bottom), answers


def small_pentamining(random):
    puzzle, size = blank("pentamining", 3, 4), random.choice([2, 3, 4, 6])
    planted = random.choice(divisions(puzzle.board, size))
    numbers = [random.sample(range(1, size + 1), size) for _ in range(12 // size)]
    tokens = {cell: str(numbers[label].pop()) for cell, label in sorted(planted.items())}
    return puzzle.with_tokens(tokens), every_walling(puzzle.board, size)


def small_all_fours(random):
    puzzle = blank("all-fours", 4, 4)
    planted = random.choice(divisions(puzzle.board, 4))
    left, top = (
        some_clues(
            random, [sorted(len(list(run)) for _, run in groupby(line, planted.get)) for line in lines]
        )
        for lines in (puzzle.board.rows, puzzle.board.columns)
    )
    return replace(puzzle, left=left, top=top), every_walling(puzzle.board, 4)


def small_circular(random):
    height, width, size = random.choice([(3, 4, 3), (4, 4, 4), (2, 5, 5), (2, 6, 3)])
    puzzle = blank("circular-reasoning", height, width)
    circles = random.sample(sorted(puzzle.board.cells), 2 * height * width // size)
    return puzzle.with_tokens(dict.fromkeys(circles, "circle")), every_walling(puzzle.board, size)


@pytest.mark.parametrize(
    "invent",
    [
        *(small_hexum, small_honeycomb, small_hex_by_numbers, small_hex_dissection),
        *(small_foursome, small_pentamining, small_all_fours, small_circular),
    ],
)
@pytest.mark.full
def test_the_model_finds_just_the_answers_that_the_checker_allows(invent):
    solvable = 0
    for random in map(Random, range(8)):
        puzzle, candidates = invent(random)
        check = genre_of(puzzle.genre).check
        right = {atoms_of(marks) for marks in candidates if not check(puzzle, marks)}
        answers = find_answers(puzzle, Budget.of(60), limit=len(right) + 1)
        assert (set(map(atoms_of, answers.found)), answers.complete) == (right, True)
        solvable += bool(right)
        for answer in answers.found:
            part = marks_of(atom for atom in sorted(atoms_of(answer)) if random.random() < 0.6)
            assert all(fault.unfinished for fault in check(puzzle, part))
    assert solvable >= 2
