"""What a visitor does on the page, for the browser tests."""

import re
from pathlib import Path

from playwright.sync_api import expect

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
}


def upload(page, *files):
    """Each is a path, or a name and its bytes."""
    named = [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]
    payloads = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in named
    ]
    expect(button(page, "Sample: Sudoku")).to_be_visible()
    page.locator("input[type=file]").set_input_files(payloads)


def button(page, name):
    """An icon's name may stand before the label."""
    return page.get_by_role("button", name=re.compile(rf"(^| ){re.escape(name)}$"))


def tap(page, *cells):
    for row, column in cells:
        page.get_by_role("button", name=f"row {row + 1}, column {column + 1}:").first.click()


def view(page, name, then):
    page.get_by_text(name, exact=True).click()
    sees(page, then)
    # The last view's board stays, and takes taps, until the run has replaced it.
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def download(page, name):
    with page.expect_download() as waiting:
        button(page, name).click()
    return waiting.value.path()
