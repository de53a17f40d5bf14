"""Each gets one line that names the file and the cause, the right exit status, and no traceback."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from puzzlelens.files.sources import MAX_BYTES
from puzzlelens.sample_files import SAMPLES

SUDOKU = SAMPLES / "sudoku" / "morning.toml"


def image(kind):
    data = io.BytesIO()
    Image.new("RGB", (600, 800), "white").save(data, kind)
    return data.getvalue()


def locked_pdf():
    canvas = Canvas(io.BytesIO(), encrypt="secret")
    canvas.showPage()
    return canvas.getpdfdata()


def typed(grid):
    return f'genre = "shapelink-basic"\ngrid = """\n{grid}\n"""'.encode()


CASES = {
    "empty": (lambda: b"", 2, "empty"),
    "heavy": (lambda: bytes(MAX_BYTES + 1), 2, "100 MB"),
    "cut-photo": (lambda: (SAMPLES / "photo.jpg").read_bytes()[:9000], 2, "cut short"),
    "cut-pdf": (lambda: (SAMPLES / "page.pdf").read_bytes()[:2000], 2, "cut short"),
    "locked": (locked_pdf, 2, "encrypted"),
    "icon": (lambda: image("ICO"), 2, "not a readable PDF, JPEG"),
    "prose": (lambda: b"Dear diary,", 2, "Sudoku"),
    "token": (lambda: typed(". . .\n. . sqare"), 2, "row 2, column 3"),
    "short-row": (lambda: typed(". . .\n. .\n. . ."), 2, "row 2"),
    "too-big": (lambda: typed("\n".join([". " * 21] * 21)), 2, "20x20"),
    "no-board": (lambda: image("PNG"), 1, "no puzzle found"),
}


@pytest.mark.parametrize("command", ["solve", "scan", "check", "hint"])
@pytest.mark.parametrize("name", CASES)
def test_a_bad_file(cli, name, command):
    make, status, cause = CASES[name]
    Path(name).write_bytes(make())
    ran = cli(command, name)
    (line,) = ran.err.splitlines()
    assert (ran.status, ran.out) == (status, "")
    assert line.startswith(f"{name}: ")
    assert cause in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.png"], "missing.png: no such file"),
        (["solve", "."], ".: is a directory"),
        (
            ["solve", SAMPLES / "page.pdf", "--pages", "1-3"],
            "page.pdf: there is no page 3; the file has 1 page",
        ),
        (["solve", SUDOKU, SUDOKU, "--pages", "two"], "cannot read the pages"),
        (["solve", SUDOKU, "--pages", "0"], "count from 1"),
        (["solve", SUDOKU, SUDOKU, "--genre", "chess"], "unknown genre 'chess'"),
        (["solve", SUDOKU, "--out", SUDOKU], "morning.toml: file exists"),
        (["generate", "shapelink-basic", "--size", "big"], "cannot read the size"),
        (["generate", "shapelink-basic", "--size", "30x30"], "20"),
        (["generate", "shapelink-basic", "--out", "new.docx"], ".toml, .png or .pdf"),
        (["check", SUDOKU, "--puzzle", "missing.pdf"], "missing.pdf: no such file"),
    ],
)
def test_bad_usage(cli, arguments, cause):
    ran = cli(*arguments)
    (line,) = ran.err.splitlines()
    assert ran.status == 2
    assert cause in line


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_a_time_limit_is_positive_and_finite(cli, seconds):
    assert cli("solve", SUDOKU, "--time-limit", seconds).status == 2


def test_one_bad_file_does_not_stop_the_others(cli):
    ran = cli("solve", "missing.png", SUDOKU, "--json")
    assert ran.status == 2
    assert [entry["status"] for entry in ran.puzzles] == ["unique"]
    assert [error["source"] for error in ran.json["errors"]] == ["missing.png"]


def test_files_are_told_apart_by_content(cli):
    shutil.copy(SUDOKU, "typed.png")
    shutil.copy(SUDOKU.with_suffix(".png"), "printed.toml")
    typed_entry, printed = cli("scan", "typed.png", "printed.toml", "--json").puzzles
    assert typed_entry["grid"] == printed["grid"]


def test_no_input_is_overwritten(cli):
    inputs = {"a.toml": SUDOKU, "a-solved.png": SUDOKU.with_suffix(".png")}
    for name, sample in inputs.items():
        shutil.copy(sample, name)
    Path("link.png").hardlink_to("a-solved.png")
    assert cli("solve", *inputs, "--out", ".").status == 0
    assert cli("scan", *inputs, "--out", ".").status == 0
    assert cli("print", *inputs, "--out", "link.png").status == 2
    assert cli("check", *inputs, "--csv", "a.toml").status == 2
    assert all(Path(name).read_bytes() == sample.read_bytes() for name, sample in inputs.items())
    assert Path("a-solved-2.png").exists()


def test_scan_keeps_a_file_that_a_person_may_have_corrected(cli):
    Path("morning.toml").write_text("mine")
    cli("scan", SUDOKU.with_suffix(".png"), "--out", ".")
    assert Path("morning.toml").read_text() == "mine"
    assert Path("morning-2.toml").exists()


def test_names_and_titles_cannot_steer_the_terminal(cli):
    Path("[red]a.toml").write_text(SUDOKU.read_text().replace("Morning", r"[/b] :smile: \u001b[2J"))
    ran = cli("solve", "[red]a.toml", "\x1b[31mgone")
    assert "[/b] :smile:" in ran.out
    assert "[red]a.toml" in ran.out
    assert "\x1b" not in ran.out + ran.err


def test_a_title_in_any_script_survives_scan(cli):
    title = "Zoë 数独 \N{WOMAN}\N{ZERO WIDTH JOINER}\N{WRENCH}"
    Path("a.toml").write_text(SUDOKU.read_text().replace("Morning", title), encoding="utf-8")
    assert f'title = "{title}"' in cli("scan", "a.toml").out
