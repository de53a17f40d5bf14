"""Mounts the parts of the page that run in the browser. `browser/types.js` describes their data."""

from functools import cache
from typing import Any

import streamlit as st

from puzzlelens.page.server import BROWSER_PATH
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.location import Location

_SYNC = "sync"


def mount(part: str, **data: object) -> None:
    _component()(key=part, data={"part": part, **data}, on_report_change=lambda: None)


def take_report(desk: Desk) -> None:
    """The browser reports the whole of each draft that has changed, so a report may be taken many times."""
    report = st.session_state.get(_SYNC, {}).get("report") or {}
    for state in report.get("drafts", ()):
        if draft := desk.drafts.get(state["id"]):
            draft.take(state)


def acknowledge(desk: Desk, shown: Location) -> None:
    """Tells the browser what has arrived, so that it repeats the rest."""
    mount(
        _SYNC, revisions={key: draft.revision for key, draft in dict(desk.drafts).items()}, shown=vars(shown)
    )


@cache
def _component() -> Any:
    # Streamlit runs a component from a blob, which has no address for imports to be relative to.
    # It takes a script of one line for the name of a file.
    script = f'export default\n(await import(location.origin + "{BROWSER_PATH}/main.js")).mount;'
    return st.components.v2.component("puzzlelens", js=script, isolate_styles=False)
