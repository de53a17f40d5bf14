import csv
import re
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import puzzlelens
from benchmarks.samples import print_of
from puzzlelens import Marks, Puzzle
from puzzlelens.results import pictures, report, wording
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genre_of
from solver.clues.graphs import Graph
from solver.clues.grids import Figure
from solver.files.puzzle_file import dumps
from solver.puzzle.doubt import Doubt
from tools.draw_samples import ON_THE_PAGE
from vision.draw import notes
from vision.draw.style import HOUSE_STYLE
from vision.input.files import open_document

ROOT = Path(__file__).resolve().parents[2]
TYPED = sorted(SAMPLES.glob("*/*.toml"))
FIGURES = [path for path in TYPED if genre_of(path.parent.name).layout.has(Figure)]
FIRST = SAMPLES / "shapelink-basic" / "first.toml"
SUDOKU = SAMPLES / "sudoku" / "morning.toml"
RING = Puzzle("shapelink-basic", ((".", ".", "."), (".", "1", "."), (".", ".", "square")))
SQUARE = ((0, 0), (0, 2), (2, 2), (2, 0))


def saved(name, puzzle, **changes):
    Path(name).write_text(dumps(replace(puzzle, **changes)), encoding="utf-8")
    return name


def rows(puzzle):
    return list(map(list, puzzle.grid))


def test_every_genre_has_a_sample(cli):
    untyped = [path for path in SAMPLES.glob("*/*.png") if genre_of(path.parent.name).match]
    assert {genre["id"] for genre in cli("genres", "--json").json["genres"]} == {
        path.parent.name for path in (*TYPED, *untyped)
    }


@pytest.mark.full
def test_the_printed_samples_read_as_typed(cli, tesseract):
    def print_in(entry):
        return [entry.get(key) for key in ("genre", "tiling", "grid", "walls")]

    boards = [path for path in TYPED if path not in FIGURES and not genre_of(path.parent.name).typed_only]
    # The nodes of a graph need not keep their cells.
    graphs = [path for path in boards if genre_of(path.parent.name).layout.has(Graph)]
    for path in graphs:
        (found,) = puzzlelens.scan(path.with_suffix(".png"))
        assert print_of(found.puzzle, HOUSE_STYLE) == print_of(puzzlelens.load(path), HOUSE_STYLE)
    boards = [path for path in boards if path not in graphs]
    ran = cli("scan", *(path.with_suffix(".png") for path in boards), "--json")
    assert list(map(print_in, ran.puzzles)) == list(map(print_in, cli("scan", *boards, "--json").puzzles))
    assert ran.status == 0


@pytest.mark.full
def test_the_other_samples_are_solved(cli, tesseract):
    """test_every_genre.py solves the first typed board of each genre."""
    further = [path for path in TYPED if path in FIGURES or path != min(path.parent.glob("*.toml"))]
    prints = [path.with_suffix(".png") for path in FIGURES]
    ran = cli("solve", *further, *prints, SAMPLES / "page.pdf", SAMPLES / "photo.jpg", "--json")
    puzzles = map(puzzlelens.load, [*further, *FIGURES, *ON_THE_PAGE, FIRST])
    assert [(e["genre"], e["grid"], e["status"]) for e in ran.puzzles] == [
        (p.genre, rows(p), "solved" if p.silhouette else "optimal" if genre_of(p.genre).scoring else "unique")
        for p in puzzles
    ]
    assert ran.status == 0


