"""Shapes placed on a lattice: the models against their checkers, and the banks as people type them."""

from itertools import combinations, product

import pytest

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.puzzle.atoms import atoms_of, marks_of
from solver.puzzle.marks import Marks
from solver.puzzle.stroke_shapes import atom_of, holes_of, shape_of
from solver.puzzle.symmetry import SYMMETRIES, transformed, transformed_marks
from tests.solver.agreement import agree, by_model
from tests.solver.cases.shapes import DIG_IT, LOPSIDED
from tests.solver.classics import typed


def subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in combinations(items, size))


def every_drawing(board, slanted):
    corners = product(range(board.height + 1), range(board.width + 1))
    steps = {(0, 1), (1, 0), *([(1, 1), (1, -1)] if slanted else [])}
    strokes = [(a, b) for a, b in combinations(corners, 2) if (b[0] - a[0], b[1] - a[1]) in steps]
    return map(marks_of, subsets(list(map(atom_of, strokes))))


def every_shading(board):
    return [Marks(shaded=cells) for cells in subsets(sorted(board.cells))]


@pytest.mark.parametrize(
    "puzzle",
    [
        typed("dig-it", ". .|. .", digits="1 7 4", left="2 ."),
        typed("dig-it", ". .|. .", digits="1 2 00-01", top=". 0"),
        typed("lopsided", ".|.", digits="00-11 01-10 00-01"),
        typed("lopsided", ". .", digits="00-01-10 00-10 00-11", top=". 1", right="2"),
        typed("big-figures", ". .|. .", digits="7 1 00-01-11-10-00", left="1 ."),
        typed("big-figures", ". .|. .", digits="1 00-01-11-10-00 00-01", bottom=". 1"),
        typed("big-figures", ".|.|.", digits="00-01 00-01-11-10-00", touching="no", top="1"),
    ],
)
def test_the_model_finds_just_the_drawings_that_the_checker_passes(puzzle):
    genre = genre_of(puzzle.genre)
    right = [m for m in every_drawing(puzzle.board, genre.id == "lopsided") if not genre.check(puzzle, m)]
    assert right
    assert set(map(genre.essence, by_model(puzzle))) == set(map(atoms_of, right))
    for part in subsets(sorted(atoms_of(right[0]))):
        assert all(fault.unfinished for fault in genre.check(puzzle, marks_of(part)))


def test_the_model_finds_just_the_packs_that_the_checker_passes():
    shapes = ("2x3", "1x2", "o o; o", "1 x 3", "- o; o o; o")
    grids = (". . . -|. . . -|. . . -", "2e . . .|- . . .|- . . .")
    puzzles = [typed("six-packs", grid, shape=shape) for grid in grids for shape in shapes]
    agree((puzzle, every_shading(puzzle.board)) for puzzle in puzzles)


@pytest.mark.parametrize(("ships", "most"), [("3=7 2=3", 0), ("3=1 1=2", 0), ("2=5 1=2", 1), ("4=9", 0)])
def test_no_fleet_that_the_checker_passes_beats_the_best(ships, most):
    puzzle = typed("scored-battleships", ". . . .|. water . .|# . . -", ships=ships, most=most)
    genre, result = genre_of(puzzle.genre), solve(puzzle)
    legal = [marks for marks in every_shading(puzzle.board) if not genre.check(puzzle, marks)]
    assert (result.status, by_model(puzzle)) == ("optimal", set(legal))
    assert genre.scoring.score(puzzle, result.solution) == max(genre.scoring.score(puzzle, m) for m in legal)


def test_a_turned_six_and_nine_do_not_make_two_answers():
    puzzle = typed("big-figures", digits="6 9", top="1 0 1", left="2 0", bottom="3 0 3", right="4 2")
    assert solve(puzzle).status == "unique"


def test_no_count_tells_a_seven_segment_two_from_a_five():
    assert solve(typed("dig-it", digits="2 5", top="3", left="1 1")).status == "multiple"


def test_holes_are_the_cells_that_a_digit_encloses():
    assert [len(holes_of(shape_of(digit))) for digit in "0123456789"] == [2, 0, 0, 0, 0, 0, 1, 0, 2, 1]


def test_slanted_strokes_turn_with_the_board():
    solution = solve(LOPSIDED).solution
    for turn in SYMMETRIES:
        turned = solve(transformed(LOPSIDED, *turn)).solution
        assert atoms_of(turned) == atoms_of(transformed_marks(solution, (2, 2), *turn))


def test_a_hint_speaks_of_strokes():
    step = hint(DIG_IT, Marks())
    assert step.kind == "step"
    assert "a stroke runs along the" in step.explanation


@pytest.mark.parametrize(
    "digits", ["0-2 7", "0127", [0, 1, 2, 7], " 0 - 2,  33 - 32+53-33", "0, 11-31, 2, 7"]
)
def test_digits_may_be_typed_in_several_ways(digits):
    assert typed("dig-it", ".", digits=digits).banks == {"digits": ("0", "1", "2", "7")}


def test_values_may_be_typed_in_several_ways():
    assert typed("scored-battleships", ".", ships="3 = 7, 2:4").banks == {"ships": ("3=7", "2=4")}


@pytest.mark.parametrize(
    ("genre", "keys", "message"),
    [
        ("dig-it", {"digits": "A"}, "'A' is not a digit"),
        ("dig-it", {"digits": "00-11"}, "slanted"),
        ("dig-it", {"digits": "00-01+20-21"}, "not one shape"),
        ("dig-it", {"digits": "0-9 0-9 1"}, "the limit is 20"),
        ("lopsided", {"digits": "00-21"}, "straight lines"),
        ("lopsided", {"digits": "00-11-01-10"}, "cross inside a cell"),
        ("six-packs", {"shape": "round"}, "must be a size"),
        ("six-packs", {"shape": "o - o"}, "one joined group"),
        ("scored-battleships", {}, "ships is missing"),
        ("scored-battleships", {"ships": "3 2"}, "a length and a value"),
        ("scored-battleships", {"ships": "3=2 3=4"}, "listed twice"),
    ],
)
def test_a_faulty_bank_is_refused_with_its_cause(genre, keys, message):
    with pytest.raises(InputError, match=message):
        typed(genre, ". .", **keys)
