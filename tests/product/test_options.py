"""What the user says of a puzzle that its print does not."""

from dataclasses import replace
from pathlib import Path

import pytest

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import dumps

THIRDS, CIPHER, SUDOKU = (min((SAMPLES / g).glob("*.toml")) for g in ("hex-dissection", "krypto", "sudoku"))


def test_an_option_goes_to_the_puzzles_that_have_it(cli):
    ran = cli("solve", THIRDS, SUDOKU, "--option", "parts=7", "--json")
    assert [(e["options"], e["status"]) for e in ran.puzzles] == [({"parts": 7}, "none"), ({}, "unique")]
    assert "3 (the default for the option parts)" in cli("solve", THIRDS).out
    assert "parts = 7" in cli("scan", THIRDS, "--option", "parts=7").out


def test_an_option_is_read_from_a_file(cli):
    puzzle = puzzlelens.load(CIPHER)
    Path("bare.toml").write_text(dumps(replace(puzzle, options={})), encoding="utf-8")
    Path("words.txt").write_text(puzzle.options["words"], encoding="utf-8-sig")
    facts = puzzle.options["facts"].replace("\n", ";")
    ran = cli("scan", "bare.toml", "--option", "words=@words.txt", "--option", f"facts={facts}", "--json")
    assert ran.puzzles[0]["options"] == cli("scan", CIPHER, "--json").puzzles[0]["options"]


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("parts", "KEY=VALUE"),
        ("prats=3", "no genre has an option 'prats'"),
        ("parts=99", "parts must be a whole number from"),
        ("columns=3", "'columns' is not an option of Hex Dissection; it may be parts"),
        ("words=@lost.txt", "lost.txt: no such file"),
        (f"words=@{SAMPLES / 'photo.jpg'}", "not a text file"),
    ],
)
def test_a_bad_option_is_bad_usage(cli, option, complaint):
    ran = cli("scan", THIRDS, "--option", option)
    assert ran.status == 2
    assert complaint in ran.err


def test_the_api_takes_options_as_python_values():
    (found,) = puzzlelens.scan(THIRDS, options={"parts": 2})
    assert found.puzzle.options == {"parts": "2"}
    with pytest.raises(puzzlelens.InputError, match="not an option of Sudoku"):
        puzzlelens.scan(SUDOKU, options={"turning": True})


def test_the_genres_are_listed_by_section_with_their_options(cli):
    (entry,) = cli("genres", "hex-dissection", "--json").json["genres"]
    assert (entry["section"], entry["options"][0]["key"], entry["options"][0]["default"]) == (
        "Hex",
        "parts",
        3,
    )
    headings = [line for line in cli("genres").out.splitlines() if line[:1].isalpha()]
    assert headings == list(
        dict.fromkeys(genre["section"] for genre in cli("genres", "--json").json["genres"])
    )
    assert "--option parts=" in cli("genres", "hex-dissection").out
