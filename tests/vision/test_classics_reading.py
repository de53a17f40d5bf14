"""The classic genres, read with no genre given: from our own prints, and from other people's pages."""

from dataclasses import replace

import pytest

import puzzlelens
from benchmarks import word_searches
from benchmarks.classics import from_pdf, solved_on
from benchmarks.contest_pages import OFFERED, contest_page
from benchmarks.drawn_solutions import READERS
from benchmarks.organisers import agrees_with_organisers
from benchmarks.reading_cases import contest_picture
from benchmarks.samples import print_of
from benchmarks.word_sheets import Style as SheetStyle
from benchmarks.word_sheets import worksheet
from puzzlelens.results.records import Found
from solver.catalogue import all_genres
from solver.puzzle.atoms import atoms_of, marks_of
from tests.solver.classics import sample
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture
from vision.draw.style import Style
from vision.input.page import Page
from vision.pipeline import read_page
from vision.text.names import names_in

pytestmark = pytest.mark.usefixtures("tesseract")


@pytest.mark.parametrize(
    ("genre", "style", "rotation"),
    [
        ("battleships", Style(banks="beside"), 90),
        ("crisscross", Style(), 180),
        ("crisscross", Style(slots=True, banks="beside"), 270),
        ("dominoes", Style(rules="none"), 0),
        ("easy-as", Style(font="Times-Roman"), 270),
        ("kakuro", Style(split_cells="white"), 90),
        ("kakuro", Style(split_cells="grey"), 180),
        ("nonogram", Style(digit_height=0.58), 90),
        ("nonogram", Style(boxed_stacks=True), 0),
        ("word-search", Style(banks="beside"), 180),
    ],
)
@pytest.mark.full
def test_a_simulated_photo_with_no_caption_reads_back(genre, style, rotation):
    puzzle = sample(genre)
    picture = print_picture(puzzle, style=style, margin=1.5, captioned=False).picture
    (solved,) = solved_on(Page(photograph(picture, 1, Damage(rotation=rotation + 4)).picture))
    assert (print_of(solved.puzzle, style), solved.status) == (print_of(puzzle, style), "unique")


@pytest.mark.parametrize(("booklet", "number"), list(OFFERED))
def test_contest_pages_solve_as_their_organisers_say(shared_data, booklet, number):
    results = from_pdf(booklet, number)
    assert len(results) == OFFERED[booklet, number][1]
    assert False not in [agrees_with_organisers(booklet, solved) for solved in results]


def test_the_comparison_with_the_organisers_sees_one_wrong_cell(shared_data):
    solved = from_pdf("mit-logic2025-div1b", 7)[0]
    spoilt = replace(solved, solution=replace(solved.solution, shaded=solved.solution.shaded[1:]))
    assert agrees_with_organisers("mit-logic2025-div1b", spoilt) is False


@pytest.mark.parametrize(
    ("booklet", "number"),
    [key for key, (genre, _) in OFFERED.items() if genre in READERS and "2026" not in key[0]],
)
def test_the_comparison_with_drawn_solutions_sees_one_missing_mark(shared_data, booklet, number):
    for solved in from_pdf(booklet, number):
        spoilt = replace(solved, solution=marks_of(sorted(atoms_of(solved.solution))[1:]))
        assert agrees_with_organisers(booklet, solved) is True
        assert agrees_with_organisers(booklet, spoilt) is False


@pytest.mark.parametrize("number", [6, 8, 9])
def test_sudoku_with_a_further_rule_is_turned_down_by_name(shared_data, number):
    seen = read_page(contest_page("mit-sudoku2024-variants-i", number), all_genres())
    complaints = [str(board.problem) for board in seen.boards] or seen.advice
    assert complaints and all('" is not a genre that is offered' in line for line in complaints)


@pytest.mark.parametrize(
    ("title", "other", "unknown"),
    [
        ("ant Sandwich Sudoku", "Sandwich Sudoku", None),
        ("Wildlife (Crisscross)", None, None),
        ("Mirror Kakuro", None, "Mirror Kakuro"),
        ("Arrowsudoku (20 points)", "Arrowsudoku", None),
        ("Everysudoku has nine rows", None, None),
    ],
)
def test_what_a_title_says_of_further_rules(title, other, unknown):
    assert (names_in(title).other, names_in(title).unknown) == (other, unknown)


def unnamed(puzzle):
    (board,) = read_page(Page(print_picture(puzzle, captioned=False).picture), all_genres()).boards
    return Found(board.puzzle, reading=board)


def test_unnamed_clues_that_settle_next_to_nothing_are_turned_down():
    puzzle = sample("sudoku")
    few = puzzle.with_tokens(dict.fromkeys(sorted(puzzle.clues)[::2] + sorted(puzzle.clues)[1::4], "."))
    with pytest.raises(puzzlelens.InputError, match="rules of its own"):
        puzzlelens.solve(unnamed(few))


def test_an_unnamed_sudoku_with_a_clue_too_few_has_several_solutions():
    puzzle = sample("sudoku")
    thinner = (puzzle.with_tokens({cell: "."}) for cell in puzzle.clues)
    flawed = next(each for each in thinner if puzzlelens.solve(each).status == "multiple")
    assert puzzlelens.solve(unnamed(flawed)).status == "multiple"


def test_real_word_searches_give_every_word(shared_data):
    for name, page, listed in word_searches.real(range(0)):
        assert word_searches.words_on(page) == (set(listed), set(listed)), name


@pytest.mark.parametrize(("seed", "place"), [(6, "above"), (9, "run-on")])
def test_titles_are_no_words_of_a_list_and_its_words_name_no_genre(seed, place):
    sheet = worksheet(seed, SheetStyle(place=place), absent=("compass",) * (place == "above"))
    read, _ = word_searches.words_on(Page(sheet.picture))
    assert read == set(sheet.words)


def test_prose_beside_a_small_board_does_not_turn_it_over(shared_data):
    boards = read_page(Page(contest_picture(6)), all_genres()).boards
    assert [board.puzzle.grid[0][:4] for board in boards if not board.drawn_on] == [("wide", ".", ".", "2")]
