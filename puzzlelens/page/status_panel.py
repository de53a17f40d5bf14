"""How solving went, in words that give nothing away."""

import streamlit as st

from puzzlelens import wording
from puzzlelens.page import editing, text
from puzzlelens.page.desk import Desk
from puzzlelens.page.waiting import still_waiting
from puzzlelens.page.workspace import Workspace

TONES: dict[str, text.Tone] = {"unique": "good", "none": "bad"}
LONGER = 5


def status_panel(desk: Desk, board: Workspace) -> None:
    found = board.found
    if found.problem:
        text.notice(
            "bad", "This reading cannot be trusted", map(wording.sentence, (found.problem, *found.advice))
        )
        st.button("I have checked it: solve it", on_click=lambda: board.edit(editing.vouched_for(found)))
        return
    if board.awaits_clues:
        text.notice("plain", "No clues yet", ["The puzzle is solved afresh after each one that you add."])
        return
    task, solved = desk.solve(board), desk.solved(board)
    doing = "Found a solution. Making sure it is the only one…" if task.first else "Solving…"
    if still_waiting(desk.tasks, task, doing, "solve") or solved is None:
        return
    text.notice(
        TONES.get(solved.status, "unsure"), wording.STATUSES[solved.status], wording.solution_notes(solved)
    )
    if solved.status in ("solved", "timeout"):
        st.button("Try for longer", on_click=setattr, args=(board, "time_factor", board.time_factor * LONGER))
    notes = wording.reading_notes(solved, found)
    if found.drawn_on:
        notes.append("The board is already drawn on, and the ink may hide clues.")
    if notes:
        text.notice("unsure", "Check the reading", notes)
