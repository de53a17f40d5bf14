"""What is loaded, and when."""

import subprocess
import sys
from importlib.metadata import version

import pytest

from puzzlelens.sample_files import SAMPLES
from solver.catalogue import all_genres, genres_named

SUDOKU = SAMPLES / "sudoku" / "morning.toml"
EVERY_COMMAND = """
import sys, puzzlelens
from puzzlelens.cli.commands import app
files = sys.argv[1:]
for command in (["solve"], ["solve", "--json"], ["scan", "--out", "o"], ["check", "--csv", "c.csv"]):
    assert app([*command, *files], standalone_mode=False) in (0, 1)
assert app(["hint", files[0]], standalone_mode=False) == 0
assert app(["check", files[0], "--puzzle", files[0]], standalone_mode=False) == 1
puzzlelens.save(puzzlelens.solve(puzzlelens.load(files[0])), "saved.toml")
print(sorted({name.partition(".")[0] for name in sys.modules} & {"vision", "cv2", "scipy", "PIL"}))
"""


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)


def test_a_typed_puzzle_loads_nothing_that_reads_or_draws_pictures(tmp_path):
    others = [next((SAMPLES / genre).glob("*.toml")) for genre in ("colour-nonogram", "word-search", "hexum")]
    done = python("-c", EVERY_COMMAND, SUDOKU, *others, cwd=tmp_path)
    assert done.stdout.splitlines()[-1] == "[]", done.stderr


def test_a_genre_looked_up_alone_is_as_in_the_whole_list():
    for name in {name for genre in all_genres() for name in (genre.id, genre.family)}:
        assert genres_named(name) == tuple(each for each in all_genres() if name in (each.id, each.family))


@pytest.mark.parametrize("own", ["solver.py", "vision.py", "solver/__init__.py"])
def test_a_users_module_with_one_of_our_names_is_named_with_the_cure(tmp_path, own):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).touch()
    (tmp_path / "script.py").write_text("import puzzlelens")
    last = python("script.py", cwd=tmp_path).stderr.splitlines()[-1]
    assert last.startswith(f"ImportError: {tmp_path / own.removesuffix('/__init__.py')} hides")
    assert "rename it" in last


def test_a_plain_folder_with_one_of_our_names_is_no_clash(tmp_path):
    (tmp_path / "vision").mkdir()
    assert python("-c", "import puzzlelens; puzzlelens.solve", cwd=tmp_path).returncode == 0


def test_the_version(cli):
    ran = cli("--version")
    assert (ran.status, ran.out) == (0, f"puzzlelens {version('puzzlelens')}\n")
