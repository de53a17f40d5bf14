"""The visitor's files: how the last ones fared, going between them, and forgetting them."""

import streamlit as st

from puzzlelens.page import text
from puzzlelens.page.state.desk import MOST_BYTES, MOST_FILES, Desk
from puzzlelens.page.state.location import Location
from puzzlelens.page.state.visitors import KEPT_HOURS
from puzzlelens.results.wording import counted

KEPT = (
    "Your files and work are kept for this browser alone, in the memory of the computer that serves "
    f"this page, until {KEPT_HOURS} hours after your last visit or until it is stopped. There is room for "
    f"{MOST_FILES} files and {MOST_BYTES // 10**6} MB. This browser keeps a copy of your edits."
)


def batch_notice(desk: Desk) -> None:
    """It stays until it is dismissed, or other files are given."""
    if not desk.batch or (not desk.batch.errors and len(desk.batch.opened) < 2):
        return
    opened, errors = desk.batch
    total = len(opened) + len(errors)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        headline = f"Opened {len(opened)} of {counted(total, 'file')}" if total > 1 else "Could not open"
        text.notice("bad" if errors else "plain", headline, errors or ["They are listed under Files."])
        if st.button("Dismiss", type="tertiary"):
            desk.batch = None
            st.rerun()


def file_menu(desk: Desk, at: Location) -> None:
    ids = list(desk.files)
    label = (
        f"File {ids.index(at.file) + 1} of {len(ids)}" if at.file in ids and ids[1:] else f"Files: {len(ids)}"
    )
    with st.popover(label, key=f"files-{at.file}"):
        places = {f"{n}. {desk.files[key].source.name}": Location(file=key) for n, key in enumerate(ids, 1)}
        text.tabs("Your files", places, Location(file=at.file), "menu")
        text.quiet(KEPT)
        with st.container(horizontal=True):
            if at.file in ids and st.button("Forget this file"):
                desk.forget(at.file)
                Location().go()
            if st.button("Forget everything"):
                desk.forget()
                Location().go()
