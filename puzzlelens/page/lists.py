"""The lists beside a board, shown with their doubts and edited as text."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from puzzlelens.page import editing, text
from puzzlelens.page.backdrop import whole_page
from puzzlelens.page.desk import Desk
from puzzlelens.page.typing_form import typing_form
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import wording
from solver.catalogue import layout_of
from solver.clues.banks import CrossingWords, Fleet, Pairs, Pieces, SymbolRange, Words
from solver.clues.kind import Kind, entry_for
from solver.puzzle.doubt import Doubt
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Entry, Puzzle

PROMPTS: dict[type[Kind], tuple[str, int]] = {
    Fleet: ("The length of each, such as 4 3 3 2", 1),
    SymbolRange: ("A range such as A-C, or each one", 1),
    Pairs: ("Each pair, such as 0-0 0-1 1-1", 5),
    Words: ("One to a line", 12),
    CrossingWords: ("Two words that cross to a line, such as OAK@ELK", 12),
    Pieces: ("Each piece in rows, with - for no cell and a blank line after it", 12),
}
"""With the number of lines to type in."""


def _doubts_in(key: str, doubts: Sequence[Doubt]) -> list[Doubt]:
    return [doubt for doubt in doubts if isinstance(doubt.cell, Entry) and doubt.cell.bank == key]


def bank_panel(board: Workspace, puzzle: Puzzle, doubts: Sequence[Doubt]) -> None:
    for bank in layout_of(puzzle).banks:
        entries, name = puzzle.banks.get(bank.key, ()), bank.key.capitalize()
        # A repair may have moved the entries, so they are known by their text.
        doubted = {
            t for doubt in _doubts_in(bank.key, doubts) for t in (doubt.repaired_to or doubt.read).split()
        }
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                text.row(name, f"{len(entries)} listed" if entries else "None listed")
                edit = partial(setattr, board, "editing", Entry(bank.key, 0))
                st.button(f"Edit {bank.key}", icon=":material/edit:", type="tertiary", on_click=edit)
            if entries:
                text.chips(name, ((entry, "doubted" if entry in doubted else "") for entry in entries))


def bank_reminder(puzzle: Puzzle, work: Marks) -> None:
    """The photo is cut to the board, so the lists go beside it. Words that are marked are struck out."""
    done = {wording.word_along(puzzle, path) for path in work.paths}
    for key, entries in puzzle.banks.items():
        if entries:
            with st.container(gap="xxsmall"):
                text.quiet(key.capitalize())
                text.chips(key.capitalize(), ((entry, "done" if entry in done else "") for entry in entries))


def bank_dialog(desk: Desk, board: Workspace, puzzle: Puzzle, doubts: Sequence[Doubt], key: str) -> None:
    found = board.found
    bank = next(bank for bank in layout_of(puzzle).banks if bank.key == key)
    prompt, height = entry_for(bank, PROMPTS)
    separator = "\n\n" if isinstance(bank, Pieces) else "\n" if isinstance(bank, Words) else " "
    page = desk.page_of(found) if found.reading else None

    def body() -> None:
        form, *beside = st.columns([2, 3] if page else 1, gap="medium")
        with form:
            if lines := [wording.doubt_line(doubt, found.puzzle) for doubt in _doubts_in(key, doubts)]:
                text.notice("unsure", "Check these", lines)
            changed = typing_form(
                f"bank-{board.id}-{key}",
                prompt + ". The order within a pair counts" * (isinstance(bank, Pairs) and bank.ordered),
                separator.join(puzzle.banks.get(key, ())),
                partial(editing.with_bank, found, bank),
                lines=height,
            )
        if changed:
            board.edit(changed)
            st.rerun()
        if page:
            beside[0].html(f'<img class="whole-page" alt="Your page" src="{whole_page(page.picture).url}">')

    dismiss = partial(setattr, board, "editing", None)
    st.dialog(key.capitalize(), width="large" if page else "small", on_dismiss=dismiss)(body)()
