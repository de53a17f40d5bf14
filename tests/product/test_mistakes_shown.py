"""Crosses and mistakes, as the command line shows them."""

import puzzlelens
from puzzlelens.results.pictures import mistake_figures
from puzzlelens.sample_files import SAMPLES
from solver.puzzle.marks import Marks
from vision.draw.figures import Line

CORNER = 'genre = "nonogram"\ntop = [[2], [1], [0]]\nleft = [[2], [1]]\n[answer]\n'


def test_a_cross_is_drawn_and_the_wrong_one_is_named(cli, tmp_path):
    (tmp_path / "work.toml").write_text(CORNER + 'crossed = [[1, 1]]\nwritten = [[0, 1, "x"]]')
    (entry,) = cli("check", "work.toml", "--json").puzzles
    assert (entry["verdict"], entry["mistakes"]) == ("wrong", [[0, 1]])
    assert entry["answer"] == {"crossed": [[1, 1], [0, 1]]}
    shown = cli("check", "work.toml").out
    assert shown.count("\N{MULTIPLICATION SIGN}") == 2
    assert "There is a mistake at row 1, column 2." in shown
    assert shown.count("row 1, column 2") == 1


def test_only_the_wrong_part_of_a_line_is_drawn_in_red():
    puzzle = puzzlelens.load(SAMPLES / "masyu/necklace.toml")
    checked = puzzlelens.check(puzzle, Marks(paths=[[(0, 2), (0, 3), (1, 3)]]))
    (line,) = mistake_figures(checked)
    assert isinstance(line, Line)
    assert line.points == [(0, 3), (1, 3)]
