"""Banks of stroke shapes and of ships with values, drawn as our own printer does not draw them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.classics import solved_on
from benchmarks.samples import print_of
from solver.puzzle.stroke_shapes import shape_of
from tests.solver.classics import sample
from vision.draw.printing import print_picture
from vision.draw.style import HOUSE_STYLE
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.read.banks.stroke_shapes import NONE_FOUND, read_stroke_shapes
from vision.read.banks.valued_ships import read_valued_ships
from vision.text.names import names_in

CELL = 50
MESH = Mesh(corner_lattice(6, 6) * float(CELL) + 450)
SHIPS = {4: 20, 3: 11, 2: 6, 1: 1}


def sheet():
    paper = np.full((1200, 1300), 255, np.uint8)
    for line in (*MESH.corners, *MESH.corners.swapaxes(0, 1)):
        cv2.polylines(paper, [line.astype(np.int32)], False, 0, 2)
    return paper


def write(paper, text, left, bottom):
    cv2.putText(paper, text, (left, bottom), cv2.FONT_HERSHEY_DUPLEX, 0.9, 0, 1, cv2.LINE_AA)


def with_shapes(entries, top, width, height, weight, *, gap=0.0, ruled=False):
    paper, pitch = sheet(), 2 * width
    for number, entry in enumerate(entries):
        left = 600 - pitch * len(entries) // 2 + number * pitch
        for row in range(-1, 3) if ruled else ():
            for column in (0, 1):
                x, y = left + column * width, top + row * height
                cv2.rectangle(paper, (x, y), (x + width, y + height), 130, 1)
        for stroke in shape_of(entry):
            start, end = np.array(stroke)[:, ::-1] * (width, height) + (left, top)
            ends = np.array([start + gap * (end - start), end - gap * (end - start)]).round().astype(int)
            cv2.line(paper, *ends.tolist(), 0, weight, cv2.LINE_AA)
    return paper


@pytest.mark.parametrize(
    "manner",
    [
        {"top": 830, "width": 20, "height": 20, "weight": 2},
        {"top": 250, "width": 50, "height": 50, "weight": 9},
        {"top": 830, "width": 26, "height": 36, "weight": 4},
        {"top": 830, "width": 36, "height": 36, "weight": 5, "ruled": True},
        {"top": 830, "width": 36, "height": 36, "weight": 4, "gap": 0.14},
    ],
    ids=["small", "heavy and above", "narrow", "on a grid", "in segments"],
)
def test_digits_are_read_in_any_manner_and_order(manner):
    entries = (*"83150", "10-00-01-21", *"2946")
    read = read_stroke_shapes(Pyramid(with_shapes(entries, **manner)), MESH, [], "digits")
    assert (read.banks, read.doubts, read.advice) == ({"digits": entries}, (), ())


def test_a_blotted_digit_is_a_doubt_that_offers_it():
    paper = with_shapes("01234", 830, 36, 36, 4)
    cv2.circle(paper, (582, 866), 30, 0, -1)
    read = read_stroke_shapes(Pyramid(paper), MESH, [], "digits")
    assert read.banks == {"digits": tuple("0134")}
    assert "4 2" in dict(read.doubts[-1].alternatives)


def test_text_is_no_bank():
    paper = sheet()
    cv2.putText(paper, "Puzzle 17 THE END", (380, 860), cv2.FONT_HERSHEY_DUPLEX, 1.9, 0, 3, cv2.LINE_AA)
    assert read_stroke_shapes(Pyramid(paper), MESH, [], "digits").advice == (NONE_FOUND,)
    assert not read_valued_ships(Pyramid(paper), MESH, [], "ships").banks


def with_ships(side, values):
    paper = sheet()
    for number, (length, value) in enumerate(values.items()):
        if side == "below":
            x, y = 480 + 80 * number, 930
            ends, text = [(x, y), (x, y - 36 * (length - 1))], (str(value), x - 9 * len(str(value)), y + 55)
        else:
            x, y = 890, 480 + 55 * number
            ends = [(x, y), (x + 36 * (length - 1), y)]
            text = (f"{value} points", x + 150, y + 10) if side == "right" else (str(value), x - 75, y + 10)
        cv2.line(paper, *ends, 0, 32, cv2.LINE_AA)
        if value:
            write(paper, *text)
    return Pyramid(paper)


@pytest.mark.parametrize("side", ["right", "left", "below"])
def test_a_value_may_stand_on_any_side_of_its_ship(side):
    read = read_valued_ships(with_ships(side, SHIPS), MESH, [], "ships")
    assert (read.banks, read.advice) == ({"ships": ("4=20", "3=11", "2=6", "1=1")}, ())


def test_a_ship_with_no_value_is_a_doubt():
    read = read_valued_ships(with_ships("left", SHIPS | {2: 0}), MESH, [], "ships")
    assert read.banks == {"ships": ("4=20", "3=11", "1=1")}
    assert read.doubts
    assert read.advice


@pytest.mark.parametrize(
    ("title", "genre"),
    [
        ("6. Six-packs 10 points", "six-packs"),
        ("Spadework (Dig 11?)", "dig-it"),
        ("2. Dig it? 8 points", "dig-it"),
    ],
)
def test_a_title_names_the_genre(title, genre):
    assert [each.id for each in names_in(title).genres] == [genre]


@pytest.mark.full
@pytest.mark.usefixtures("tesseract")
@pytest.mark.parametrize("genre", ["battleships", "scored-battleships"])
def test_the_print_says_which_battle_ships_a_caption_means(genre):
    puzzle = sample(genre)
    for each in (puzzle, replace(puzzle, grid=((".",) * puzzle.board.width,) * puzzle.board.height)):
        picture = print_picture(each, margin=1.5, captioned=False).picture.copy()
        cv2.putText(
            picture, "Battle Ships", (250, 60), cv2.FONT_HERSHEY_DUPLEX, 1.1, (0, 0, 0), 2, cv2.LINE_AA
        )
        (solved,) = solved_on(Page(picture))
        assert print_of(solved.puzzle, HOUSE_STYLE) == print_of(each, HOUSE_STYLE)
