"""What a visitor does on the page, for the browser tests."""

import io
import re
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
}


def png(picture):
    data = io.BytesIO()
    Image.fromarray(picture).save(data, "PNG")
    return data.getvalue()


def upload(page, *files):
    """Each is a path, or a name and its bytes."""
    named = [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]
    payloads = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in named
    ]
    expect(button(page, "Sample: Sudoku")).to_be_visible()
    # The last screen's links stay until the run has replaced them.
    settle(page)
    page.locator("input[type=file]").set_input_files(payloads)


def button(page, name):
    """Or a link. An icon's name may stand beside the label."""
    pattern = re.compile(rf"^(\w+_\w+ |upload )?{re.escape(name)}( \w+_\w+)?$")
    return page.get_by_role("button", name=pattern).or_(page.get_by_role("link", name=pattern))


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def settle(page):
    """Until the server has everything, and has answered."""
    page.evaluate(
        """async () => {
            const sync = await import("/lens/browser/sync.js");
            if (sync.unsent().length) await new Promise(sync.whenSent);
        }"""
    )
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def view(page, name):
    button(page, name).click()
    expect(button(page, name)).to_have_attribute("aria-current", "page")
    settle(page)
    if name != "Solution":
        expect(page.locator(".controls")).to_be_visible()


def start_blank(page, genre):
    button(page, "Blank grid").click()
    page.get_by_role("link", name="Genre:").click()
    button(page, genre).click()
    sees(page, f"Genre: {genre}")
    settle(page)
    button(page, "Start").click()
    expect(board(page)).to_be_focused()


def board(page):
    return page.get_by_role("application", name="Board")


def at(page, cell):
    """Where a square lies on the screen, going by the numbers of its row and column."""
    boxes = page.locator(".numbers-layer text").evaluate_all(
        "all => all.map((n) => [n.textContent, n.getScreenCTM().e, n.getScreenCTM().f])"
    )
    second_one = [text for text, *_ in boxes].index("1", 1)
    rows, columns = (np.array([box[1:] for box in part]) for part in (boxes[:second_one], boxes[second_one:]))
    x = columns[0, 0] + (columns[-1, 0] - columns[0, 0]) * cell[1] / (len(columns) - 1)
    return x, rows[0, 1] + (rows[-1, 1] - rows[0, 1]) * cell[0] / (len(rows) - 1)


def tap(page, *cells):
    board(page).scroll_into_view_if_needed()
    for cell in cells:
        (page.touchscreen.tap if page.viewport_size["width"] < 600 else page.mouse.click)(*at(page, cell))


def drag(page, first, *cells):
    board(page).scroll_into_view_if_needed()
    page.mouse.move(*at(page, first))
    page.mouse.down()
    for cell in cells:
        page.mouse.move(*at(page, cell))
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def marks(page):
    return set(page.locator("[data-mark]").evaluate_all("all => all.map((node) => node.dataset.mark)"))


def download(page, name):
    with page.expect_download() as waiting:
        button(page, name).click()
    return waiting.value.path()
