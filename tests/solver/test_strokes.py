from random import Random

import numpy as np
import pytest

from solver.genres.shapelink.geometry import family_of
from solver.puzzle.board import COMPASS_STEPS
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import marks_from_steps, step_between, steps_of
from solver.puzzle.symbols import SHAPES
from solver.puzzle.symmetry import SYMMETRIES, transformed, transformed_cell, transformed_token
from tests.solver.kit import SMALL_SUDOKU, strokes


@pytest.mark.parametrize(
    ("polygons", "paths"),
    [
        (["00 02 20"], []),
        (["00 01 10", "03 04 13"], ["01 11 22 13"]),
        (["00 01 10", "03 04 13"], ["01 03"]),
        (["00 01 11", "11 12 22"], []),
        (["00 02 13 22 20"], ["13 15"]),
        (["00 01 10 11"], []),
        ([], ["00 02 22"]),
    ],
)
def test_steps_assemble_into_the_marks_they_came_from(polygons, paths):
    marks = Marks(strokes(*polygons), strokes(*paths))
    assert marks_from_steps(reversed([step[::-1] for step in steps_of(marks)])) == marks


def test_no_step_of_a_scribble_is_lost_or_invented():
    random = Random(0)
    every = {
        step_between((r, c), (r + d, c + e)) for r in range(5) for c in range(5) for d, e in COMPASS_STEPS
    }
    for count in range(0, len(every), 3):
        steps = random.sample(sorted(every), count)
        assert steps_of(marks_from_steps(steps)) == tuple(sorted(steps))


@pytest.mark.parametrize(("quarters", "mirrored"), SYMMETRIES)
def test_grids_turn_as_numpy_does_and_shapes_turn_with_them(quarters, mirrored):
    grid = np.array(SMALL_SUDOKU.grid)
    expected = np.rot90(np.fliplr(grid) if mirrored else grid, quarters)
    assert transformed(SMALL_SUDOKU, quarters, mirrored).grid == tuple(map(tuple, expected.tolist()))
    for name, outline in SHAPES.items():
        corners = [(round(100 * down), round(100 * right)) for down, right in outline]
        turned = [transformed_cell(corner, (1, 1), quarters, mirrored) for corner in corners]
        assert transformed_token(name, quarters, mirrored) == family_of(turned)
