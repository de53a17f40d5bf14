"""Controls that change a whole board at once. Each makes a new version of it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from puzzlelens.files.sources import MOST_TEXT_BYTES, text_in
from puzzlelens.page import text
from puzzlelens.page.editing import changes, reshaping
from puzzlelens.page.editing.blanks import size_of
from puzzlelens.page.editing.clue_entries import MOST_CHARACTERS
from puzzlelens.page.panels.size import size_choice
from puzzlelens.page.state.desk import page_of
from puzzlelens.page.state.location import Location
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results import wording
from puzzlelens.results.records import Found
from solver.catalogue import genre_of, genres_named, layout_of
from solver.clues.in_cells import Letters
from solver.errors import InputError
from solver.files.board_file import grid_text
from solver.puzzle.options import Option


def whole_board_panel(board: Workspace, at: Location) -> None:
    found, page = board.found, page_of(board.found)
    with st.container(horizontal=True, gap="xsmall"):
        genre = "Choose the genre" if found.turned_down else f"Genre: {wording.candidate_names(found)}"
        text.link(genre, at.but(picking="1"))
        for label, steps in (("Turn left", 1), ("Turn right", -1)) if reshaping.can_turn(found) else ():
            if st.button(label):
                _change(board, partial(reshaping.turned, found, steps, page))
    if reshaping.can_resize(found):
        now = size_of(found.puzzle)
        # The key holds the size, so that undo puts the controls back too.
        key = f"size-{board.id}-{now}"
        with (
            st.form(key, border=False),
            st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
        ):
            size = size_choice(key, found.candidates[0], *now)
            is_asked = st.form_submit_button("Change size")
        if is_asked and size != now:
            _change(board, partial(reshaping.resized, found, *size, page))
    _typed_grid(board)


def change_genre(board: Workspace, genre: str) -> None:
    found = board.found
    if not found.turned_down and found.candidates == tuple(each.id for each in genres_named(genre)):
        return
    changed = reshaping.with_genre(found, genre, page_of(found))
    is_other = genre_of(changed.candidates[0]).family != genre_of(found.candidates[0]).family
    board.add_version(changed, reshapes=is_other, remark=_remark(found, changed))


def list_upload(board: Workspace, option: Option) -> None:
    """For an option that is a list, which may be too long to type."""
    found, key = board.found, f"{board.id}-{option.key}-{len(board.versions)}"
    value = found.puzzle.option(option)
    with st.expander(f"Take the {option.key} from a text file"):
        file = st.file_uploader(
            "A text file, one to a line", key=key, max_upload_size=MOST_TEXT_BYTES // 10**6
        )
        if file:
            _change(
                board, lambda: changes.with_option(found, option, text_in(file.getvalue())), reshapes=False
            )
        if len(value) > MOST_CHARACTERS and st.button(
            f"Remove all {len(value.splitlines()):,}", key=f"no-{key}"
        ):
            _change(board, partial(changes.with_option, found, option, ""), reshapes=False)


def _typed_grid(board: Workspace) -> None:
    """For pasting a grid, and for letters that the keypad lacks."""
    found, layout = board.found, layout_of(board.found.puzzle)
    if not (layout.surface.full or layout.has(Letters)):
        return
    rows = grid_text(found.puzzle.grid, layout).rstrip() if found.puzzle.clues else ""
    label = "A row to a line" + ", with . for an empty cell" * (not layout.surface.full)
    label += " and # for a black one" * layout.surface.ragged
    with st.expander("Type or paste the grid"), st.form(f"rows-{board.id}", border=False):
        typed = st.text_area(label, rows, 200, MOST_CHARACTERS, key=f"rows-{board.id}-{hash(rows)}")
        if st.form_submit_button("Use this grid"):
            _change(board, partial(changes.with_rows, found, typed), reshapes=False)


def _change(board: Workspace, change: Callable[[], Found], *, reshapes: bool = True) -> None:
    before = board.found
    try:
        after = change()
    except InputError as error:
        text.notice("bad", "That cannot be used", [wording.sentence(str(error))])
        return
    is_resized = size_of(before.puzzle) != size_of(after.puzzle)
    remark = _remark(before, after) if reshapes else ""
    board.add_version(after, reshapes=reshapes or is_resized, remark=remark)
    st.rerun()


def _remark(before: Found, after: Found) -> str:
    if before.reading:
        is_read_again = after.puzzle.printed != before.puzzle.printed
        return "The photo was read again. Undo brings back what you had." * is_read_again
    return reshaping.losses(before.puzzle, after.puzzle)
