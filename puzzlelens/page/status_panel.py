"""How solving went, in words that give nothing away."""

import streamlit as st

from puzzlelens.actions.solving import refuse_untrusted
from puzzlelens.page import editing, text
from puzzlelens.page.desk import Desk
from puzzlelens.page.waiting import still_waiting
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import wording
from solver.errors import InputError

LONGER = 5


def status_panel(desk: Desk, board: Workspace) -> None:
    found = board.found
    if found.problem:
        text.notice(
            "bad", "This reading cannot be trusted", map(wording.sentence, (found.problem, *found.advice))
        )
        _vouch_button(board)
        return
    if board.awaits_clues:
        text.notice("plain", "No clues yet", ["The puzzle is solved afresh after each one that you add."])
        return
    if fault := _unfinished(board):
        text.notice("plain", "Not ready to solve", [wording.sentence(fault)])
        return
    task, solved = desk.solve(board), desk.solved(board)
    doing = "Found a solution. Making sure it is the only one…" if task.first else "Solving…"
    if found.suspected and task.error:
        text.notice("unsure", "This may be another kind of puzzle", wording.genre_lines(found))
        _vouch_button(board)
        return
    if still_waiting(desk.tasks, task, doing, "solve") or solved is None:
        return
    lines = wording.solution_notes(solved, spoilers=not desk.no_spoilers)
    is_sure = wording.is_settled(solved) and not wording.unconfirmed_lines(solved)
    tone: text.Tone = "good" if is_sure else "bad" if solved.status == "none" else "unsure"
    text.notice(tone, wording.status_line(solved), lines)
    if solved.status in ("solved", "timeout") and not wording.is_settled(solved):
        st.button("Try for longer", on_click=setattr, args=(board, "time_factor", board.time_factor * LONGER))
    notes = wording.reading_notes(solved, found)
    if found.drawn_on:
        notes.append("The board is already drawn on, and the ink may hide clues.")
    if notes:
        text.notice("unsure", "Check the reading", notes)


def _vouch_button(board: Workspace) -> None:
    found = board.found
    st.button(
        f"I have checked it: solve it as {wording.candidate_names(found)}",
        on_click=lambda: board.edit(editing.vouched_for(found)),
    )


def _unfinished(board: Workspace) -> str | None:
    """What a typed board still lacks. A reading's faults may yet be repaired by solving."""
    try:
        refuse_untrusted(board.found)
    except InputError as fault:
        # The example that follows is of a puzzle file.
        return str(fault).partition(", as in ")[0]
    return None
