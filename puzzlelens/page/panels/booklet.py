"""Solves chosen pages of a PDF, with the visitor's corrections, for download as one PDF."""

import streamlit as st

from puzzlelens.files.outputs import stem_of
from puzzlelens.files.sources import MAX_PAGES, page_numbers
from puzzlelens.page import text
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.files import OpenFile
from puzzlelens.results import pictures, wording
from puzzlelens.results.records import Solved
from solver.errors import InputError
from vision.input.files import Document


def booklet_panel(desk: Desk, file: OpenFile, document: Document) -> None:
    if document.page_count == 1:
        _progress_or_download(desk, file, document, [1])
        return
    with st.container(border=True):
        key = f"booklet-{file.id}"
        st.session_state.setdefault(key, file.booklet or f"1-{min(document.page_count, MAX_PAGES)}")
        with st.form(f"{key}-form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            pages = st.text_input("Pages for one solved PDF", key=key, max_chars=500)
            if st.form_submit_button("Solve pages"):
                file.booklet = pages or " "
        try:
            numbers = page_numbers(file.source, file.booklet) if file.booklet else []
        except InputError as error:
            text.notice("bad", wording.sentence(str(error).removeprefix(f"{file.source.name}: ")))
            return
        if numbers:
            _progress_or_download(desk, file, document, numbers)


def _progress_or_download(desk: Desk, file: OpenFile, document: Document, numbers: list[int]) -> None:
    results: list[Solved] = []
    bare, unsolved = [], []
    # One page at a time, so that a board which the visitor opens meanwhile does not queue behind them all.
    for done, number in enumerate(numbers):
        error, sheet = desk.scan(file, number, patience=0), file.sheet(number)
        blank = [board for board in sheet.boards if not board.found.is_inked_over]
        solving = [desk.solve(board, patience=0) for board in blank]
        if not (sheet.is_read or error) or not all(task.finished.is_set() for task in solving if task):
            if document.page_count > 1:
                st.progress(done / len(numbers), f"Page {number}: {done} of {len(numbers)} done")
                if st.button("Cancel", key="cancel-booklet"):
                    file.booklet = ""
                    st.rerun()
            return
        solved = [result for board in blank if (result := desk.solved(board))]
        results += solved
        if not sheet.boards and not error:
            bare.append(str(number))
        elif error or sum(result.solution is not None for result in solved) < len(sheet.boards):
            unsolved.append(str(number))
    if document.page_count > 1:
        lines = [
            f"{wording.counted(sum(result.solution is not None for result in results), 'puzzle')} solved."
        ]
        lines += [f"Not every board was solved on these pages: {', '.join(unsolved)}."] * bool(unsolved)
        lines += [f"No puzzle was found on these pages: {', '.join(bare)}."] * bool(bare)
        text.quiet(" ".join(lines))
    if results:
        name = f"{stem_of(file.source)}-solved.pdf"
        href = desk.links.download(
            file.id, name, lambda query: pictures.solved_pdf(document, numbers, results)
        )
        text.link("Solved PDF", href, primary=True)
