"""The page in a real browser, started as `streamlit run app.py`."""

import io
import re
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import dumps
from tests.product.browsing import SCREENS, button, download, sees, tap, upload, view
from vision.draw.printing import print_picture
from vision.input.files import open_document

FIRST = SAMPLES / "shapelink-basic" / "first.toml"
HOSTILE = "<img src=x onerror=alert(1)> **bold** [a](b) :red[c]"


@pytest.fixture(params=SCREENS)
def page(request, visit, url):
    opened = visit(url, **SCREENS[request.param])
    yield opened
    expect(opened.get_by_test_id("stException")).to_have_count(0)
    assert opened.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def png(picture):
    data = io.BytesIO()
    Image.fromarray(picture).save(data, "PNG")
    return data.getvalue()


def test_a_photo_is_solved_and_downloaded(page):
    upload(page, SAMPLES / "photo.jpg")
    sees(page, "Exactly one solution")
    expect(page.get_by_alt_text("Solution")).to_be_visible()
    with Image.open(download(page, "Image")) as solved, Image.open(SAMPLES / "photo.jpg") as photo:
        assert solved.size == photo.size
        assert solved.tobytes() != photo.tobytes()
    assert open_document(download(page, "PDF").read_bytes()).kind == "pdf"
    assert puzzlelens.load(download(page, "Puzzle file")).grid == puzzlelens.load(FIRST).grid
    page.get_by_text("Clean board", exact=True).click()
    expect(page.get_by_alt_text("Clean board")).to_be_visible()


def test_correcting_a_clue_changes_the_solution_and_can_be_undone(page):
    """The print itself has the wrong clue, which is all one to the page and does not wait on a misreading."""
    puzzle = puzzlelens.load(FIRST)
    cell = next(cell for cell, token in puzzle.clues.items() if token == "2")
    upload(page, ("misprint.png", png(print_picture(puzzle.with_tokens({cell: "12"})).picture)))
    sees(page, "No solution")
    expect(page.get_by_alt_text("Solution")).to_have_count(0)
    view(page, "Edit clues", "As read")
    tap(page, cell)
    page.get_by_role("dialog").get_by_role("button", name="2", exact=True).click()
    sees(page, "Exactly one solution")
    view(page, "Solution", "Opacity")
    expect(page.get_by_alt_text("Solution")).to_be_visible()
    view(page, "Edit clues", "As read")
    button(page, "Undo").click()
    sees(page, "No solution")


def test_a_board_is_marked_by_its_corners(page):
    printed = print_picture(puzzlelens.load(FIRST))
    upload(page, ("print.png", png(printed.picture)))
    sees(page, "Exactly one solution")
    button(page, "Whole page").click()
    button(page, "Mark a board by hand").click()
    for name, corner in {
        "top left": (0, 0),
        "top right": (0, -1),
        "bottom right": (-1, -1),
        "bottom left": (-1, 0),
    }.items():
        sees(page, name)
        surface = page.locator("svg.free")
        x, y = printed.mesh.corners[corner] * surface.bounding_box()["width"] / printed.picture.shape[1]
        surface.click(position={"x": x, "y": y})
    sees(page, "Set the size")
    for label, size in (("Rows", printed.mesh.height), ("Columns", printed.mesh.width)):
        page.get_by_label(label, exact=True).fill(str(size))
        page.get_by_label(label, exact=True).press("Enter")
    button(page, "Read this board").click()
    sees(page, "Exactly one solution")
    assert puzzlelens.load(download(page, "Puzzle file")).grid == puzzlelens.load(FIRST).grid


def test_no_spoilers_gives_hints_in_steps(page):
    page.get_by_text("No spoilers").click()
    upload(page, FIRST)
    button(page, "Hint").click()
    sees(page, "Look a")
    expect(page.get_by_text("Solution", exact=True)).to_have_count(0)
    expect(page.get_by_text("Draw a line")).to_have_count(0)
    button(page, "Show me").click()
    sees(page, "Draw a line")
    sees(page, "Rule: ")
    button(page, "Next hint").click()
    expect(button(page, "Show me")).to_be_visible()
    puzzle = puzzlelens.load(FIRST)
    assert puzzlelens.load(download(page, "Save with my work")).answer == puzzlelens.hint(puzzle).mark


