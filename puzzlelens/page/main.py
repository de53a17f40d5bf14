"""The page, from top to bottom."""

import base64

import streamlit as st

from puzzlelens.page import stale_controls, text
from puzzlelens.page.board_screen import board_screen
from puzzlelens.page.corners_screen import corners_screen
from puzzlelens.page.desk import Desk, OpenFile, visitors_desk
from puzzlelens.page.page_screen import page_screen, thumbnails
from puzzlelens.page.start_screen import start_screen
from puzzlelens.page.tappable import asset, take_missed_taps
from puzzlelens.page.waiting import watch
from puzzlelens.results.wording import printable
from solver.errors import InputError
from vision.text.tesseract import missing_note


def main() -> None:
    st.set_page_config("Puzzle Lens", asset("logo.svg"), layout="wide")
    st.html(f"<style>{asset('page.css')}</style>")
    desk = visitors_desk()
    take_missed_taps()
    stale_controls.begin_run()
    desk.tasks.begin_run()
    _top_bar(desk)
    if desk.errors:
        text.notice("bad", "Could not open", desk.errors)
    try:
        if desk.current:
            _file(desk, desk.current)
        else:
            start_screen(desk)
    except InputError as error:
        text.notice("bad", "That did not work", [str(error)])
    desk.tasks.end_run()
    stale_controls.end_run()
    watch(desk.tasks)


def _top_bar(desk: Desk) -> None:
    logo = base64.b64encode(asset("logo.svg").encode()).decode()

    def start_again() -> None:
        desk.current, desk.errors = None, []

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(f'<div class="brand"><img alt="" src="data:image/svg+xml;base64,{logo}">Puzzle Lens</div>')
        desk.no_spoilers = st.toggle("No spoilers", key="no-spoilers")
        if desk.current:
            st.button("New", icon=":material/add:", on_click=start_again)
    if len(desk.files) > (1 if desk.current else 0):
        _file_menu(desk)


def _file_menu(desk: Desk) -> None:
    key = f"file-{desk.current.id if desk.current else ''}"

    def switch() -> None:
        if st.session_state[key] is not None:
            desk.current, desk.errors = desk.files[st.session_state[key]], []

    names = [f"{number}. {printable(file.source.name)}" for number, file in enumerate(desk.files, 1)]
    st.selectbox(
        "Your files",
        range(len(names)),
        desk.files.index(desk.current) if desk.current else None,
        format_func=names.__getitem__,
        key=key,
        on_change=stale_controls.while_shown(switch),
        placeholder="Go back to one of your files",
        label_visibility="collapsed",
    )


def _puzzle_picker(file: OpenFile) -> None:
    count = file.source.page_count
    key = f"puzzle-{file.id}"
    # The field's own state is lost while another file is shown.
    st.session_state.setdefault(key, file.page)
    file.page = st.number_input(f"Puzzle, of {count}", 1, count, key=key, width=200)


def _file(desk: Desk, file: OpenFile) -> None:
    if len(file.source.puzzles) > 1:
        _puzzle_picker(file)
    sheet = file.sheet(file.page)
    scan = desk.scan(file, file.page)
    if sheet.corners is not None:
        corners_screen(desk, file, sheet, sheet.corners)
    elif sheet.picked:
        board_screen(desk, file, sheet, sheet.picked)
    else:
        thumbnails(desk, file)
        page_screen(desk, file, sheet, scan)
    # A broken Tesseract is found out only by its first use.
    if file.source.document and (note := missing_note()):
        text.quiet(note)
