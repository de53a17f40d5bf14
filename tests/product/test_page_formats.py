"""Other programs' formats on the page, in a real browser."""

from tests.product.browsing import SCREENS, button, sees, upload

UNIQUE, OPEN = ".234341221434321", "1..............."


def test_pasted_puzzles_are_opened_one_at_a_time(visit, url):
    page = visit(url, **SCREENS["desktop"])
    button(page, "Paste").click()
    page.get_by_role("textbox").fill("Buy milk")
    button(page, "Open text").click()
    sees(page, "text can be our TOML")
    button(page, "Paste").click()
    page.get_by_role("textbox").fill(f"{OPEN}\n{UNIQUE}")
    button(page, "Open text").click()
    sees(page, "More than one solution")
    page.get_by_label("Puzzle, of 2").fill("2")
    page.keyboard.press("Enter")
    sees(page, "Exactly one solution")


def test_a_nonogram_file_is_uploaded(visit, url):
    page = visit(url, **SCREENS["desktop"])
    upload(page, ("step.cwd", b"2\n2\n2\n1\n\n2\n1\n"))
    sees(page, "Exactly one solution")
