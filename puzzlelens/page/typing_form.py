"""A field whose text becomes a change to the puzzle."""

from collections.abc import Callable

import streamlit as st

from puzzlelens.page import text
from puzzlelens.results.records import Found
from puzzlelens.results.wording import sentence
from solver.errors import InputError

LINE_PIXELS = 26
MOST_CHARACTERS = 20_000


def typing_form(
    key: str, label: str, value: str, change: Callable[[str], Found], *, lines: int = 1
) -> Found | None:
    """The changed puzzle, once text that can be used is saved. Other text stays, with the reason."""
    # The key holds the value, so that undo puts the text back too.
    key = f"{key}-{hash(value)}"
    with st.form(key, border=False):
        if lines > 1:
            typed = st.text_area(label, value, lines * LINE_PIXELS, key=f"typed-{key}")
        else:
            typed = st.text_input(label, value, key=f"typed-{key}", autocomplete="off")
        if not st.form_submit_button("Save", type="primary"):
            return None
        try:
            if len(typed) > MOST_CHARACTERS:
                raise InputError(f"the limit is {MOST_CHARACTERS} characters")
            return change(typed)
        except InputError as error:
            text.notice("bad", "That cannot be used", [sentence(str(error))])
    return None
