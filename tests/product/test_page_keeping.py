"""Nothing is lost, and nothing is shared, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from tests.product.browsing import board, button, download, marks, press, sees, settle, tap, upload, view
from vision.input.files import open_document

SUDOKU = SAMPLES / "sudoku" / "morning.png"
WORK = {"write 0,0=4", "write 0,1=2"}


class Line:
    """Stands between the browser and the server, to be slow or to be cut."""

    def __init__(self, page):
        self.page, self.is_cut, self.held, self.sockets = page, False, None, []
        page.route_web_socket(re.compile("stream"), self._connect)
        page.reload()

    def _connect(self, socket):
        if self.is_cut:
            socket.close()
            return
        server = socket.connect_to_server()
        self.sockets = [socket, server]
        socket.on_message(lambda data: server.send(data) if self.held is None else self.held.append(data))

    def hold(self):
        self.held = []

    def release(self):
        """Each message twice, and then the first once more, as the worst of networks might."""
        held, self.held = self.held, None
        for data in (*held, *held, *held[:1]):
            self.sockets[1].send(data)

    def cut(self):
        self.is_cut = True
        for socket in self.sockets:
            socket.close()
        self.page.context.set_offline(True)

    def mend(self):
        self.is_cut = False
        self.page.context.set_offline(False)


def start_work(page):
    upload(page, SUDOKU)
    view(page, "Hints & check")
    press(page, "4", "ArrowRight", "2")


def has_marks(page, expected):
    expect(page.locator("[data-mark]")).to_have_count(len(expected))
    return marks(page) == expected


def test_a_reload_keeps_files_corrections_work_undo_and_no_spoilers(page):
    page.get_by_label("No spoilers").check()
    upload(page, SUDOKU, min((SAMPLES / "kakuro").glob("*.toml")))
    view(page, "Edit clues")
    tap(page, (8, 8))
    press(page, "6")
    view(page, "Hints & check")
    press(page, "4", "ArrowRight", "2")
    page.reload()
    assert has_marks(page, WORK)
    expect(page.get_by_label("No spoilers")).to_be_checked()
    sees(page, "File 1 of 2")
    button(page, "Undo").click()
    saved = puzzlelens.load(download(page, "Save with my work"))
    assert (saved.grid[8][8], saved.answer.written) == ("6", ((0, 0, "4"),))


def test_back_and_forward_go_from_screen_to_screen(desktop):
    button(desktop, "Sample: PDF page").click()
    button(desktop, "Board 6, solved").click()
    view(desktop, "Hints & check")
    press(desktop, "4", "ArrowRight", "2")
    for words in ("Opacity", "Name the genre", "See the solution on your own page"):
        desktop.go_back()
        sees(desktop, words)
    for words in ("Name the genre", "Opacity", "Check my work"):
        desktop.go_forward()
        sees(desktop, words)
    assert has_marks(desktop, WORK)


def test_work_goes_on_through_a_disconnection_that_ends_the_session(phone):
    line = Line(phone)
    start_work(phone)
    settle(phone)
    line.cut()
    expect(phone.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    tap(phone, (0, 2))
    button(phone, "7").click()
    sees(phone, "No answer from the server")
    phone.get_by_role("dialog").filter(has_text="Connection error").get_by_label("Close").click()
    button(phone, "6").click()
    assert marks(phone) == {*WORK, "write 0,2=6"}
    line.mend()
    assert len(puzzlelens.load(download(phone, "Save with my work")).answer.written) == 3
    phone.evaluate("localStorage.clear()")
    phone.reload()
    assert has_marks(phone, {*WORK, "write 0,2=6"})


def test_keys_show_at_once_on_a_slow_server_and_late_messages_do_no_harm(desktop):
    line = Line(desktop)
    start_work(desktop)
    settle(desktop)
    line.hold()
    for digit in "6789":
        press(desktop, "ArrowRight", digit)
        desktop.evaluate("import('/lens/browser/sync.js').then((sync) => sync.report())")
    press(desktop, "Control+z")
    expected = {*WORK, "write 0,2=6", "write 0,3=7"}
    assert marks(desktop) == expected
    line.release()
    assert len(puzzlelens.load(download(desktop, "Save with my work")).answer.written) == len(expected)
    assert marks(desktop) == expected


def test_seven_quick_taps_place_seven_pieces(desktop):
    line = Line(desktop)
    upload(desktop, min((SAMPLES / "tangram").glob("*.png")))
    view(desktop, "Hints")
    sees(desktop, "Look at the")
    line.hold()
    for _ in range(7):
        button(desktop, "Place one piece").click()
    line.release()
    expect(desktop.locator(".reply .good")).to_be_visible()
    pieces = desktop.locator(".reply-layer path[opacity][fill^='#']")
    assert len(set(pieces.evaluate_all("all => all.map((node) => node.getAttribute('d'))"))) == 7


def test_one_visitor_never_gets_anothers_files(visit, url):
    first, second = visit(url), visit(url)
    upload(first, ("secret.png", SUDOKU.read_bytes()))
    sees(first, "Exactly one solution")
    addresses = [
        first.get_by_role("img", name="Solution").locator("image").get_attribute("href"),
        button(first, "PDF").get_attribute("href"),
    ]
    second.goto(first.url)
    sees(second, "That file is not kept here")
    assert "secret" not in second.content()
    statuses = [page.request.get(url + address).status for page in (first, second) for address in addresses]
    assert statuses == [200, 200, 404, 404]


def test_every_download_takes_one_click_while_others_are_busy(visit, url):
    player, *others = visit(url), visit(url), visit(url)
    for other in others:
        start_work(other)
    button(player, "Play HullGrams").click()
    for digit in "12345":
        for other in others:
            press(other, digit)
        button(player, "Next").click()
        assert open_document(download(player, "Sheet of pieces").read_bytes()).kind == "pdf"


@pytest.mark.parametrize("name", ["Forget this file", "Forget everything"])
def test_forgetting_leaves_nothing_on_the_server_or_in_the_browser(desktop, url, name):
    start_work(desktop)
    address, picture = desktop.url, board(desktop).locator("image").get_attribute("href")
    button(desktop, "Files: 1").click()
    sees(desktop, "until 24 hours after your last visit")
    button(desktop, name).click()
    sees(desktop, "See the solution on your own page")
    desktop.wait_for_function("!JSON.stringify(localStorage).includes('write 0,0')")
    assert desktop.request.get(url + picture).status == 404
    desktop.goto(address)
    sees(desktop, "That file is not kept here")
