import os
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solver.catalogue import genres_named
from solver.puzzle.puzzle import Puzzle
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.pipeline import read_page
from vision.text import tesseract as wrapper
from vision.text.lists.checked import NO_TESSERACT

LETTERS = tuple(map(tuple, ["CATRE", "DOGHN", "BEKFU", "MPLSA", "RTEHY"]))


def word():
    image = Image.new("L", (160, 50), "white")
    ImageDraw.Draw(image).text((15, 8), "Sudoku", font=ImageFont.load_default(30))
    return np.asarray(image)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    def install(script):
        (tmp_path / "tesseract").write_text(script)
        (tmp_path / "tesseract").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return install


@pytest.mark.parametrize(
    ("script", "cause"), [("#!/bin/sh\nexit 127", "exit status 127"), ("no program", "does not start")]
)
def test_a_broken_tesseract_is_named_and_the_board_is_still_read(installed, script, cause):
    installed(script)
    puzzle = Puzzle("word-search", LETTERS, banks={"words": ("CAT", "DOG")})
    (board,) = read_page(Page(print_picture(puzzle).picture), genres_named("word-search"), forced=True).boards
    assert board.puzzle.grid == LETTERS
    assert NO_TESSERACT in board.advice
    assert cause in wrapper.missing_note()


def test_a_broken_tesseract_is_neither_probed_nor_tried_again(installed, tmp_path):
    calls = tmp_path / "calls"
    installed(f"#!/bin/sh\necho >> '{calls}'\nexit 127")
    assert wrapper.missing_note() is None
    assert not calls.exists()
    wrapper.read_words([word()])
    calls.unlink()
    assert wrapper.read_words([word()]) == [[]]
    assert not calls.exists()


def test_missing_english_data_is_named(tesseract, tmp_path, monkeypatch):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert wrapper.read_words([word()]) == [[]]
    assert "no English data" in wrapper.missing_note()


def test_one_crash_does_not_condemn_it(tesseract, installed, tmp_path):
    crashed = tmp_path / "crashed"
    installed(f"#!/bin/sh\n[ -e '{crashed}' ] && exec '{tesseract}' \"$@\"\n: > '{crashed}'\nexit 136")
    assert wrapper.read_words([word()]) == [[]]
    assert wrapper.missing_note() is None
    assert [each.text for each in wrapper.read_words([word()])[0]] == ["Sudoku"]


@pytest.mark.parametrize(
    ("platform", "installer"), [("linux", "apt"), ("darwin", "brew"), ("win32", "winget")]
)
def test_the_install_line_suits_the_system(monkeypatch, platform, installer):
    monkeypatch.setattr(wrapper.shutil, "which", lambda name: None)
    monkeypatch.setattr(sys, "platform", platform)
    assert f"is not installed ({installer} install " in wrapper.missing_note()
