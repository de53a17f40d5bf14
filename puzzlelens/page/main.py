"""The page, from top to bottom."""

import base64

import streamlit as st

from puzzlelens.page import component, text
from puzzlelens.page.panels.files import batch_notice, file_menu
from puzzlelens.page.screens.board import board_screen
from puzzlelens.page.screens.corners import corners_screen
from puzzlelens.page.screens.page import page_screen
from puzzlelens.page.screens.start import start_screen
from puzzlelens.page.server import BROWSER
from puzzlelens.page.state.desk import SETTINGS, Desk
from puzzlelens.page.state.files import OpenFile
from puzzlelens.page.state.location import Location, number_in
from puzzlelens.page.state.tasks import Watch
from puzzlelens.page.state.visitors import COOKIE, VISITORS, is_token
from solver.errors import InputError
from vision.text.tesseract import missing_note

POLL_SECONDS = 0.3
LOGO = (BROWSER / "logo.svg").read_text(encoding="utf-8")
STYLE = "".join(path.read_text(encoding="utf-8") for path in sorted(BROWSER.glob("*.css")))


def main() -> None:
    st.set_page_config("Puzzle Lens", LOGO, layout="wide")
    st.html(f"<style>{STYLE}</style>")
    if not is_token(token := st.context.cookies.get(COOKIE, "")):
        text.notice(
            "bad", "This page needs its cookie", ["It tells your files from others'. Allow it, and reload."]
        )
        return
    desk, at = VISITORS.visit(token), Location.of(st.query_params)
    if "watch" not in st.session_state:
        # Orders wait for the browser's modules, which keep them out of its history and ask again.
        at = at.but(sample="", choice="")
    watch: Watch = st.session_state.setdefault("watch", Watch())
    watch.begin_run()
    component.take_report(desk)
    hidden = st.container(key="hidden")
    _top_bar(desk, at)
    with st.container(key="batch"):
        batch_notice(desk)
    with st.container(key="screen", gap="small"):
        try:
            _screen(desk, at)
        except InputError as error:
            text.notice("bad", "That did not work", [str(error)])
    watch.end_run()
    # Last, so that the browser can count on every link being up to date.
    with hidden:
        component.acknowledge(desk, at)
        _poll(watch)


def _top_bar(desk: Desk, at: Location) -> None:
    logo = f'<img alt="" src="data:image/svg+xml;base64,{base64.b64encode(LOGO.encode()).decode()}">'
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall", key="top-bar"):
        st.html(f'<a class="brand" href="?" aria-label="Puzzle Lens">{logo}<span>Puzzle Lens</span></a>')
        with st.container(width="content"):
            component.mount("spoilers", drafts=[desk.share(desk.drafts[SETTINGS])])
        if desk.files:
            file_menu(desk, at)
        if at.file:
            text.link("New", Location())


def _screen(desk: Desk, at: Location) -> None:
    if file := desk.files.get(at.file):
        _file(desk, file, at)
    else:
        if at.file:
            text.notice(
                "unsure", "That file is not kept here", ["It was forgotten, or opened in another browser."]
            )
        start_screen(desk, at)
    # A broken Tesseract is found out only by its first use.
    if (not file or file.source.document) and (note := missing_note()):
        text.quiet(note)


def _file(desk: Desk, file: OpenFile, at: Location) -> None:
    number = min(max(number_in(at.page, 1), 1), file.source.page_count)
    sheet, error = file.sheet(number), desk.scan(file, number)
    board = next((board for board in sheet.every_board if board.id == at.board), None)
    is_alone = len(sheet.boards) == 1 and (file.source.page_count == 1 or file.source.puzzles)
    if at.view == "corners" and file.source.document:
        corners_screen(desk, file, number, at)
    elif board or (is_alone and at.view != "page") or file.source.puzzles:
        board_screen(desk, file, board or sheet.boards[0], at)
    else:
        page_screen(desk, file, number, error, at)


def _poll(watch: Watch) -> None:
    """Runs the page again when work that it is waiting for has moved on."""

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        if watch.has_news:
            st.rerun()

    if watch.is_waiting:
        poll()