def test_without_tesseract_one_line_says_so_and_the_rest_works(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    ran = cli("solve", SAMPLES / "photo.jpg", SUDOKU.with_suffix(".png"), "--json")
    (line,) = ran.err.splitlines()
    assert "install tesseract" in line
    assert [entry["grid"] for entry in ran.puzzles] == [
        rows(puzzlelens.load(path)) for path in (FIRST, SUDOKU)
    ]
    assert ran.status == 0


def test_the_terminal_draws_the_solution(cli):
    assert cli("solve", saved("ring.toml", RING)).out.splitlines()[1:7] == [
        "  ●───●───●",
        "  │       │",
        "  ●  ░1░  ●",
        "  │       │",
        "  ●───●───□",
        "Exactly one solution.",
    ]


def test_no_solution_points_at_the_clues_that_conflict(cli):
    sudoku = Puzzle("sudoku", (("1", ".", ".", "1"), (".", "2", ".", "."), *[(".",) * 4] * 2))
    ran = cli("solve", saved("clash.toml", sudoku), "--json")
    assert (ran.status, ran.puzzles[0]["status"], ran.puzzles[0]["conflict"]) == (1, "none", [[0, 0], [0, 3]])
    assert "cannot all hold: r1c1, r1c4." in cli("solve", "clash.toml").out


def test_an_ambiguous_puzzle_shows_two_solutions(cli):
    ran = cli("solve", saved("open.toml", RING.with_tokens({(1, 1): "."})), "--out", ".")
    assert ran.status == 0
    assert "They differ at" in ran.out
    assert Path("open-solved.png").read_bytes() != Path("open-second.png").read_bytes()
    cli("print", "open.toml", "--key", "--out", "open.pdf")
    key = open_document(Path("open.pdf").read_bytes()).page(2)
    assert [line.text.split(":")[0] for line in key.text] == ["One solution", "Another"]


def test_running_out_of_time_is_a_timeout(cli):
    ran = cli("solve", SAMPLES / "shapelink-flow" / "river.toml", "--time-limit", "1e-9", "--json")
    assert (ran.status, ran.puzzles[0]["status"], ran.puzzles[0]["solution"]) == (1, "timeout", None)


def test_a_family_tries_its_variants(cli):
    (entry,) = cli(
        "solve", SAMPLES / "shapelink-flow" / "river.toml", "--genre", "shapelink", "--json"
    ).puzzles
    assert entry["tried"]["shapelink-flow"] == "unique"
    assert len(entry["tried"]) == len(entry["candidates"]) == 5


def test_a_repair_is_reported_in_json_words_and_picture():
    (found,) = puzzlelens.scan(SUDOKU.with_suffix(".png"))
    misread = found.puzzle.with_tokens({(0, 8): "8"})
    doubt = Doubt((0, 8), "8", 0.6, (("7", 0.4),))
    solved = puzzlelens.solve(replace(found, puzzle=misread, reading=replace(found.reading, doubts=(doubt,))))
    (entry,) = report.as_json(solved)["doubts"]
    assert (solved.puzzle.grid, entry["read"], entry["repaired"]) == (found.puzzle.grid, "8", True)
    assert wording.reading_notes(solved, found) == ["Repaired row 1, column 9: read as 8, but solved as 7."]
    x, y = found.reading.mesh.to_pixels((0.45, 8)).round()
    assert "#{:02x}{:02x}{:02x}".format(*pictures.overlay([solved]).getpixel((x, y))) == notes.VIOLET


def test_a_board_cut_off_by_the_frame_is_not_solved(cli):
    with Image.open(SUDOKU.with_suffix(".png")) as whole:
        whole.crop((0, 0, whole.width, int(whole.height * 0.62))).save("cut.png")
    ran = cli("solve", "cut.png", "--json")
    assert (ran.status, ran.puzzles) == (1, [])
    assert "cut off" in ran.err


def test_scan_saves_files_that_solve_and_debug_saves_pictures(cli):
    assert cli("scan", SAMPLES / "photo.jpg", "--out", "typed", "--debug", "stages").status == 0
    assert puzzlelens.load("typed/photo.toml").grid == puzzlelens.load(FIRST).grid
    assert len(list(Path("stages/photo.jpg-page-1").iterdir())) > 1


@pytest.mark.full
def test_generated_puzzles_repeat_from_a_seed_and_read_back_from_print(cli):
    options = ("generate", "shapelink-tangram", "--size", "5x6", "--seed", "3", "--count", "2")
    assert [cli(*options, "--out", f"new{suffix}").status for suffix in (".toml", ".png", ".pdf")] == [
        0,
        0,
        0,
    ]
    puzzles = [puzzlelens.load(f"new-{number}.toml") for number in (1, 2)]
    assert puzzles[1] == puzzlelens.generate("shapelink-tangram", size=(5, 6), seed=4)
    ran = cli("solve", "new-1.png", "new-2.png", "new.pdf", "--json")
    assert [(e["grid"], e["status"]) for e in ran.puzzles] == [(rows(p), "unique") for p in puzzles * 2]
    key = open_document(Path("new.pdf").read_bytes()).page(2)
    assert np.ptp(key.picture, axis=-1).max() > 150


def test_a_photo_prints_cleanly(cli):
    assert cli("print", SAMPLES / "photo.jpg", "--out", "clean.pdf").status == 0
    assert [found.puzzle.grid for found in puzzlelens.scan("clean.pdf")] == [puzzlelens.load(FIRST).grid]


def test_check_gives_each_verdict_and_a_csv_in_which_text_stays_text(cli):
    files = [
        saved("=right.toml", RING, title='=HYPERLINK("x")', answer=Marks(polygons=(SQUARE,))),
        saved("begun.toml", RING, title="1-2", answer=Marks(paths=(SQUARE[:2],))),
        saved("wrong.toml", RING, title="Zoë; @a", answer=Marks(polygons=(((0, 0), (0, 1), (1, 1)),))),
    ]
    assert [cli("check", file).status for file in files] == [0, 1, 1]
    ran = cli("check", *files, "lost.png", "--json", "--csv", "grades.csv")
    assert [1, 1] in [cell for broken in ran.puzzles[2]["broken"] for cell in broken["cells"]]
    with Path("grades.csv").open(encoding="utf-8-sig", newline="") as table:
        assert [(row["source"], row["title"], row["verdict"]) for row in csv.DictReader(table)] == [
            ("'=right.toml", '\'=HYPERLINK("x")', "correct"),
            ("begun.toml", "'1-2", "incomplete"),
            ("wrong.toml", "Zoë; @a", "wrong"),
            ("lost.png", "", "not judged"),
        ]


def test_an_answer_to_another_puzzle_gets_no_verdict(cli):
    answer = saved("answer.toml", RING, answer=Marks(polygons=(SQUARE,)))
    assert cli("check", answer, "--puzzle", saved("blank.toml", RING)).status == 0
    ran = cli("check", answer, "--puzzle", FIRST, "--json")
    assert (ran.status, ran.puzzles) == (1, [])
    assert "matches none" in ran.err


def test_a_blank_sheet_is_incomplete_and_one_for_letters_gets_no_verdict(cli):
    (entry,) = cli("check", SUDOKU.with_suffix(".png"), "--json").puzzles
    assert (entry["verdict"], entry["answer"]) == ("incomplete", {})
    ran = cli("check", SUDOKU.parents[1] / "easy-as" / "alphabet.png", "--json")
    assert (ran.status, ran.puzzles) == (1, [])
    assert "entries are not read" in ran.err


def test_hints_go_on_from_the_work_so_far(cli):
    solution = puzzlelens.solve(puzzlelens.load(SUDOKU)).solution.written
    first, second = cli("hint", SUDOKU, "--count", "2", "--json").puzzles[0]["hints"]
    (entry,) = map(tuple, first["mark"]["written"])
    assert entry in solution
    assert first["reasons"]
    begun = saved("begun.toml", puzzlelens.load(SUDOKU), answer=Marks(written=(entry,)))
    assert cli("hint", begun, "--json").puzzles[0]["hints"] == [second] != [first]
    assert f"Write {entry[2]} at" in cli("hint", SUDOKU).out
    assert "Write" not in cli("hint", SUDOKU, "--where").out
    assert first["explanation"] in " ".join(cli("hint", SUDOKU).out.split())
    assert first["tint"] and first["rings"]
    (where,) = cli("hint", SUDOKU, "--where", "--json").puzzles[0]["hints"]
    assert {key for key, value in where.items() if value} == {"kind", "message", "where"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_long_solve_quietly(tmp_path):
    huge = saved(tmp_path / "huge.toml", Puzzle("shapelink-flow", (("?",) * 20,) * 20))
    command = [sys.executable, "-m", "puzzlelens", "solve", SUDOKU, huge, "--time-limit", "9999"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors.strip()) == (130, b"")


def test_help_and_scan_do_not_load_the_solver():
    script = (
        "import sys, puzzlelens.cli.commands; assert 'cv2' not in sys.modules; import puzzlelens.cli.scan"
    )
    script += "; assert 'ortools' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("document", ["README.md", "docs/api.md"])
def test_the_documented_python_runs(cli, document):
    cli("samples")
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / document).read_text(encoding="utf-8"), re.DOTALL)
    exec(example, {})
    assert any(path.is_file() for path in Path().iterdir())


def test_copying_the_samples_is_told_in_short(cli):
    assert len(cli("samples").out.splitlines()) == 2
    assert "Copied 0 files" in cli("samples").out


def test_every_claim_of_a_digital_calculation_fits_a_usual_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli("solve", SUDOKU.parents[1] / "digital-calculation" / "fibs.toml").out
    drawn = out.partition("Exactly one")[0].splitlines()[1:]
    assert max(map(len, drawn)) < 80
    assert drawn[1].split() == ["█x", "prime█", "x+↓>9", "███x=2███", "███x<↓███"]


def test_help_shows_no_flag_as_taking_a_value(cli):
    assert re.search(r"--json +Print the results", cli("solve", "--help").out)
