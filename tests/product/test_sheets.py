"""Answers that are drawn on a sheet. The sheets here are drawn by the program."""

from dataclasses import replace

import pytest
from PIL import Image

import puzzlelens
from benchmarks import marking
from benchmarks.reading_cases import contest_puzzles
from puzzlelens import Found, Marks, Puzzle
from puzzlelens.actions.checking import check_found
from puzzlelens.sample_files import SAMPLES
from solver.puzzle.strokes import marks_from_steps, steps_of
from vision.draw.figures import Line
from vision.draw.overlay import Layer, overlay_picture
from vision.draw.printing import print_picture

FIRST = puzzlelens.load(SAMPLES / "shapelink-basic" / "first.toml")
RING = Puzzle("shapelink-basic", ((".", ".", "."), (".", "1", "."), (".", ".", "square")))
SQUARE = Marks(polygons=(((0, 0), (0, 2), (2, 2), (2, 0)),))
THROUGH_THE_HOLE = ((0, 1), (1, 1))


@pytest.fixture(scope="module")
def polygons():
    return puzzlelens.solve(FIRST).solution.polygons


def sheet(name, polygons, paths=()):
    printed = print_picture(FIRST)
    lines = [Line(polygon, "#203080", 0.05, closed=True) for polygon in polygons]
    lines += [Line(path, "#203080", 0.05) for path in paths]
    drawn = overlay_picture(printed.picture, [Layer(lines, printed.mesh)])
    drawn.transpose(Image.Transpose.ROTATE_90).save(name)
    return name


@pytest.mark.full
def test_sheets_are_matched_to_the_booklet_and_judged(cli, polygons):
    holes = [cell for cell, token in FIRST.clues.items() if token == "2"]
    files = [
        sheet("right.png", polygons),
        sheet("begun.png", polygons[1:]),
        sheet("wrong.png", polygons, [(holes[0], (holes[0][0], holes[0][1] - 2))]),
    ]
    ran = cli("check", *files, "--puzzle", SAMPLES / "page.pdf", "--json", "--out", "marked")
    assert [entry["verdict"] for entry in ran.puzzles] == ["correct", "incomplete", "wrong"]
    assert {tuple(map(tuple, entry["grid"])) for entry in ran.puzzles} == {FIRST.grid}
    assert list(holes[0]) in [cell for broken in ran.puzzles[2]["broken"] for cell in broken["cells"]]
    assert ran.status == 1
    assert "wrong-checked.png" in ran.err


def test_solve_skips_a_drawn_sheet_and_hint_goes_on_from_it(cli, polygons):
    name = sheet("begun.png", polygons[1:])
    ran = cli("solve", name, "--json")
    assert (ran.status, ran.puzzles, [entry["drawn_on"] for entry in ran.json["skipped"]]) == (1, [], [True])
    hint = puzzlelens.hint(*puzzlelens.scan(name))
    assert set(steps_of(hint.mark)) <= set(steps_of(Marks(polygons=polygons[:1])))


@pytest.mark.parametrize(
    ("steps", "doubtful", "verdict"),
    [
        (steps_of(SQUARE)[1:], steps_of(SQUARE)[:1], "correct"),
        ((*steps_of(SQUARE), THROUGH_THE_HOLE), (THROUGH_THE_HOLE,), "correct"),
        ((THROUGH_THE_HOLE,), (THROUGH_THE_HOLE,), "incomplete"),
        ((*steps_of(SQUARE), THROUGH_THE_HOLE), steps_of(SQUARE)[:1], "wrong"),
    ],
)
def test_a_doubtful_stroke_is_reported_and_is_no_mistake(steps, doubtful, verdict):
    checked = check_found(Found(RING), 60, answer=marks_from_steps(steps), doubtful=doubtful)
    assert (checked.verdict, checked.doubtful_strokes) == (verdict, doubtful)


def test_a_verdict_under_a_guessed_variant_says_so():
    checked = puzzlelens.check(replace(RING, genre="shapelink"), SQUARE)
    assert checked.verdict == "correct"
    assert "No variant is named" in checked.caveats[0]


def test_a_sheet_that_shading_hides_from_the_reader_is_found_by_its_outline(shared_data):
    photo = marking.sheet(10, 100)
    blanks = contest_puzzles(10)
    verdicts = [result.verdict for _, result in marking.marked(photo, blanks)]
    assert verdicts == [board.verdict for board in photo.boards]
