"""What is printed round a board: arrows, totals, coloured stacks, pairs and words."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import COLOURS
from tests.programs import all_is_demanded
from tools.simulate.photos import photograph
from vision.draw.board import layout_of
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE, Style
from vision.find.grid import Grid
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.patches import without_dashes
from vision.read.banks.readers import read_banks
from vision.read.cells.slots import has_slots, has_straight_slots
from vision.read.ends.paints import paint_chances
from vision.read.ends.totals import inside_boxed_totals
from vision.read.readers import read_grid
from vision.read.seen import SeenGrid
from vision.text import tesseract
from vision.text.lists.entries import parse_line
from vision.text.lists.matching import LetterGrid
from vision.text.lists.unchecked import read_unchecked_list

needs_tesseract = pytest.mark.skipif(
    bool(tesseract.fault()) and not all_is_demanded(), reason="Tesseract is not installed"
)


def blank(genre, height, width, **parts):
    return Puzzle(genre, ((".",) * width,) * height, **parts)


def photographed(puzzle, style=HOUSE_STYLE):
    printed = print_picture(puzzle, cell_size=56, style=style, margin=1.5)
    photo = photograph(printed.picture, 1)
    pyramid = Pyramid(cv2.cvtColor(photo.picture, cv2.COLOR_RGB2GRAY))
    return SeenGrid(Page(photo.picture), pyramid, Grid.whole(Mesh(photo.to_photo(printed.mesh.corners))))


def stacks(text):
    return tuple(tuple(stack.split()) for stack in text.split("|"))


@pytest.mark.parametrize(
    "puzzle",
    [
        blank("black-spot-maze", 5, 5).with_tokens({(2, -1): "in", (5, 3): "out"}),
        blank("black-spot-maze", 5, 5).with_tokens({(-1, 4): "in", (0, 5): "out"}),
        blank("foursome", 4, 4, right=stacks("12 3|7|  |16 2"), bottom=stacks("9 2|10 4|11 3|14 1")),
        blank("foursome", 4, 4, left=stacks("3 12|7|2 8|2 16"), top=stacks("2 9|4 10|3 11|1 14")),
        blank(
            "all-fours", 6, 4, top=stacks("1 1 1 1 1 1|2 4|3 3|1 2 3"), left=stacks("4|1 3|2 2|1 1 1 1|4|3 1")
        ),
        blank(
            "colour-nonogram",
            4,
            4,
            top=stacks("1red 1yellow 1blue 1|2orange|0|1green 2purple"),
            left=stacks("1red 1green|1yellow 1orange 1purple|1blue 1orange 1purple|1"),
        ),
    ],
    ids=lambda puzzle: puzzle.genre,
)
def test_clues_round_a_board_are_read_from_a_photo(puzzle):
    assert read_grid(layout_of(puzzle), photographed(puzzle)).outside == puzzle.outside


def test_two_like_paints_get_different_names():
    blues = np.array([(0.1, 0.7, 0.9), (0.1, 0.2, 0.9)] * 2)
    names = paint_chances(blues, np.array([True, True, False, False]), are_solid=True).argmax(axis=1)
    assert names[0] == names[2] != names[1] == names[3]


def test_a_paint_keeps_its_name_in_shadow_and_glare():
    red = np.array((0.85, 0.15, 0.15))
    seen = np.array([red, 0.45 * red, 0.5 * red + 0.5, (0.4, 0.41, 0.42)])
    chances = paint_chances(seen, np.array([True, False, False, True]), are_solid=True)
    assert [COLOURS[index] for index in chances.argmax(axis=1)] == ["red", "red", "red", "black"]


def test_boxed_totals_are_trimmed_off_the_board_and_givens_are_not():
    printed = np.zeros((6, 7), bool)
    printed[:, 5:] = True
    assert inside_boxed_totals(printed, foreign=printed) == (slice(0, 6), slice(0, 5))
    assert inside_boxed_totals(printed, foreign=np.zeros_like(printed)) == (slice(0, 6), slice(0, 7))


@pytest.mark.parametrize(
    "puzzle",
    [
        blank("put-numbers", 3, 4, banks={"pairs": ("4-2", "2-4", "9-0", "1-7", "6-6", "8-3")}),
        pytest.param(
            blank("at-crossword", 5, 5, banks={"pairs": ("OAK@ELM", "GOOSE@OGRE", "PINE@BIRCH")}),
            marks=needs_tesseract,
        ),
        pytest.param(
            blank("scrabble", 6, 6, banks={"words": ("HERON", "OWL", "SCORE", "WORDS")}),
            marks=needs_tesseract,
        ),
    ],
    ids=lambda puzzle: puzzle.genre,
)
def test_lists_that_the_board_cannot_bear_out_are_read_from_a_photo(puzzle):
    seen = photographed(puzzle, Style(banks="beside"))
    assert read_banks(seen, read_grid(layout_of(puzzle), seen), []).banks == puzzle.banks


@needs_tesseract
def test_a_word_that_tesseract_always_misreads_is_a_doubt(monkeypatch):
    seen = photographed(blank("scrabble", 6, 6, banks={"words": ("HERON", "STORK", "EAGLE")}))
    honest = tesseract.read_words

    def mistaken(pictures):
        return [[replace(w, text=w.text.replace("STORK", "STARK")) for w in ws] for ws in honest(pictures)]

    monkeypatch.setattr(tesseract, "read_words", mistaken)
    (doubt,) = read_unchecked_list(seen.pyramid, seen.rectangle, [], "words", crossings=False).doubts
    assert {doubt.read, doubt.alternatives[0][0]} == {"STARK", "STORK"}


def test_a_blank_cell_spells_fi_only_in_a_grid_that_may_have_blanks():
    row = np.eye(27)[[26, ord("S") - ord("A"), ord("H") - ord("A")]][None]
    assert LetterGrid(row, blank="FI").holds("FISH")
    assert not LetterGrid(row[..., :26]).holds("FISH")


def test_only_boards_whose_shape_holds_the_words_have_slots():
    genres = ("crisscross", "cornering-ability", "word-search", "word-find", "jump-start", "scrabble")
    layouts = {genre: layout_of(blank(genre, 1, 1)) for genre in genres}
    assert [genre for genre in genres if has_slots(layouts[genre])] == ["crisscross", "cornering-ability"]
    assert [genre for genre in genres if has_straight_slots(layouts[genre])] == ["crisscross"]


def test_two_shades_of_one_hue_are_two_paints():
    greens = np.array([(0.3, 0.85, 0.05), (0.1, 0.3, 0.02)] * 2)
    names = paint_chances(greens, np.array([True, True, False, False]), are_solid=True).argmax(axis=1)
    assert names[0] == names[2] != names[1] == names[3]


def test_a_heading_that_runs_into_its_list_is_no_word():
    words = [tesseract.Word(text, 1.0) for text in ("Word", "list:", "oak,", "elm,", "sea", "kale")]
    entries = parse_line(None, words).entries
    assert [[word.text for word in entry] for entry in entries] == [["OAK"], ["ELM"], ["SEA", "KALE"]]


def test_dashed_rules_are_taken_out_of_a_cell_and_its_digit_is_not():
    digit, dashes = np.zeros((2, 1, 48, 48))
    digit[0, 10:38, 22:27] = 1
    dashes[0, np.arange(48) % 12 < 6, 3:6] = 1
    assert np.array_equal(without_dashes(digit + dashes), digit)
