"""Correcting the work that was read from a photo, in a real browser."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import loads
from solver.puzzle.marks import Marks
from tests.product.browsing import SCREENS, button, download, marks, sees, settle, tap, upload, view

pytestmark = pytest.mark.full
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def misreading(serving, browser):
    command = (sys.executable, "-m", "streamlit", "run", HERE / "misreading_app.py", "--server.headless=true")
    with serving(*command, "--server.port", cwd=HERE.parents[1]) as at:
        yield at


def opened(visit, url, picture, screen="phone"):
    page = visit(url, **SCREENS[screen])
    upload(page, picture)
    expect(button(page, "Hints & check")).to_have_attribute("aria-current", "page")
    expect(button(page, "Check my work")).to_be_visible()
    settle(page)
    return page


def offer(page, name):
    return page.get_by_role("group", name="Correct the reading").get_by_role("button", name=name, exact=True)


def flags(page):
    return page.locator(".sheet-layer").get_by_text("?")


def saved(page):
    settle(page)
    return loads(download(page, "Save with my work").read_text())


def test_a_doubtful_digit_is_no_mistake_until_it_is_confirmed(visit, misreading):
    page = opened(visit, misreading, SAMPLES / "sudoku/morning.png")
    sees(page, "nothing wrong so far, with 1 doubt")
    expect(flags(page)).to_have_count(1)
    offer(page, "1").click()
    expect(flags(page)).to_have_count(0)
    button(page, "Check my work").click()
    sees(page, "There is a mistake at row 1, column 1.")
    view(page, "Edit clues")
    sees(page, "Exactly one solution")
    expect(page.get_by_text("should be")).to_have_count(0)
    view(page, "Solution")
    sees(page, "Your 1 at row 1, column 1 should be 6.")
    view(page, "Hints & check")
    button(page, "Undo").click()
    expect(flags(page)).to_have_count(1)
    offer(page, "6").click()
    assert marks(page) == {"write 0,0=6", "write 0,1=3"}
    button(page, "Check my work").click()
    expect(page.get_by_text("Incomplete: nothing wrong so far", exact=True)).to_be_visible()


def test_a_digit_moves_between_print_and_handwriting_and_back(visit, misreading):
    page = opened(visit, misreading, SAMPLES / "sudoku/morning.png", "desktop")
    before = saved(page)
    tap(page, (0, 1))
    offer(page, "It is printed").click()
    tap(page, (0, 5))
    offer(page, "It is my entry").click()
    moved = saved(page)
    assert moved.grid[0] == (".", "3", ".", ".", ".", ".", ".", "5", "7")
    assert moved.answer == Marks(written=[(0, 0, "1"), (0, 5, "8")])
    page.reload()
    for _ in range(2):
        button(page, "Undo").click()
    assert saved(page) == before


def test_doubtful_shading_is_asked_about_and_a_cross_counts(visit, misreading):
    page = opened(visit, misreading, SAMPLES / "nonogram/sailboat.png")
    offer(page, "Cross").click()
    expect(flags(page)).to_have_count(0)
    assert saved(page).answer == Marks(crossed=[(0, 0)])
    button(page, "Cross").click()
    tap(page, (5, 4))
    button(page, "Hint").click()
    sees(page, "There is a mistake at row 6, column 5.")


def test_an_apps_screen_opens_at_its_mistake(visit, url, shared_cases):
    page = opened(visit, url, shared_cases / "screen-mistake.png")
    sees(page, "There is a mistake at row 8, column 6.")
    expect(page.get_by_text("should be")).to_have_count(0)


def test_every_editing_tool_is_in_view_on_a_phone(phone):
    upload(phone, SAMPLES / "sudoku/morning.toml")
    view(phone, "Edit clues")
    tools = phone.get_by_role("group", name="Tool").get_by_role("button")
    expect(tools).to_have_count(5)
    for tool in tools.all():
        expect(tool).to_be_in_viewport(ratio=1)
