"""Each classic genre through every command."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import dumps
from tests.solver.classics import TINY, sample
from vision.draw.printing import print_picture


@pytest.mark.parametrize("genre", list(TINY))
@pytest.mark.full
def test_a_print_is_scanned_to_a_file_that_is_hinted_and_checked(cli, tesseract, genre):
    puzzle, picture = sample(genre), min((SAMPLES / genre).glob("*.png"))
    assert cli("scan", picture, "--out", "typed").status == 0
    (file,) = Path("typed").iterdir()
    read = puzzlelens.load(file)
    assert (read.genre, read.grid, read.outside) == (genre, puzzle.grid, puzzle.outside)
    assert {k: sorted(v) for k, v in read.banks.items()} == {k: sorted(v) for k, v in puzzle.banks.items()}

    hints = cli("hint", file, "--count", 2, "--json").puzzles[0]["hints"]
    assert all(hint["mark"] for hint in hints) and hints[0]["mark"] != hints[1]["mark"]
    file.write_text(dumps(replace(read, answer=puzzlelens.solve(read).solution)), encoding="utf-8")
    assert cli("check", file, "--json").puzzles[0]["verdict"] == "correct"


def test_the_json_has_outside_clues_and_lists(cli):
    files = [min((SAMPLES / genre).glob("*.toml")) for genre in ("nonogram", "battleships", "easy-as")]
    nonogram, battleships, easy_as = cli("solve", *files, "--json").puzzles
    assert (nonogram["left"][2], len(nonogram["top"])) == ([1, 3], 15)
    assert (battleships["bottom"][:3], battleships["fleet"][:2]) == (["4", "1", "3"], [4, 3])
    assert (easy_as["top"][0], easy_as["symbols"]) == (".", ["A", "B", "C", "D"])


def test_the_overlay_shades_the_solutions_cells_and_no_others(cli):
    puzzle = sample("nonogram")
    printed = print_picture(puzzle)
    Image.fromarray(printed.picture).save("sailboat.png")
    (entry,) = cli("solve", "sailboat.png", "--json", "--out", "solved").puzzles
    drawn = np.array(Image.open("solved/sailboat-solved.png").convert("L"))
    centres = {cell: printed.mesh.to_pixels(cell).astype(int) for cell in puzzle.tokens}
    assert {cell for cell, (x, y) in centres.items() if drawn[y, x] < 200} == {
        tuple(cell) for cell in entry["solution"]["shaded"]
    }
