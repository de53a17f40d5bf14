"""Long divisions, strings of digits, signed numbers and rooms, as we and as others lay them out."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.samples import print_of
from solver.catalogue import board_genres, genres_named
from tests.solver.classics import sample, typed
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import Style
from vision.input.page import Page
from vision.pipeline import read_page

pytestmark = pytest.mark.usefixtures("tesseract")


def read(picture, genre=None):
    return read_page(Page(np.ascontiguousarray(picture)), genres_named(genre), forced=genre is not None)


class Paper:
    def __init__(self, width, height, size):
        self.image = Image.new("RGB", (width, height), "white")
        self.pen, self.font = ImageDraw.Draw(self.image), ImageFont.load_default(size)

    def cell(self, x, y, side, text="", boxed=True):
        if boxed:
            self.pen.rectangle((x, y, x + side, y + side), outline="black", width=2)
        self.pen.text((x + side / 2, y + side / 2), text.strip("."), "black", self.font, "mm")

    def table(self, x, y, side, rows):
        for r, row in enumerate(rows):
            for c, text in enumerate(row):
                self.cell(x + c * side, y + r * side, side + 1, text)

    def puzzle(self, genre):
        (board,) = read(np.array(self.image), genre).boards
        assert board.problem is None
        return board.puzzle


@pytest.mark.full
@pytest.mark.parametrize("genre", ["digititis", "number-tables", "number-crunching", "changing-block-maze"])
def test_a_turned_photo_is_read_by_its_caption(genre):
    puzzle, style = sample(genre), Style(box_gap=0, bare_givens=True)
    photo = photograph(print_picture(puzzle, style=style, margin=1.5).picture, 1, Damage(rotation=94))
    (board,) = read(photo.picture).boards
    assert (print_of(board.puzzle, style), board.problem) == (print_of(puzzle, style), None)


def test_a_division_may_have_uneven_rows_a_bare_divisor_and_minus_signs():
    puzzle = typed(
        "digititis",
        "- - - - . 8 .|1 2 - . . . .|- - - . 4 - -|- - - . . . -|- - - - . . -|- - - - - . .|- - - - - . .",
    )
    paper, tops = Paper(800, 800, 34), (90, 166, 224, 300, 358, 434, 492)
    for (row, column), token in puzzle.tokens.items():
        if token != "-":
            paper.cell(120 + 56 * column + 22 * (column < 2), tops[row], 46, token, boxed=column > 1)
    paper.pen.line([(274, 216), (274, 151), (510, 151)], "black", 3)
    for top, left in ((224, 288), (358, 344), (492, 400)):
        paper.pen.line([(left, top + 61), (510, top + 61)], "black", 3)
        paper.pen.line([(left - 34, top + 23), (left - 14, top + 23)], "black", 3)
    assert paper.puzzle("digititis").grid == puzzle.grid


@pytest.mark.parametrize("is_table", [True, False])
def test_strings_may_stand_above_the_grid_as_a_table_or_as_text(is_table):
    strings, paper = ("407125938160", "293874650192", "581736402957"), Paper(900, 700, 30)
    if is_table:
        paper.table(120, 100, 52, strings)
    for row, string in enumerate(() if is_table else strings):
        paper.pen.text((300, 150 + 48 * row), string, "black", paper.font)
    paper.cell(205, 152, 34, "" if is_table else "7", boxed=False)
    paper.table(276, 340, 52, ["......"] * 3)
    assert paper.puzzle("number-tables") == typed(
        "number-tables", "......|......|......", strings=list(strings)
    )


def test_a_sign_may_be_a_hyphen_or_a_plus():
    rows = [row.split() for row in ("-1 +2 -4 4", "14 -12 +4 -7", "-3 . 1 -2", "+1 -8 -5 +9")]
    paper = Paper(520, 520, 32)
    paper.table(100, 100, 76, rows)
    assert (
        paper.puzzle("number-crunching").grid == typed("number-crunching", "|".join(map(" ".join, rows))).grid
    )


def test_rooms_need_not_line_up():
    puzzle = sample("changing-block-maze")
    moved = replace(puzzle, grid=tuple((*row, ".") for row in puzzle.grid), top=(*puzzle.top, ()))
    (board,) = read(print_picture(moved, margin=1.5).picture).boards
    assert (print_of(board.puzzle, Style()), board.problem) == (print_of(moved, Style()), None)


@pytest.mark.parametrize("genre", [genre for genre in board_genres() if genre.typed_only], ids=lambda g: g.id)
@pytest.mark.parametrize("is_chosen", [True, False])
def test_a_picture_of_a_typed_only_genre_is_refused_as_such(genre, is_chosen):
    page = read(print_picture(sample(genre.id)).picture, genre.id if is_chosen else None)
    messages = {*page.advice, *(str(board.problem) for board in page.boards)}
    assert messages == {
        f"{genre.name} cannot be read from a picture; type it in, on the page or in a puzzle file"
    }
