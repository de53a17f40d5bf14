"""Keeps a control that has left the page from acting again.

The browser sends a control's value until it hears that the run without it is over. Streamlit has by then
forgotten that value but not the callback, so it takes the old value for a change.
"""

from collections.abc import Callable

import streamlit as st

BEGUN, FINISHED = "run-begun", "run-finished"


def begin_run() -> None:
    st.session_state[BEGUN] = st.session_state.get(BEGUN, 0) + 1


def end_run() -> None:
    st.session_state[FINISHED] = st.session_state[BEGUN]


def while_shown(on_change: Callable[[], None]) -> Callable[[], None]:
    drawn_in = st.session_state[BEGUN]

    def guarded() -> None:
        if drawn_in >= st.session_state.get(FINISHED, 0):
            on_change()

    return guarded
