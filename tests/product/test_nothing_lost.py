"""No command destroys a file that the user did not mean to replace."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from puzzlelens.sample_files import SAMPLES

SUDOKU = SAMPLES / "sudoku" / "morning.toml"
PRINT = SUDOKU.with_suffix(".png")


@pytest.mark.parametrize("name", ["sheet", "sheet.csv", "own suffix"])
@pytest.mark.parametrize("sample", [PRINT, SAMPLES / "page.pdf", SUDOKU])
def test_a_table_never_replaces_a_sheet(cli, sample, name):
    first = Path(shutil.copy(sample, sample.name if name == "own suffix" else name))
    ran = cli("check", "--csv", first, SUDOKU)
    assert (ran.status, ran.out) == (2, "")
    assert "would replace it" in ran.err
    assert first.read_bytes() == sample.read_bytes()


def test_a_mistyped_puzzle_file_is_kept_too(cli):
    Path("a.toml").write_text("genre = sudoku")
    assert cli("check", "--csv", "a.toml", SUDOKU).status == 2
    assert Path("a.toml").read_text() == "genre = sudoku"


def test_an_output_replaces_one_of_its_own_kind_only(cli):
    for _ in range(2):
        assert cli("check", SUDOKU, "--csv", "grades.csv").status == 1
        assert cli("print", SUDOKU, "--out", "new.pdf").status == 0
    shutil.copy(PRINT, "picture.pdf")
    assert cli("print", SUDOKU, "--out", "picture.pdf").status == 2
    assert Path("picture.pdf").read_bytes() == PRINT.read_bytes()


@pytest.mark.parametrize("suffix", [".toml", ".jpg", ".pdf"])
@pytest.mark.full
def test_a_result_replaces_only_that_of_the_same_input(cli, suffix):
    for folder in "ab":
        Path(folder).mkdir()
        if suffix == ".toml":
            shutil.copy(SUDOKU, f"{folder}/p.toml")
        else:
            Image.open(PRINT).convert("RGB").save(f"{folder}/p{suffix}")
    cli("solve", f"a/p{suffix}", "--out", "o")
    first = {path: path.read_bytes() for path in Path("o").iterdir()}
    cli("solve", f"b/p{suffix}", "--out", "o")
    assert all(path.read_bytes() == data for path, data in first.items())
    cli("solve", f"b/p{suffix}", "--out", "o")
    cli("solve", f"./b/../a/p{suffix}", "--out", "o")
    assert len(list(Path("o").iterdir())) == 2 * len(first) > 0
    for path in first:
        if path.suffix == ".pdf":
            assert len(pypdfium2.PdfDocument(path)) == 1
        else:
            Image.open(path).verify()


def test_an_edited_input_replaces_its_own_result(cli):
    shutil.copy(SUDOKU, "p.toml")
    cli("solve", "p.toml", "--out", "o")
    before = Path("o/p-solved.png").read_bytes()
    Path("p.toml").write_text(SUDOKU.read_text().replace("Morning", "Evening"))
    cli("solve", "p.toml", "--out", "o")
    assert [path.name for path in Path("o").iterdir()] == ["p-solved.png"]
    assert Path("o/p-solved.png").read_bytes() != before


def test_a_failed_write_keeps_the_earlier_file(cli, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("grades.csv").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    ran = cli("check", SUDOKU, "--csv", "grades.csv", "--json")
    assert (ran.status, ran.err) == (2, "grades.csv: no space left on device\n")
    assert [entry["verdict"] for entry in ran.puzzles] == ["incomplete"]
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_a_file_is_written_through_its_link_and_keeps_its_permissions(cli):
    Path("grades.csv").touch(0o600)
    Path("link.csv").symlink_to("grades.csv")
    cli("check", SUDOKU, "--csv", "link.csv")
    assert Path("link.csv").is_symlink()
    assert "incomplete" in Path("grades.csv").read_text()
    assert Path("grades.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_disk_on_standard_output_gets_one_line(flags):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "puzzlelens", "solve", SUDOKU, *flags]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "cannot print the results: no space left on device\n")
