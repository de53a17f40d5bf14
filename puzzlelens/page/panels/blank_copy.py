"""Takes a sheet's clues from the blank booklet or a puzzle file, for when ink hides them."""

import streamlit as st

from puzzlelens.actions.blanks import matched
from puzzlelens.actions.checking import blank_puzzle
from puzzlelens.actions.scanning import scan_page
from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.files.sources import MAX_BYTES, open_bytes, page_numbers
from puzzlelens.page import text
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.tasks import Task
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results.records import Found
from puzzlelens.results.wording import sentence
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle


def blank_copy_panel(desk: Desk, board: Workspace) -> None:
    found = board.found
    with st.expander("Does ink hide the clues?"):
        file = st.file_uploader(
            "Take them from the blank booklet or a puzzle file",
            key=f"blank-{board.id}-{len(board.versions)}",
            max_upload_size=MAX_BYTES // 10**6,
        )
    if file is None:
        return

    def work(task: Task[Found]) -> Found:
        blanks: list[Puzzle] = []
        source = open_bytes(file.getvalue(), file.name)
        for number in page_numbers(source, None):
            if task.cancel.is_set():
                return found
            usable = (
                each for each in scan_page(source, number).found if not (each.is_inked_over or each.problem)
            )
            blanks += [blank_puzzle(each, TIME_LIMIT, task.cancel) for each in usable]
        if not blanks:
            raise InputError(f"no blank puzzle was found in {file.name}")
        return matched(found, None, blanks)

    task = desk.tasks.get(("blank", found, file.file_id), work)
    if task.result:
        # A new pad, since the ink is read again against the true clues.
        board.add_version(task.result, reshapes=True)
        st.rerun()
    if task.error:
        text.notice("bad", "That did not work", [sentence(task.error)])
    else:
        text.notice("working", "Looking for this puzzle…")
