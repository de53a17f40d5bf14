"""The files in ../shared/cases, through the command line."""

import json
from pathlib import Path

import pytest

SUDOKUS = "line.txt puzzle.sdk puzzle.ss link.txt puzzlink.txt line-in-toml.toml zeros.toml bars.toml two.sdm"


@pytest.fixture
def solved(cli, shared_cases):
    expected = json.loads((shared_cases / "expected.json").read_text(encoding="utf-8"))

    def solve(name):
        ran = cli("solve", shared_cases / name, "--json")
        assert {entry["status"] for entry in ran.puzzles} == {"unique"}
        return ran.puzzles, expected[name]

    return solve


def filled(entry):
    written = {(row, column): text for row, column, text in entry["solution"]["written"]}
    return "".join(
        written.get((r, c), token) for r, row in enumerate(entry["grid"]) for c, token in enumerate(row)
    )


@pytest.mark.parametrize("name", SUDOKUS.split())
def test_a_sudoku(solved, name):
    entries, right = solved(name)
    assert list(map(filled, entries)) == (right.get("solutions") or [right["solution"]])


def test_a_link_is_an_argument_and_comes_back_in_the_json(cli, shared_cases):
    link = (shared_cases / "puzzlink.txt").read_text().strip()
    assert cli("solve", link, "--json").puzzles[0]["status"] == "unique"
    for source in (link, shared_cases / "line.txt"):
        assert cli("scan", source, "--json").puzzles[0]["link"] == link
    assert cli("scan", shared_cases / "alphabet.toml", "--json").puzzles[0]["link"] is None


@pytest.mark.parametrize("name", ["puzzle.non", "puzzle.cwd", "puzzle.xml"])
def test_a_nonogram(solved, name):
    (entry,), right = solved(name)
    shaded = [[r, c] for r, row in enumerate(right["picture"]) for c, cell in enumerate(row) if cell == "#"]
    assert sorted(entry["solution"]["shaded"]) == shaded


def test_greek_words(solved):
    (entry,), right = solved("alphabet.toml")
    assert sorted(map(sorted, entry["solution"]["paths"])) == sorted(map(sorted, right["words"].values()))


@pytest.mark.parametrize("command", ["check", "hint"])
def test_clues_that_clash(cli, shared_cases, command):
    assert "The clues clash" in cli(command, shared_cases / "typo.toml").out


def test_a_jpeg_of_several_pictures_comes_back_as_a_jpeg(cli, shared_cases):
    cli("solve", shared_cases / "multi-picture.jpg", "--out", ".")
    assert Path("multi-picture-solved.jpg").exists()


def test_letters_that_cannot_be_printed_get_a_warning(cli, shared_cases):
    assert (
        "cannot be printed correctly: 数独\n"
        in cli("print", shared_cases / "title.toml", "--out", "t.png").err
    )
