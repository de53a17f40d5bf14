"""Working on the board and editing it, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import puzzlelens
from puzzlelens.page.board.pens import pens_for
from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import dumps, loads
from tests.product.browsing import (
    at,
    board,
    button,
    download,
    drag,
    marks,
    png,
    press,
    sees,
    settle,
    start_blank,
    tap,
    upload,
    view,
)
from vision.draw.printing import print_picture

SMALL = ("small.toml", b'genre = "shapelink-basic"\ngrid = """\n. . .\n. 1 .\n. . square\n"""')


def sample(genre):
    return min((SAMPLES / genre).glob("*.toml"))


def saved(page):
    return loads(download(page, "Puzzle file").read_text(), unfinished=True)


def tab_to(page, target):
    expect(target).to_be_visible()
    settle(page)
    for _ in range(100):
        if target.evaluate("node => node === document.activeElement"):
            return
        press(page, "Tab")
    pytest.fail("Tab does not reach it")


def test_a_sudoku_is_entered_and_hinted_with_the_keyboard_alone(desktop):
    puzzle = puzzlelens.load(sample("sudoku"))
    for name in ("Blank grid", "Genre: Shapelink, any variant", "Sudoku"):
        tab_to(desktop, button(desktop, name))
        press(desktop, "Enter")
    sees(desktop, "Genre: Sudoku")
    tab_to(desktop, button(desktop, "Start"))
    press(desktop, "Enter")
    expect(board(desktop)).to_be_focused()
    desktop.keyboard.type("".join(map("".join, puzzle.grid)))
    sees(desktop, "Exactly one solution")
    assert saved(desktop).grid == puzzle.grid
    tab_to(desktop, button(desktop, "Hints & check"))
    press(desktop, "Enter")
    expect(button(desktop, "Hint")).to_be_visible()
    press(desktop, "ArrowRight", "4", "ArrowDown", "7", "ArrowUp", "ArrowLeft", "2", "Backspace", "Control+z")
    assert marks(desktop) == {"write 0,1=4", "write 0,0=2"}
    tab_to(desktop, button(desktop, "Hint"))
    press(desktop, "Enter")
    sees(desktop, "mistake")


def test_a_clue_is_corrected_with_the_keypad_and_a_double_tap_is_one_edit(page):
    """The print itself has the wrong clue, which is all one to the page and does not wait on a misreading."""
    puzzle = puzzlelens.load(sample("sudoku"))
    upload(page, ("misprint.png", png(print_picture(puzzle.with_tokens({(1, 0): "8"})).picture)))
    sees(page, "No solution")
    view(page, "Edit clues")
    tap(page, (1, 0))
    expect(page.get_by_role("img", name="This place in your photo")).to_be_visible()
    button(page, "9").dblclick()
    sees(page, "Exactly one solution")
    assert saved(page).grid == puzzle.grid
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_disabled()
    sees(page, "No solution")


def test_lines_are_tapped_dragged_rubbed_out_and_judged(page):
    upload(page, SMALL)
    view(page, "Hints & check")
    tap(page, (0, 0), (0, 1), (1, 1), (0, 0))
    button(page, "Check my work").click()
    verdict = page.get_by_role("alert")
    for words in ("Wrong", "row 2, column 2", "Rule: "):
        expect(verdict).to_contain_text(words)
    drag(page, (1, 1), (0, 0))
    assert marks(page) == {"line 0,0 0,1=1", "line 0,1 1,1=1"}
    expect(verdict).to_have_count(0)
    button(page, "Clear").click()
    drag(page, (0, 0), (0, 2), (2, 2), (2, 0), (0, 0))
    button(page, "Check my work").click()
    expect(page.get_by_text("Correct", exact=True)).to_be_visible()
    button(page, "Undo").click()
    assert marks(page) == set()


def test_shading_crosses_and_zoom(desktop):
    upload(desktop, sample("nonogram"))
    view(desktop, "Hints & check")
    drag(desktop, (7, 0), (7, 3))
    button(desktop, "Cross").click()
    drag(desktop, (7, 3), (8, 3))
    assert marks(desktop) == {"shade 7,0=1", "shade 7,1=1", "shade 7,2=1", "cross 7,3=1", "cross 8,3=1"}
    assert puzzlelens.load(download(desktop, "Save with my work")).answer.shaded == ((7, 0), (7, 1), (7, 2))
    before = at(desktop, (0, 1))[0] - at(desktop, (0, 0))[0]
    button(desktop, "Zoom in").click()
    assert at(desktop, (0, 1))[0] - at(desktop, (0, 0))[0] > 1.5 * before
    tap(desktop, (5, 5))
    assert "cross 5,5=1" in marks(desktop)


def test_notes_are_no_part_of_the_answer(phone):
    upload(phone, sample("sudoku"))
    view(phone, "Hints & check")
    button(phone, "Notes").click()
    tap(phone, (0, 2))
    for digit in "7397":
        button(phone, digit).click()
    assert marks(phone) == {"note 0,2=3 9"}
    button(phone, "Check my work").click()
    sees(phone, "nothing wrong so far")


@pytest.mark.parametrize(
    ("genre", "stroke", "made"),
    [
        ("word-search", [(0, 0), (3, 3)], {"word 0,0 3,3=1"}),
        ("dominoes", [(0, 0), (0, 1)], {"wall 0,0 1,0=1", "wall 0,1 1,1=1", "wall 0,1 0,2=1"}),
        ("pentamining", [(0, 0.5), (1, 0.5)], {"wall 0,0 0,1=1", "wall 1,0 1,1=1"}),
        ("colour-nonogram", [(0, 0), (0, 1)], {"write 0,0=black", "write 0,1=black"}),
    ],
)
def test_a_drag_makes_a_mark_and_another_takes_it_away(desktop, genre, stroke, made):
    upload(desktop, sample(genre))
    view(desktop, "Hints & check")
    drag(desktop, *stroke)
    assert marks(desktop) == made
    drag(desktop, *stroke)
    assert marks(desktop) == set()


def test_hexagons_are_edited_and_drawn_on_with_keys(desktop):
    upload(desktop, ("small.toml", b'genre = "hex-loops"\ngrid = [". .", ". 6 .", ". ."]'))
    view(desktop, "Hints & check")
    press(desktop, *(f"Shift+Arrow{way}" for way in ("Right", "Down")))
    assert len(marks(desktop)) == 2
    view(desktop, "Edit clues")
    press(desktop, "Home", "Delete")
    sees(desktop, "8 cells")
    press(desktop, "Control+z")
    sees(desktop, "7 cells")


@pytest.mark.parametrize("genre", ["nonogram", "colour-nonogram"])
def test_stacks_are_typed_a_line_at_a_time(desktop, genre):
    puzzle = puzzlelens.load(sample(genre))
    bare = replace(puzzle, top=((),) * len(puzzle.top), left=((),) * len(puzzle.left))
    upload(desktop, ("bare.toml", dumps(bare).encode()))
    expect(board(desktop)).to_be_focused()
    desktop.keyboard.type("\n".join(map(" ".join, (*puzzle.top, *puzzle.left))))
    sees(desktop, "Exactly one solution")
    assert saved(desktop).outside == puzzle.outside


def test_sums_are_typed_and_regions_dragged(desktop):
    start_blank(desktop, "Kakuro")
    desktop.keyboard.type("#17/ /9 4\\12")
    assert saved(desktop).grid[0][:5] == ("#", "17/", "/9", "4/12", ".")
    button(desktop, "New").click()
    start_blank(desktop, "Sudoku")
    button(desktop, "Regions").click()
    drag(desktop, (0, 2), (0, 4))
    assert saved(desktop).regions[0] == tuple("111112333")


def test_an_unfinished_file_opens_and_a_list_keeps_its_lines(page):
    start_blank(page, "Word Search")
    unfinished = download(page, "Puzzle file").read_bytes()
    button(page, "New").click()
    upload(page, ("unfinished.toml", unfinished))
    page.get_by_label("Words").fill("water melon\nblue berry\nkiwi")
    page.get_by_label("Title").fill("Fruit")
    page.get_by_role("heading", name="Fruit").click()
    puzzle = saved(page)
    assert (puzzle.title, puzzle.banks) == ("Fruit", {"words": ("WATERMELON", "BLUEBERRY", "KIWI")})
    page.get_by_label("Words").fill("x")
    expect(page.get_by_role("alert")).to_contain_text("'X' is not a word")


def test_a_missing_word_is_no_green_result(desktop):
    upload(desktop, sample("word-search"))
    expect(desktop.locator(".reply .unsure")).to_contain_text("1 word not found")
    sees(desktop, "Not in the grid: WALNUT")


def test_turning_resizing_and_another_genre_keep_the_puzzle_or_say_what_went(desktop):
    grid = ["1 . . . . 6", ". . 6 1 . .", ". 3 . . 6 .", ". 6 . . 3 .", ". . 2 6 . .", "6 . . . . 2"]
    upload(desktop, ("six.toml", f'genre = "sudoku"\ngrid = {grid}'.encode()))
    view(desktop, "Edit clues")
    sees(desktop, "Two solutions differ in the yellow cells")
    expect(desktop.locator(".figures-layer path")).to_have_count(1)
    before = saved(desktop)
    button(desktop, "Turn left").click()
    expect(button(desktop, "Undo")).to_be_enabled()
    assert saved(desktop).regions[0] == tuple("224466")
    sees(desktop, "More than one solution")
    desktop.get_by_label("Rows and columns").fill("4")
    button(desktop, "Change size").click()
    sees(desktop, "This left out 7 clues. Undo brings everything back.")
    button(desktop, "Undo").click()
    button(desktop, "Undo").click()
    assert saved(desktop) == before

    button(desktop, "New").click()
    upload(desktop, sample("nonogram"))
    view(desktop, "Edit clues")
    button(desktop, "Genre: Nonogram").click()
    button(desktop, "Colour Nonogram").click()
    sees(desktop, "Genre: Colour Nonogram")
    assert saved(desktop).outside == puzzlelens.load(sample("nonogram")).outside


def test_an_option_changes_the_solution_and_can_be_undone(desktop):
    upload(desktop, sample("hex-dissection"))
    view(desktop, "Edit clues")
    sees(desktop, "Exactly one solution")
    parts = desktop.get_by_label("Number of parts")
    parts.fill("7")
    sees(desktop, "No solution")
    button(desktop, "Undo").click()
    sees(desktop, "Exactly one solution")
    expect(parts).to_have_value("3")


def test_a_loop_is_drawn_between_dots_and_a_bridge_between_islands(page):
    upload(page, sample("slitherlink"))
    view(page, "Hints & check")
    tap(page, (0.5, 1), (1, 1.5))
    assert marks(page) == {"wall 0,1 1,1=1", "wall 1,1 1,2=1"}
    button(page, "New").click()
    upload(page, sample("hashi"))
    view(page, "Hints & check")
    tap(page, (0, 0), (0, 2), (0, 0), (0, 2))
    assert marks(page) == {"bridge 0,0 0,2=2"}


def test_names_are_written_in_boxes_and_steps_are_taken_over_seams(desktop):
    upload(desktop, sample("band-it"))
    view(desktop, "Hints & check")
    tap(desktop, (0, 1))
    button(desktop, "45RPM").click()
    assert marks(desktop) == {"write 0,1=45RPM"}
    button(desktop, "New").click()
    upload(desktop, sample("patchwork-quilt"))
    view(desktop, "Hints & check")
    seam = pens_for(puzzlelens.load(sample("patchwork-quilt")))[0]["places"][20]
    tap(desktop, seam["spots"][0])
    assert marks(desktop) == {f"{seam['key']}=1"}
