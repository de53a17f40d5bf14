"""A Sudoku's extra rules, from their print and from their names."""

from dataclasses import replace

import cv2
import pytest

import puzzlelens
from benchmarks.classics import contest_page, solved_on
from puzzlelens.results.records import Found
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import all_genres
from solver.clues import extras
from solver.puzzle.places import Marking
from tests.vision.test_unexplained import SUDOKU, Sheet
from vision import problems
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.pipeline import read_page
from vision.text.names import names_in

GREY = (190, 190, 190)


def sample(name):
    return puzzlelens.load(SAMPLES / "sudoku" / f"{name}.toml")


def titled(puzzle, title):
    (board,) = read_page(Page(print_picture(replace(puzzle, title=title)).picture), all_genres()).boards
    return board


@pytest.mark.parametrize("name", ["saltire", "panes", "pebbles", "neighbours", "pepper", "warmer"])
def test_a_rule_that_is_printed_needs_no_caption(name):
    puzzle, board = sample(name), Sheet(sample(name)).read()
    solved = puzzlelens.solve(Found(board.puzzle, reading=board))
    assert (solved.status, solved.solution) == ("unique", puzzlelens.solve(puzzle).solution)
    assert (solved.puzzle.markings, solved.puzzle.edges) == (puzzle.markings, puzzle.edges)
    assert (extras.rules_in(solved.puzzle), board.unexplained) == (extras.rules_in(puzzle), ())


@pytest.mark.full
@pytest.mark.parametrize(
    ("booklet", "number", "rules"),
    [("i", 2, {"antiknight"}), ("i", 7, {"odd", "even"}), ("ii", 8, {"thermometer"})],
)
def test_the_sudoku_open(shared_data, booklet, number, rules):
    solved = solved_on(contest_page(f"mit-sudoku2024-variants-{booklet}", number))
    assert [(each.status, set(extras.rules_in(each.puzzle))) for each in solved] == [("unique", rules)] * 2


def test_a_thermometer_may_fork():
    paths = [((0, 0), (0, 1), (0, 2)), ((0, 0), (0, 1), (1, 1), (2, 2))]
    puzzle = replace(SUDOKU, markings=frozenset(Marking("thermometer", path) for path in paths))
    assert Sheet(puzzle).read().puzzle.markings == puzzle.markings


@pytest.mark.parametrize("bulbs", [(), (1, 4)], ids=["no bulb", "two bulbs"])
def test_another_grey_line_is_no_thermometer(bulbs):
    sheet = Sheet(SUDOKU)
    for row in (1, 4):
        cv2.line(sheet.picture, sheet.at(row, 1), sheet.at(row, 4), GREY, 16)
        for column in bulbs:
            cv2.circle(sheet.picture, sheet.at(row, column), 24, GREY, -1)
    sheet.picture = cv2.min(sheet.picture, Sheet(SUDOKU).picture)
    board = sheet.read()
    assert (board.puzzle.markings, board.unexplained) == (frozenset(), ("grey shapes or lines",))


def test_a_name_alone_gives_a_rule_that_needs_no_print():
    assert titled(sample("rider"), "Rider").puzzle.options == {"antiknight": "yes"}
    assert titled(SUDOKU, "Sudoku X").puzzle.options == {"diagonals": "yes"}
    assert titled(SUDOKU, "Hyper Sudoku").puzzle.markings == sample("panes").markings


def test_a_named_rule_whose_print_is_not_found_stops_the_solution():
    assert titled(SUDOKU, "Thermo Sudoku").problem == problems.RuleNotRead("thermometers")


@pytest.mark.parametrize(
    ("title", "genre", "rules"),
    [
        ("X-Sudoku #4", "sudoku", {"diagonals"}),
        ("Windoku 12", "sudoku", {"windows"}),
        ("2.11: Odd/Even Sudoku", "sudoku", {"parity"}),
        ("Consecutive Pairs Sudoku", "sudoku", {"dots"}),
        ("Anti-Knight Killer Sudoku X", "killer-sudoku", {"antiknight", "diagonals"}),
        ("Sudoku 9 x 9", "sudoku", set()),
        ("Seven Sudoku", "sudoku", set()),
    ],
)
def test_a_title_names_its_rules(title, genre, rules):
    names = names_in(title)
    assert ([each.id for each in names.genres], names.extras) == ([genre], rules)


@pytest.mark.parametrize(
    "title",
    [
        *("Arrow Thermo Sudoku", "Sandwich Sudoku", "Sudoku XV", "X-Sums Sudoku", "Sudoku X-Sums"),
        *("Kropki Lines Sudoku", "Anti-Diagonal Sudoku", "Antiking Sudoku", "Slow Thermo Sudoku"),
        *("Non-Consecutive Sudoku", "Nonconsecutive Sudoku", "Weighted Killer", "Diagonal Kakuro", "Kropki"),
    ],
)
def test_a_rule_that_is_not_offered_is_refused_by_name(title):
    assert names_in(title).other == title
