"""Each screen of the page in a real browser, started as `streamlit run app.py`."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import dumps
from tests.product.browsing import board, button, download, png, press, sees, settle, tap, upload, view
from vision.draw.printing import print_picture
from vision.input.files import open_document

FIRST, SUDOKU = SAMPLES / "shapelink-basic" / "first.toml", SAMPLES / "sudoku" / "morning.toml"
HOSTILE = "<img src=x onerror=alert(1)> **bold** [a](b) :red[c]"


def solution(page):
    return page.get_by_role("img", name="Solution")


def is_on_screen(locator):
    expect(locator).to_be_in_viewport(ratio=1)
    return locator.page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0


def mark_by_hand(page, printed):
    button(page, "Mark a board by hand").click()
    corners = {"top left": (0, 0), "top right": (0, -1), "bottom right": (-1, -1), "bottom left": (-1, 0)}
    for name, corner in corners.items():
        sees(page, name)
        surface = page.get_by_role("application", name="The page")
        x, y = printed.mesh.corners[corner] * surface.bounding_box()["width"] / printed.picture.shape[1]
        surface.click(position={"x": x, "y": y})
    sees(page, "Set the size")
    for label, size in (("Rows", printed.mesh.height), ("Columns", printed.mesh.width)):
        page.get_by_label(label, exact=True).fill(str(size))
        page.get_by_label(label, exact=True).press("Enter")
    button(page, "Read this board").click()


def test_a_photo_is_solved_and_downloaded(page):
    upload(page, SAMPLES / "photo.jpg")
    sees(page, "Exactly one solution")
    expect(solution(page).locator("image")).to_have_count(1)
    with Image.open(download(page, "Image")) as solved, Image.open(SAMPLES / "photo.jpg") as photo:
        assert solved.size == photo.size
        assert solved.tobytes() != photo.tobytes()
    assert open_document(download(page, "PDF").read_bytes()).kind == "pdf"
    assert puzzlelens.load(download(page, "Puzzle file")).grid == puzzlelens.load(FIRST).grid
    page.get_by_label("Clean board").check()
    expect(solution(page).locator("image")).to_have_count(0)


@pytest.mark.parametrize("sample", ["Sudoku", "Crisscross"])
def test_a_hint_needs_no_scrolling_on_a_phone(phone, sample):
    phone.get_by_label("Hint", exact=True).check()
    button(phone, f"Sample: {sample}").click()
    button(phone, "Show me").click()
    assert is_on_screen(button(phone, "Next hint"))
    assert all(map(is_on_screen, (board(phone), phone.locator(".reply"), button(phone, "Undo"))))


def test_whoever_wants_a_hint_gets_one_and_no_solution(desktop):
    desktop.get_by_label("Hint", exact=True).check()
    upload(desktop, FIRST)
    sees(desktop, "Look a")
    expect(desktop.get_by_text("Draw a line")).to_have_count(0)
    button(desktop, "Show me").click()
    sees(desktop, "Draw a line")
    sees(desktop, "Rule: ")
    button(desktop, "Next hint").click()
    expect(button(desktop, "Show me")).to_be_visible()
    saved = puzzlelens.load(download(desktop, "Save with my work"))
    assert saved.answer == puzzlelens.hint(puzzlelens.load(FIRST)).mark
    view(desktop, "Solution")
    expect(desktop.locator(".figures-layer *")).to_have_count(0)
    button(desktop, "Show solution").click()
    expect(solution(desktop)).to_be_visible()
    button(desktop, "New").click()
    desktop.reload()
    expect(desktop.get_by_label("Hint", exact=True)).to_be_checked()


def test_each_board_of_a_page_has_its_own_show_solution(desktop):
    desktop.get_by_label("No spoilers").check()
    upload(desktop, SAMPLES / "page.pdf")
    expect(button(desktop, "Show solution")).to_have_count(6)
    button(desktop, "Show solution").nth(1).click()
    expect(button(desktop, "Board 2, solved")).to_be_visible()
    expect(desktop.get_by_role("link", name=", solved")).to_have_count(1)


def test_a_board_that_is_marked_by_hand_outlasts_naming_the_genre_and_can_be_removed(page):
    printed = print_picture(puzzlelens.load(FIRST))
    upload(page, ("print.png", png(printed.picture)))
    sees(page, "Exactly one solution")
    button(page, "Whole page").click()
    mark_by_hand(page, printed)
    sees(page, "Exactly one solution")
    assert puzzlelens.load(download(page, "Puzzle file")).grid == puzzlelens.load(FIRST).grid
    button(page, "Whole page").click()
    button(page, "Name the genre").click()
    page.get_by_label("Find a genre by name").fill("hexu")
    expect(button(page, "Sudoku")).to_have_count(0)
    button(page, "Hexum").click()
    sees(page, "Read as Hexum")
    expect(page.get_by_text("Reading the page")).to_have_count(0)
    expect(button(page, "Open")).to_have_count(1)
    button(page, "Read as Hexum").click()
    button(page, "Automatic").click()
    expect(button(page, "Open")).to_have_count(2)
    button(page, "Remove").first.click()
    expect(button(page, "Open")).to_have_count(1)
    button(page, "Bring back 1 board").click()
    expect(button(page, "Open")).to_have_count(2)


def test_a_board_that_cannot_be_trusted_says_so_first(phone):
    printed = print_picture(puzzlelens.load(SUDOKU), captioned=False, margin=2)
    picture, (left, top) = printed.picture.copy(), printed.mesh.corners[0, 0].astype(int)
    picture[: top + 70] = picture[:, : left + 6] = 255
    upload(phone, ("covered.png", png(picture)))
    assert is_on_screen(phone.get_by_role("alert").filter(has_text="cannot be trusted"))
    assert is_on_screen(button(phone, "Mark a board by hand"))
    expect(phone.get_by_text(re.compile("--genre|solve it as"))).to_have_count(0)


def test_a_bad_file_in_a_batch_stays_named_and_users_text_stays_text(page):
    typed = dumps(replace(puzzlelens.load(FIRST), title=f"Title {HOSTILE}")).encode()
    upload(page, (f"bad {HOSTILE}.pdf", b"%PDF-1.4 and no more"), (f"good {HOSTILE}.toml", typed))
    sees(page, "Exactly one solution")
    view(page, "Edit clues")
    expect(page.get_by_role("alert")).to_contain_text("Opened 1 of 2 files")
    expect(page.get_by_role("alert")).to_contain_text(f"bad {HOSTILE}.pdf: the PDF is damaged")
    expect(page.get_by_role("heading", name=f"Title {HOSTILE}")).to_be_visible()
    sees(page, f"good {HOSTILE}.toml")
    expect(page.locator("img[src=x], a[href=b]")).to_have_count(0)
    button(page, "Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_booklet_keeps_its_range_and_names_pages_with_no_puzzle(desktop, tmp_path):
    sheets = [print_picture(puzzlelens.load(FIRST)).picture, np.full((500, 500, 3), 255, np.uint8)]
    first, second = map(Image.fromarray, sheets)
    first.save(tmp_path / "booklet.pdf", save_all=True, append_images=[second], resolution=150)
    upload(desktop, tmp_path / "booklet.pdf")
    field = desktop.get_by_label("Pages for one solved PDF")
    field.fill("2-20")
    button(desktop, "Solve pages").click()
    fault = desktop.get_by_role("alert").filter(has_text="There is no page 20")
    assert is_on_screen(fault)
    assert 0 < fault.bounding_box()["y"] - field.bounding_box()["y"] < 100
    field.fill("2,1")
    button(desktop, "Solve pages").click()
    sees(desktop, "1 puzzle solved. No puzzle was found on these pages: 2.")
    button(desktop, "Board 1, solved").click()
    sees(desktop, "booklet.pdf, page 1")
    button(desktop, "All pages").click()
    button(desktop, "Page 2").click()
    sees(desktop, "Page 2 of 2")
    expect(field).to_have_value("2,1")
    assert open_document(download(desktop, "Solved PDF").read_bytes()).page_count == 2


def test_the_pdf_has_the_solution_that_is_shown(desktop, tmp_path):
    puzzle = puzzlelens.load(SUDOKU)
    (path,) = puzzlelens.save(
        puzzle.with_tokens(dict.fromkeys(list(puzzle.clues)[:5], ".")), tmp_path / "a.pdf"
    )
    upload(desktop, path)
    sees(desktop, "More than one solution")
    solved = puzzlelens.solve(puzzlelens.scan(path)[0])
    for name, marks in (("One solution", solved.solution), ("Another", solved.second)):
        button(desktop, name).click()
        (read,) = puzzlelens.scan(download(desktop, "PDF"))
        assert read.puzzle.answer.written == marks.written


def test_the_camera_takes_a_picture(desktop):
    button(desktop, "Camera").click()
    desktop.wait_for_function("document.querySelector('video')?.readyState === 4")
    button(desktop, "Take Photo").click()
    sees(desktop, "No puzzle found on this page")
    sees(desktop, "photo-1.jpg")


def test_the_differences_are_ringed_and_no_hints_are_offered(page, tesseract):
    upload(page, SAMPLES / "ice-fishing" / "two.png")
    sees(page, "The closest call had a margin")
    expect(page.get_by_text("Clean board")).to_be_hidden()
    expect(solution(page)).to_be_visible()
    sees(page, "has no hints, and no clues to edit")
    expect(button(page, "Edit clues")).to_have_count(0)


def test_a_silhouette_is_solved_and_given_other_pieces(page):
    upload(page, SAMPLES / "hullgrams-1" / "pebble.png")
    sees(page, "The pieces match")
    expect(solution(page)).to_be_visible()
    view(page, "Genre & pieces")
    page.get_by_label("Pieces, if not").fill("3 hexagons")
    sees(page, "has its own pieces")
    page.get_by_role("combobox", name="Genre").select_option("hullgrams")
    sees(page, "No solution found")


def test_the_table_game_deals_circles_and_sliding_figures(page):
    button(page, "Play HullGrams").click()
    button(page, "With circles").click()
    sees(page, "2 squares, 2 circles")
    button(page, "Sliding (harder)").click()
    expect(button(page, "Next")).to_have_attribute("href", re.compile("sliding=yes"))
    figure = page.get_by_role("img", name="Silhouette")
    seed = int(figure.get_attribute("aria-label").split()[1])
    dealt = puzzlelens.generate(
        "hullgrams", pieces="2 squares, 2 circles", step="any", sliding=True, seed=seed
    )
    expect(figure.locator("polygon")).to_have_attribute(
        "points", re.compile(rf"^(\S+ ){{{len(dealt.silhouette.outlines[0]) - 1}}}\S+$")
    )
    button(page, "Reveal").click()
    expect(figure.locator("polygon")).to_have_count(5)


def test_the_table_game_gives_rules_and_scale_first_and_fits_the_screen(page):
    button(page, "Play HullGrams").click()
    piece, figure = (page.get_by_role("img", name=name) for name in ("Your piece", "Silhouette"))
    sees(page, "Use every piece")
    page.get_by_role("slider").press("ArrowRight")
    expect(piece).to_have_attribute("width", "89")
    assert piece.bounding_box()["y"] < figure.bounding_box()["y"]
    seed = int(figure.get_attribute("aria-label").split()[1])
    _, left, _, right = puzzlelens.generate("hullgrams-1", seed=seed).silhouette.bounds
    assert figure.bounding_box()["width"] == pytest.approx((right - left) * 81 + 8, abs=1)
    button(page, "Reveal").click()
    expect(figure).to_have_attribute("aria-label", f"Silhouette {seed} with its pieces")
    button(page, "Next").click()
    expect(figure).to_have_attribute("aria-label", f"Silhouette {seed + 1}")
    page.get_by_role("slider").press("End")
    assert figure.bounding_box()["width"] < page.viewport_size["width"]
    expect(page.get_by_text("Shown smaller")).to_have_count(int(page.viewport_size["width"] < 600))
    assert open_document(download(page, "Sheet of pieces").read_bytes()).page_count == 1


def test_slow_work_can_be_cancelled(desktop):
    upload(desktop, ("large.toml", f'genre = "shapelink-flow"\ngrid = {[". " * 20] * 20}'.encode()))
    sees(desktop, "No clues yet")
    tap(desktop, (9, 9))
    press(desktop, "d")
    settle(desktop)
    button(desktop, "Cancel").click()
    sees(desktop, "Cancelled")
    button(desktop, "Carry on").click()
    expect(button(desktop, "Cancel")).to_be_visible()