def test_a_wrong_answer_is_explained(page):
    grid = 'genre = "shapelink-basic"\ngrid = """\n. . .\n. 1 .\n. . square\n"""'
    upload(page, ("small.toml", grid.encode()))
    view(page, "Hints & check", "Tap corner to corner")
    tap(page, (0, 0), (0, 1), (1, 1), (0, 0))
    button(page, "Check my work").click()
    verdict = page.get_by_role("alert")
    expect(verdict).to_contain_text("Wrong")
    expect(verdict).to_contain_text("row 2, column 2")
    expect(verdict).to_contain_text("Rule: ")
    button(page, "Clear").click()
    expect(verdict).to_have_count(0)
    tap(page, (0, 0), (0, 2), (2, 2), (2, 0), (0, 0))
    button(page, "Check my work").click()
    expect(page.get_by_text("Correct", exact=True)).to_be_visible()


def test_a_bad_file_is_named_and_names_and_captions_stay_text(page):
    typed = dumps(replace(puzzlelens.load(FIRST), title=f"Title {HOSTILE}")).encode()
    upload(page, (f"bad {HOSTILE}.pdf", b"%PDF-1.4 and no more"), (f"good {HOSTILE}.toml", typed))
    expect(page.get_by_role("alert")).to_contain_text(f"bad {HOSTILE}.pdf: the PDF is damaged")
    expect(page.get_by_role("heading", name=f"Title {HOSTILE}")).to_be_visible()
    sees(page, f"good {HOSTILE}.toml")
    sees(page, "Exactly one solution")
    expect(page.locator("img[src=x], a[href=b]")).to_have_count(0)


def test_a_booklet_has_thumbnails_outlined_boards_and_a_solved_pdf(desktop, tmp_path):
    (booklet,) = puzzlelens.save([puzzlelens.load(FIRST)] * 8, tmp_path / "booklet.pdf")
    upload(desktop, booklet)
    button(desktop, "Page 2").click()
    sees(desktop, "Page 2 of 2")
    desktop.get_by_label("Pages for one solved PDF").fill("2")
    button(desktop, "Solve pages").click()
    sees(desktop, "2 puzzles solved")
    assert open_document(download(desktop, "Solved PDF").read_bytes()).page_count == 1
    button(desktop, "Board 2").click()
    sees(desktop, "booklet.pdf, page 2")


def test_a_blank_grid_can_be_filled_in_and_slow_work_cancelled(desktop):
    desktop.get_by_role("tab", name="Start from a blank grid").click()
    for label in ("Rows", "Columns"):
        desktop.get_by_label(label, exact=True).fill("20")
        desktop.get_by_label(label, exact=True).press("Enter")
    button(desktop, "Start").click()
    sees(desktop, "No clues yet")
    tap(desktop, (9, 9))
    desktop.get_by_role("dialog").get_by_role("button", name="diamond").click()
    expect(button(desktop, "row 10, column 10: diamond")).to_be_visible()
    button(desktop, "Cancel").click()
    sees(desktop, "Cancelled")


def test_the_camera_takes_a_picture(desktop):
    desktop.get_by_role("tab", name="Camera").click()
    desktop.wait_for_function("document.querySelector('video')?.readyState === 4")
    button(desktop, "Take Photo").click()
    sees(desktop, "No puzzle found on this page")
    sees(desktop, "photo-1.jpg")


def test_visitors_do_not_see_each_others_files(visit, url):
    first, second = visit(url), visit(url)
    upload(first, ("secret.toml", FIRST.read_bytes()))
    sees(first, "secret.toml")
    upload(second, SAMPLES / "sudoku" / "morning.toml")
    sees(second, "Exactly one solution")
    expect(second.get_by_label("Your files")).to_have_count(0)
    assert "secret" not in second.content()


def test_a_silhouette_is_solved_hinted_and_given_other_pieces(page):
    upload(page, SAMPLES / "hullgrams-1" / "pebble.png")
    sees(page, "The pieces match")
    expect(page.get_by_alt_text("Solution")).to_be_visible()
    view(page, "Hints", "Look at the")
    expect(page.get_by_alt_text("Solution")).to_have_count(0)
    expect(page.get_by_alt_text("Your photo")).to_be_visible()
    expect(page.get_by_alt_text("Pieces so far")).to_have_count(0)
    button(page, "Place one piece").click()
    expect(page.get_by_alt_text("Pieces so far")).to_be_visible()
    view(page, "Genre & pieces", "The outline that was read")
    page.get_by_label("Pieces, if not").fill("3 hexagons")
    button(page, "Solve").click()
    sees(page, "has its own pieces")
    page.get_by_role("combobox", name="Genre").click()
    page.get_by_role("option", name="HullGrams", exact=True).click()
    button(page, "Solve").click()
    sees(page, "No solution found")


