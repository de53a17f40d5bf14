"""Solves chosen pages of a PDF, with the visitor's corrections, for download as one PDF."""

import streamlit as st

from puzzlelens.files.outputs import stem_of
from puzzlelens.files.sources import page_numbers
from puzzlelens.page import text
from puzzlelens.page.desk import Desk, OpenFile
from puzzlelens.results import pictures, wording
from puzzlelens.results.records import Solved
from vision.input.files import Document


def booklet_panel(desk: Desk, file: OpenFile, document: Document) -> None:
    if document.page_count == 1:
        _progress_or_download(desk, file, document, [1])
        return
    with st.container(border=True):
        with (
            st.form(f"booklet-{file.id}", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            pages = st.text_input("Pages for one solved PDF", f"1-{document.page_count}")
            is_asked = st.form_submit_button("Solve pages")
        if is_asked:
            file.booklet = page_numbers(file.source, pages)
        if file.booklet:
            _progress_or_download(desk, file, document, file.booklet)


def _progress_or_download(desk: Desk, file: OpenFile, document: Document, numbers: list[int]) -> None:
    results: list[Solved] = []
    made_from: list[object] = [*numbers]
    left_out = []
    # One page at a time, so that a board which the visitor opens meanwhile does not queue behind them all.
    for done, number in enumerate(numbers):
        scan = desk.scan(file, number, patience=0)
        boards = file.sheet(number).boards
        blank = [board for board in boards if not board.found.drawn_on]
        solving = [desk.solve(board, patience=0) for board in blank]
        is_read = file.sheet(number).is_scanned or scan.error
        if not is_read or not all(task.finished.is_set() for task in solving):
            if document.page_count > 1:
                st.progress(done / len(numbers), f"Page {number}: {done} of {len(numbers)} done")
                st.button("Cancel", key="cancel-booklet", on_click=setattr, args=(file, "booklet", None))
            return
        solved = [result for board in blank if (result := desk.solved(board))]
        results += solved
        made_from += [(board.found, task.result) for board, task in zip(blank, solving, strict=True)]
        if scan.error or sum(result.solution is not None for result in solved) < len(boards):
            left_out.append(str(number))
    if document.page_count > 1:
        count = sum(result.solution is not None for result in results)
        rest = f" Not every board was solved on these pages: {', '.join(left_out)}." if left_out else ""
        text.quiet(f"{wording.counted(count, 'puzzle')} solved.{rest}")
    if results:
        # Streamlit forgets a deferred download at each run, and this button appears while runs still follow.
        if not file.solved_pdf or file.solved_pdf[0] != made_from:
            file.solved_pdf = made_from, pictures.solved_pdf(document, numbers, results)
        st.download_button(
            "Solved PDF",
            file.solved_pdf[1],
            f"{stem_of(file.source)}-solved.pdf",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
