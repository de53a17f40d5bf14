import numpy as np
import pytest

from solver.puzzle.puzzle import Puzzle
from vision.draw.fonts import undrawable
from vision.draw.printing import Panel, print_pdf, print_picture
from vision.input.files import open_document

EMPTY = ((".",) * 4,) * 4


def printed_text(caption):
    (line,) = open_document(print_pdf([Panel(Puzzle("sudoku", EMPTY), caption)])).page(1).text
    return line.text


@pytest.mark.parametrize("title", ["Судоку", "Γρίφος", "Łamigłówka ő ě", "Café"])
def test_titles_print_in_their_own_alphabet(title):
    assert (printed_text(title), undrawable(title)) == (title, "")


def test_letters_in_cells_are_not_all_one_box():
    pictures = [print_picture(Puzzle("word-search", ((letter,) * 4,) * 4)).picture for letter in "ЖЩλ"]
    assert len(np.unique(pictures, axis=0)) == 3


def test_what_cannot_be_drawn_is_named_and_marked():
    assert undrawable("Судоку 数独\n数 e\N{COMBINING CARON} ש") == "数独ש"
    assert printed_text("Судоку 数") == "Судоку \N{REPLACEMENT CHARACTER}"
