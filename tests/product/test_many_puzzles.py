"""Links, files of several puzzles, and long books."""

from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

import puzzlelens
from puzzlelens.sample_files import SAMPLES

SUDOKU = SAMPLES / "sudoku" / "morning.toml"
LINE = "".join(map("".join, puzzlelens.load(SUDOKU).grid)).replace(".", "0")


def test_a_link_may_be_the_argument(cli):
    link = f"https://example.org/play?bd={LINE}"
    ran = cli("solve", link, "--json", "--out", "o")
    assert [(entry["source"], entry["status"]) for entry in ran.puzzles] == [(link, "unique")]
    assert Path("o/puzzle-solved.png").exists()
    assert puzzlelens.load(link).grid == puzzlelens.load(SUDOKU).grid


def test_each_puzzle_of_a_file_counts_as_a_page(cli):
    Path("two.sdm").write_text(f"{LINE}\n{LINE[::-1]}\n")
    ran = cli("solve", "two.sdm", "--out", "o")
    assert "two.sdm, puzzle 2" in ran.out
    assert sorted(path.name for path in Path("o").iterdir()) == ["two-p1-solved.png", "two-p2-solved.png"]
    (second,) = cli("scan", "two.sdm", "--pages", "2", "--json").puzzles
    assert "".join(map("".join, second["grid"])).replace(".", "0") == LINE[::-1]
    with pytest.raises(puzzlelens.InputError, match="holds 2 puzzles"):
        puzzlelens.load("two.sdm")


def test_the_limit_is_on_the_pages_asked_for(cli):
    book = Canvas("book.pdf")
    for number in range(1, 328):
        if number == 150:
            book.drawImage(str(SUDOKU.with_suffix(".png")), 50, 200, 480, 480, preserveAspectRatio=True)
        book.showPage()
    book.save()
    whole = cli("solve", "book.pdf")
    assert whole.status == 2
    assert "327 pages is over the limit of 200" in whole.err
    assert [entry["status"] for entry in cli("solve", "book.pdf", "--pages", 150, "--json").puzzles] == [
        "unique"
    ]
