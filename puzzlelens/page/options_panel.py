"""What the visitor says of a puzzle that its print does not."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from puzzlelens.files.sources import MOST_TEXT_BYTES, text_in
from puzzlelens.page import editing, text
from puzzlelens.page.stale_controls import while_shown
from puzzlelens.page.typing_form import MOST_CHARACTERS, typing_form
from puzzlelens.page.workspace import Workspace
from puzzlelens.results.wording import sentence
from solver.catalogue import genres_named
from solver.errors import InputError
from solver.puzzle.options import YES, Option


def options_panel(board: Workspace) -> None:
    options = genres_named(board.found.puzzle.genre)[0].options
    if not options or board.found.turned_down:
        return
    with st.container(border=True, gap="small"):
        text.row("Options", "These are not read from the print. Set them as your puzzle's rules say.")
        for option in options:
            value, name = board.found.puzzle.option(option), f"option-{board.id}-{option.key}"
            if option.kind == "flag":
                key = _key_showing(name, value == YES)
                st.toggle(option.label, value == YES, key=key, on_change=_taker(board, option, key))
            elif option.kind == "number":
                key, least, most = _key_showing(name, int(value)), option.numbers[0], option.numbers[-1]
                changed = _taker(board, option, key)
                st.number_input(option.label, least, most, int(value), key=key, on_change=changed)
            else:
                # The key holds the value, so that undo puts the list back too.
                _lines(board, option, value, f"{name}-{hash(value)}")


def _key_showing(name: str, value: int) -> str:
    """A new key puts the control back after an undo.

    Its own edits keep the key: a field that is replaced while in use stands twice, and shifts what is below.
    """
    renewals = st.session_state.setdefault(name, 0)
    if st.session_state.get(f"{name}-{renewals}", value) != value:
        st.session_state[name] += 1
    return f"{name}-{st.session_state[name]}"


def _taker(board: Workspace, option: Option, key: str) -> Callable[[], None]:
    return while_shown(lambda: board.edit(editing.with_option(board.found, option, st.session_state[key])))


def _lines(board: Workspace, option: Option, value: str, key: str) -> None:
    change, count = partial(editing.with_option, board.found, option), len(value.splitlines())
    with st.expander(f"{option.label} ({f'{count:,}' if count else 'none'})"):
        if len(value) > MOST_CHARACTERS:
            changed = change("") if st.button("Remove the list", key=f"{key}-remove") else None
        else:
            changed = typing_form(key, "One to a line", value, change, lines=5)
        file = st.file_uploader(
            "Or from a text file",
            key=f"{key}-file-{len(board.history)}",
            max_upload_size=MOST_TEXT_BYTES // 10**6,
        )
        try:
            changed = change(text_in(file.getvalue())) if file else changed
        except InputError as error:
            text.notice("bad", "That cannot be used", [sentence(str(error))])
    if changed:
        board.edit(changed)
        st.rerun()
