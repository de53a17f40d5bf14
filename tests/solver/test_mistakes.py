"""Crosses as work, and which marks of a wrong answer are named."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from solver.catalogue import board_genres, genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.explain.hints import hint
from solver.explain.judge import judge, own_work
from solver.explain.mistakes import mistake_cells
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.atoms import Atom, marks_of
from solver.puzzle.crosses import filled_cells
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import step_between

SAMPLES = Path(__file__).parents[2] / "samples"
CORNER = 'genre = "nonogram"\ntop = [[2], [1], [0]]\nleft = [[2], [1]]\n'
EITHER_DIAGONAL = 'genre = "nonogram"\ntop = [[1], [1], [0]]\nleft = [[1], [1]]\n'


def sample(genre):
    puzzle = loads(min((SAMPLES / genre).glob("*.toml")).read_text())
    return puzzle, find_answers(puzzle, Budget.of(30), limit=1).found[0]


@pytest.mark.parametrize("sign", ["X", "x", "\N{MULTIPLICATION SIGN}", ".", "·", "Water", " dot "])
def test_a_typed_cross_is_a_cross(sign):
    puzzle = loads(f'{CORNER}[answer]\nwritten = [[1, 1, "{sign}"]]')
    assert puzzle.answer == Marks(crossed=[(1, 1)])
    assert loads(dumps(puzzle)) == puzzle
    assert judge(puzzle, Marks(written=[(1, 1, sign)])).verdict == "incomplete"
    assert judge(puzzle, Marks(written=[(0, 1, sign)])).mistakes == Marks(crossed=[(0, 1)])


@pytest.mark.parametrize(
    "genre",
    ["nonogram", "battleships", "star-battle", "hitori", "hex-by-numbers", "colour-nonogram", "easy-as"],
)
def test_right_crosses_are_never_wrong_and_a_wrong_one_is_named(genre):
    puzzle, solution = sample(genre)
    empty = tuple(sorted(puzzle.board.cells - filled_cells(solution)))
    empty = tuple(cell for cell in empty if genre == "hitori" or cell not in puzzle.clues)
    assert judge(puzzle, Marks(crossed=empty)).verdict == "incomplete"
    assert judge(puzzle, replace(solution, crossed=empty)).verdict == "correct"
    assert hint(puzzle, Marks(crossed=empty)).kind == "step"
    cell = max(filled_cells(own_work(puzzle, solution)))
    for work in (Marks(crossed=(*empty[::2], cell)), replace(solution, crossed=(cell,))):
        assert judge(puzzle, work).mistakes == Marks(crossed=(cell,))


@pytest.mark.parametrize("genre", ["sudoku", "shapelink-basic", "masyu"])
def test_crosses_that_mean_nothing_are_ignored(genre):
    puzzle, solution = sample(genre)
    everywhere = tuple(puzzle.board.cells)
    assert judge(puzzle, Marks(crossed=everywhere)).verdict == "incomplete"
    assert judge(puzzle, replace(solution, crossed=everywhere)).verdict == "correct"


def test_a_cross_chooses_among_solutions():
    judged = judge(loads(EITHER_DIAGONAL), Marks(crossed=[(0, 0)]))
    assert set(judged.completion.shaded) == {(0, 1), (1, 0)}


def test_of_two_equal_digits_the_wrong_one_is_named():
    puzzle, solution = sample("sudoku")
    right, (row, column, _) = own_work(puzzle, solution).written[:2]
    assert right[0] == row
    told = hint(puzzle, Marks(written=[right, (row, column, right[2])]))
    assert told.where == ((row, column),)
    assert told.message == f"There is a mistake at row {row + 1}, column {column + 1}."


def test_every_mistake_is_named():
    told = hint(loads(CORNER), Marks(shaded=[(0, 0), (0, 2)], crossed=[(1, 0), (1, 1)]))
    assert told.where == ((0, 2), (1, 0))
    assert told.message == "There are 2 mistakes: at row 1, column 3; at row 2, column 1."


def test_an_ambiguous_puzzle_names_only_what_no_solution_has():
    puzzle = loads(EITHER_DIAGONAL)
    together = judge(puzzle, Marks(shaded=[(0, 0), (0, 1)]))
    assert together.verdict == "wrong"
    assert not together.mistakes
    assert judge(puzzle, Marks(shaded=[(0, 0), (0, 1), (1, 2)])).mistakes == Marks(shaded=[(1, 2)])


def test_the_piece_that_lies_outside_the_figure_is_named():
    puzzle = loads((SAMPLES / "tangram/cat.toml").read_text())
    first, second, *_ = judge(puzzle, Marks()).completion.polygons
    astray = tuple((y + 50, x) for y, x in second)
    assert judge(puzzle, Marks(polygons=(first, astray))).mistakes == Marks(polygons=(astray,))


def _strays(puzzle, right):
    """Marks of the solution, each moved to another place."""
    for atom in sorted(right):
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0), (0, 2)):
            cells = tuple((row + down, column + across) for row, column in atom.cells)
            moved = Atom(atom.kind, step_between(*cells) if len(cells) == 2 else cells, atom.text)
            if moved not in right and puzzle.board.cells.issuperset(cells):
                yield moved
    # The nodes of a graph are no neighbours on the grid.
    for atom, other in permutations(sorted(right), 2):
        moved = Atom(atom.kind, tuple(sorted({*atom.cells[:-1], other.cells[-1]})), atom.text)
        if moved not in right and len(moved.cells) == len(atom.cells):
            yield moved


@pytest.mark.full
@pytest.mark.parametrize("genre", [genre.id for genre in board_genres() if not genre.scoring])
def test_a_stray_mark_among_right_ones_is_named_alone(genre):
    puzzle, solution = sample(genre)
    atoms = genre_of(genre).atoms
    right = atoms(own_work(puzzle, solution))
    half = frozenset(sorted(right)[::2])
    for stray in _strays(puzzle, right):
        if (judged := judge(puzzle, marks_of(half | {stray}))).mistakes:
            assert set(mistake_cells(puzzle, judged.mistakes)) <= set(stray.cells)
            return
    pytest.fail("no stray mark was named")
