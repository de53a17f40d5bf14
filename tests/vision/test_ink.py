import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import steps_of
from tools.simulate.pen import Hand, draw_answer
from tools.simulate.photos import photograph
from vision.answers.lines import read_answer
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.mesh import Mesh
from vision.reading import Reading

ROWS = ("square . . . . .", ". 1 . . tri-ne .", ". . . . . .", ". . . . . .", "? . . 7 . .", ". . . . . -")
PUZZLE = Puzzle("shapelink-basic", tuple(tuple(row.split()) for row in ROWS))
LINES = Marks(
    polygons=(((0, 0), (0, 2), (2, 2), (2, 0)), ((0, 3), (0, 5), (2, 5)), ((3, 1), (4, 2), (5, 1), (4, 0))),
    paths=(((2, 2), (3, 3), (3, 5)),),
)
PENCIL = Hand(width=0.06, darkness=0.5, grain=0.3)


@pytest.fixture(scope="module")
def blank():
    return print_picture(PUZZLE)


def read(picture, mesh):
    photo = photograph(picture, seed=1)
    reading = Reading(PUZZLE, Mesh(photo.to_photo(mesh.corners)), (PUZZLE.genre,), "option", ())
    return read_answer(Page(photo.picture), reading)


def test_a_blank_board_has_no_lines_and_no_doubts(blank):
    answer = read(blank.picture, blank.mesh)
    assert not answer.marks
    assert not answer.doubtful


@pytest.mark.parametrize("hand", [Hand(), PENCIL], ids=["pen", "pencil"])
@pytest.mark.parametrize("shaded", [(), ((1, 1), (4, 1), (4, 3), (4, 4), (5, 3))], ids=["plain", "shaded"])
def test_lines_are_read_over_clues_and_shading_is_not(blank, hand, shaded):
    drawn = draw_answer(blank.picture, blank.mesh, replace(LINES, shaded=shaded), 3, hand)
    marks = read(drawn, blank.mesh).marks
    assert steps_of(marks) == steps_of(LINES)
    assert not marks.shaded


def test_a_plain_gap_and_a_stray_line_are_not_tidied_away(blank):
    lines = Marks(paths=(((0, 1), (0, 2), (2, 2), (2, 0), (0, 0)), ((3, 4), (4, 5))))
    answer = read(draw_answer(blank.picture, blank.mesh, lines, 4), blank.mesh)
    assert steps_of(answer.marks) == steps_of(lines)
    assert not answer.doubtful


def test_a_fading_line_is_a_doubt_before_it_is_lost(blank):
    step = ((4, 4), (5, 4))
    drawn = draw_answer(blank.picture, blank.mesh, LINES, 5)
    states = []
    for darkness in (0.8, 0.3, 0.24, 0.18, 0.14, 0.1, 0.06, 0.0):
        faded = draw_answer(drawn, blank.mesh, Marks(paths=(step,)), 6, Hand(darkness=darkness, skips=0))
        answer = read(faded, blank.mesh)
        states.append("doubt" if step in answer.doubtful else step in steps_of(answer.marks))
    assert list(dict.fromkeys(states)) == [True, "doubt", False]


def test_a_mesh_that_ink_pulled_aside_is_put_back(blank):
    corners = blank.mesh.corners.copy()
    corners[:2, :2] += 0.35 * blank.mesh.cell_size
    answer = read(draw_answer(blank.picture, blank.mesh, LINES, 7), Mesh(corners))
    assert steps_of(answer.marks) == steps_of(LINES)


def test_the_simulated_hand_is_seeded(blank):
    first, again, other = (draw_answer(blank.picture, blank.mesh, LINES, seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_official_solutions_are_all_correct(shared_data):
    command = ["check", str(shared_data / "shapelink/solutions.pdf"), "--json"]
    done = subprocess.run([sys.executable, "-m", "puzzlelens", *command], capture_output=True, check=True)
    assert [entry["verdict"] for entry in json.loads(done.stdout)["puzzles"]] == ["correct"] * 15
