import pytest

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.explain.judge import judge
from solver.genres.shapelink.geometry import family_of
from solver.puzzle.marks import Marks
from solver.puzzle.symbols import SHAPES
from tests.solver.kit import VARIANTS, puzzle_of, strokes

BLANK = " / ".join([". . . . ."] * 5)
NESTED = ". . . . . / . . . . . / . . . . . / . . . (6) . / . . . . ."
TWINS = ("00 01 10", "03 04 13")

# (variant, grid, polygons, paths, the rule broken, a word of the message)
WRONG = [
    ("basic", BLANK, ["00 12 20"], [], "polygon", "45 degrees"),
    ("basic", BLANK, ["00 02 13 22 20"], [], "polygon", "5 corners"),
    ("basic", BLANK, ["00 01 02"], [], "polygon", "2 corners"),
    ("basic", BLANK, ["00 11 01 10"], [], "polygon", "crosses itself"),
    ("basic", BLANK, ["00 22 02 20"], [], "polygon", "crosses itself"),
    ("basic", BLANK, [], ["00 02"], "polygon", "not finished"),
    ("basic", ". # . / . . . / . . .", ["00 02 20"], [], "on-board", "void"),
    ("basic", BLANK, ["04 05 14"], [], "on-board", "leaves"),
    ("basic", BLANK, ["00 01 10", "01 02 12"], [], "touching", "in a cell"),
    ("basic", BLANK, ["01 11 12", "02 03 13"], ["02 11"], "touching", "diagonals"),
    ("basic", BLANK, TWINS, [], "clones", "copies"),
    ("basic", "tri-ne . / . .", ["00 01 10"], [], "shape-clue", "another shape"),
    ("basic", "wide . / . .", ["00 01 11 10"], [], "shape-clue", "another shape"),
    ("basic", ". . / . ?", ["00 01 10"], [], "mystery-clue", "No polygon"),
    ("basic", "1 . / . .", ["00 01 10"], [], "hole-clue", "fills"),
    ("basic", ". . # / . 3 .", ["00 01 10"], [], "hole-clue", "hole of 2"),
    ("tangram", ". . / . .", ["00 01 10"], [], "covering", "no number"),
    ("ghosts", ". . 1 . / . 1 . .", ["00 01 10", "03 13 12"], [], "ghosts", "copies"),
    ("districts", ". . / . (1)", ["00 01 10"], [], "circled-clue", "in no polygon"),
    ("districts", NESTED, ["00 04 44 40", "11 12 21"], [], "circled-clue", "holds another"),
    ("districts", ". . / . .", ["00 01 10"], [], "covering", "in no polygon"),
    ("flow", BLANK, ["00 01 10"], [], "twins", "no twin"),
    ("flow", BLANK, [*TWINS, "30 31 40"], [], "twins", "3 of"),
    ("flow", BLANK, TWINS, [], "paths", "No path"),
    ("flow", BLANK, TWINS, ["01 03", "10 13"], "paths", "More than one"),
    ("flow", BLANK, ["00 01 10", "03 04 14"], ["01 03"], "paths", "its twin"),
    ("flow", BLANK, TWINS, ["01 11 22 21 12 13"], "touching", "diagonals"),
    ("flow", BLANK, TWINS, ["10 01 03"], "touching", "in a cell"),
    ("flow", ". . ? . . / . 2 . . 1", TWINS, ["01 03"], "mystery-clue", "A path"),
    ("flow", BLANK, TWINS, ["01 03"], "covering", "no number"),
]


@pytest.mark.parametrize(("variant", "rows", "polygons", "paths", "rule", "words"), WRONG)
def test_the_checker_names_the_broken_rule(variant, rows, polygons, paths, rule, words):
    puzzle = puzzle_of(variant, rows)
    broken = genre_of(puzzle.genre).check(puzzle, Marks(strokes(*polygons), strokes(*paths)))
    assert any(fault.rule == rule and words in fault.message and fault.cells for fault in broken), broken


def test_every_rule_has_a_failing_case():
    rules = {name for variant in VARIANTS for name in genre_of(f"shapelink-{variant}").rule_texts}
    assert rules == {case[4] for case in WRONG}


@pytest.mark.parametrize(
    ("variant", "rows", "polygons", "paths"),
    [
        ("basic", BLANK, ["00 22 24 04"], []),
        ("basic", ". . / . #", ["00 01 10"], []),
        ("basic", "tri-nw . . / . . . / . . 3", ["20 10 00 01 02"], []),
        ("districts", NESTED.replace("(6)", "6"), ["00 04 44 40", "11 12 21"], []),
        ("districts", ". . . . / . (1) # . / . . . .", ["00 03 23 20"], []),
        ("flow", ". . . . . / . 2 . . 1", TWINS, ["01 03"]),
    ],
)
def test_the_checker_accepts(variant, rows, polygons, paths):
    puzzle = puzzle_of(variant, rows)
    assert genre_of(puzzle.genre).check(puzzle, Marks(strokes(*polygons), strokes(*paths))) == []


def test_a_concave_polygon_is_found():
    result = solve(puzzle_of("tangram", ". . . . / - . . - / - . - -"))
    assert result.status == "unique"
    assert result.solution.polygons == strokes("00 03 21 11")


@pytest.mark.parametrize("name", SHAPES)
def test_each_picture_shows_a_polygon_of_its_own_family(name):
    assert family_of([(round(100 * down), round(100 * right)) for down, right in SHAPES[name]]) == name


def test_a_circled_clue_belongs_to_the_innermost_polygon():
    rows = [["."] * 5 for _ in range(5)]
    rows[2][2] = "(1)"
    puzzle = puzzle_of("districts", " / ".join(map(" ".join, rows)))
    outer = Marks(strokes("00 04 44 40"))
    assert judge(puzzle, outer).verdict == "incomplete"
    assert judge(puzzle, Marks((*outer.polygons, *strokes("12 23 32 21")))).verdict == "correct"