def test_the_table_game_keeps_true_size_deals_reveals_and_prints_pieces(page):
    page.get_by_role("tab", name="Play HullGrams").click()
    piece, figure = page.get_by_alt_text("Your piece"), page.get_by_alt_text(re.compile(r"^Silhouette \d+$"))
    expect(piece).to_have_js_property("width", 118)
    page.get_by_role("slider").press("ArrowRight")
    expect(piece).to_have_js_property("width", 119)
    seed = int(figure.get_attribute("alt").split()[1])
    right = puzzlelens.generate("hullgrams-1", seed=seed).silhouette.bounds[3]
    expect(figure).to_have_js_property("width", round(right * 111) + 8)
    button(page, "Reveal").click()
    expect(page.get_by_alt_text(f"Silhouette {seed} with its pieces")).to_be_visible()
    button(page, "Next").click()
    expect(page.get_by_alt_text(f"Silhouette {seed + 1}", exact=True)).to_be_visible()
    assert open_document(download(page, "Sheet of pieces").read_bytes()).page_count == 1


def test_a_stack_of_clues_and_a_list_are_edited(page):
    puzzle = puzzlelens.load(SAMPLES / "nonogram" / "sailboat.toml")
    upload(page, ("misprint.png", png(print_picture(puzzle.with_tokens({(2, -1): "7"})).picture)))
    sees(page, "No solution")
    view(page, "Edit clues", "As read")
    page.get_by_role("button", name=re.compile("row 3: 1 7$")).first.click()
    # Streamlit mounts a field empty and fills it a frame later.
    stack = page.get_by_role("dialog").get_by_role("textbox")
    expect(stack).to_have_value("1 7")
    stack.fill("1 3")
    button(page, "Save").click()
    sees(page, "Exactly one solution")

    button(page, "New").click()
    upload(page, SAMPLES / "word-search" / "forest.toml")
    view(page, "Edit clues", "Tap a cell")
    button(page, "Edit words").click()
    words = page.get_by_role("dialog").get_by_role("textbox")
    expect(words).to_have_value(re.compile("WALNUT"))
    words.fill(f"{words.input_value()}\nzebra")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    sees(page, "Not in the grid: WALNUT, ZEBRA")


def test_a_genre_is_picked_by_its_section(page):
    page.get_by_role("radio", name="Silhouettes").click()
    expect(button(page, "Sample: Tangram")).to_be_visible()
    expect(button(page, "Sample: Sudoku")).to_have_count(0)
    page.get_by_role("tab", name="Start from a blank grid").click()
    page.get_by_role("button", name="Genre: Shapelink").click()
    page.get_by_test_id("stPopoverBody").get_by_role("radio", name="Words").click()
    button(page, "Word Find").click()
    sees(page, "Genre: Word Find")
    button(page, "Start").click()
    sees(page, "No clues yet")
    expect(button(page, "Edit words")).to_be_visible()


def test_a_board_of_hexagons_is_edited_and_worked_on(desktop):
    upload(desktop, ("small.toml", b'genre = "hex-loops"\ngrid = [". .", ". . .", ". ."]'))
    sees(desktop, "No clues yet")
    tap(desktop, (1, 1))
    desktop.get_by_role("dialog").get_by_role("button", name="6", exact=True).click()
    sees(desktop, "Exactly one solution")
    view(desktop, "Hints & check", "Tap corner to corner")
    tap(desktop, (0, 1), (0, 2), (1, 2), (2, 1), (2, 0), (1, 0), (0, 1))
    button(desktop, "Check my work").click()
    expect(desktop.get_by_text("Correct", exact=True)).to_be_visible()


def test_an_option_changes_the_solution_and_can_be_undone(desktop):
    upload(desktop, min((SAMPLES / "hex-dissection").glob("*.toml")))
    view(desktop, "Edit clues", "Tap a cell")
    sees(desktop, "Exactly one solution")
    parts = desktop.get_by_role("spinbutton", name="Number of parts")
    expect(parts).to_have_value("3")
    parts.fill("7")
    parts.press("Enter")
    sees(desktop, "No solution")
    button(desktop, "Undo").click()
    sees(desktop, "Exactly one solution")
    expect(parts).to_have_value("3")
