"""Shows work in progress, with a way to cancel it."""

from typing import Any

import streamlit as st

from puzzlelens.page import text
from puzzlelens.page.tasks import Task, Tasks
from puzzlelens.results.wording import sentence

POLL_SECONDS = 0.3


def still_waiting(tasks: Tasks, task: Task[Any], doing: str, key: str) -> bool:
    """Shows the progress, the error or the cancellation, if there is no result to show."""
    if task.stopped:
        text.notice("plain", "Cancelled")
        st.button(
            "Carry on", key=f"resume-{key}", icon=":material/play_arrow:", on_click=tasks.resume, args=(task,)
        )
    elif task.error:
        text.notice("bad", "That did not work", [sentence(task.error)])
    elif task.result is None:
        st.html(f'<div class="notice plain working" role="status"><strong>{doing}</strong></div>')
        st.button("Cancel", key=f"cancel-{key}", icon=":material/close:", on_click=task.stop)
    else:
        return False
    return True


def watch(tasks: Tasks) -> None:
    """Runs the page again when work that it is waiting for has moved on."""

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        if tasks.has_news:
            st.rerun()

    if tasks.is_waiting:
        with st.container(key="poller"):
            poll()
