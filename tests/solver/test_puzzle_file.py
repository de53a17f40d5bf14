from dataclasses import replace

import pytest

from solver.errors import InputError
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.marks import Marks
from tests.solver.kit import SMALL_SUDOKU, puzzle_of, strokes


def typed(grid, genre="shapelink-basic", more=""):
    return f'genre = "{genre}"\ngrid = """\n{grid.replace("/", chr(10))}\n"""\n{more}'


@pytest.mark.parametrize(
    "puzzle",
    [
        replace(
            puzzle_of("districts", "- . (2) / tri-nw # ?"),
            title='A "quoted"\\ title\nin two lines ◺',
            answer=Marks(strokes("00 01 10"), strokes("01 02"), shaded=((1, 1),)),
        ),
        replace(SMALL_SUDOKU, regions=tuple(map(tuple, ["aaab", "cabb", "ccdb", "cddd"]))),
        replace(SMALL_SUDOKU, answer=Marks(written=((0, 1, "2"),), walls=(((0, 0), (0, 1)),))),
        puzzle_of("shapelink", ". (1) / . ."),
    ],
)
def test_round_trip(puzzle):
    assert loads(dumps(puzzle)) == puzzle


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_case_spacing_and_line_ends_are_forgiven(line_end):
    text = 'Genre = " Shapelink-Basic"\nGRID = """\n\n  Tri-NW \t .\n\n. 1  \n"""\n'
    assert loads(text.replace("\n", line_end)) == puzzle_of("basic", "tri-nw . / . 1")


def test_a_grid_may_be_given_as_in_the_json():
    assert loads('genre = "shapelink"\ngrid = [["?", "."], [".", 1]]') == puzzle_of("shapelink", "? . / . 1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "'genre' is missing"),
        ("genre = ", "not a puzzle file"),
        ("genre = 3\ngrid = '.'", "genre must be text"),
        (typed(""), "grid is empty"),
        (typed("- -"), "no cells"),
        (typed(". .", "chess"), "unknown genre"),
        (typed(". . / . sqare"), "row 2, column 2: unknown token 'sqare'; did you mean 'square'"),
        (typed("(1) . / . x", "shapelink"), "row 2, column 2"),
        (typed(". . / . . . / . . ."), "row 1, column 3: this row has 2 cells"),
        (typed(". 0"), "row 1, column 2: .* out of range"),
        (typed(". (1)"), "no circled clues"),
        (typed(". " * 21), "limit .* 20x20"),
        (typed(". .", "sudoku"), "square"),
        (
            typed(". . / . .", "sudoku", "regions = '''a a\na b'''"),
            "row 1, column 1: this region has 3 cells",
        ),
        (typed(". .", more="regions = 'a a'"), "unknown key 'regions'"),
        (typed(". .", more="format = 2\nnew = 1"), "format 2; upgrade"),
        (typed(". .", more="format = true"), "whole number"),
        (typed(". .", more="titel = 'x'"), "unknown key 'titel'"),
        (typed(". .", more="answer = 1"), "must be a table"),
        (typed(". .", more="[answer]\nlines = []"), "unknown key 'lines' in"),
        (typed(". .", more="[answer]\npolygons = [[0, 1]]"), "answer.polygons: a point"),
        (typed(". .", more="[answer]\nwritten = [[0, 1]]"), "answer.written"),
    ],
)
def test_a_bad_file_gets_one_clear_line(text, message):
    with pytest.raises(InputError, match=message) as caught:
        loads(text)
    assert "\n" not in str(caught.value)


def test_commas_between_cells_are_named_as_the_fault():
    with pytest.raises(InputError, match="row 2: separate the cells with spaces, not commas"):
        loads('genre = "number-crunching"\ngrid = "1 2\\n8,-3"')


def test_a_word_processors_dashes_and_accents_change_nothing():
    plain = 'genre = "hidato"\ntitle = "Caf\u00e9"\ngrid = "- 1\\n. 3"'
    assert loads(plain.replace("-", "\u2013").replace("\u00e9", "e\u0301")) == loads(plain)
