"""Chooses a genre by its picture or by its name."""

from collections.abc import Sequence

import streamlit as st

from puzzlelens.page.sample_shelf import genre_picture
from puzzlelens.page.stale_controls import while_shown
from puzzlelens.page.tappable import Tile, gallery
from puzzlelens.results.wording import genre_name
from solver.catalogue import board_genres, genres_named
from solver.genre import Genre


def genre_choice(key: str, genres: Sequence[Genre] = ()) -> str:
    """Stays at the last that was picked, and starts at the first."""
    chosen: str = st.session_state.get(f"{key}-chosen", _ids(genres or board_genres())[0])
    if picked := genre_picker(key, f"Genre: {_label(chosen)}", chosen, genres):
        st.session_state[f"{key}-chosen"] = picked
        st.rerun()
    return chosen


def genre_picker(key: str, label: str, current: str | None, genres: Sequence[Genre] = ()) -> str | None:
    """A button that opens the choice. Returns a genre only on the run in which it is picked."""
    state, ids = st.session_state, _ids(genres or board_genres())
    # New keys after each pick close the popover and empty its controls.
    own = f"{key}-{state.get(f'{key}-picks', 0)}"

    def pick(genre_id: str | None) -> None:
        state[f"{key}-picked"], state[f"{key}-picks"] = genre_id, state.get(f"{key}-picks", 0) + 1

    popover = st.popover(label, icon=":material/category:", key=own, on_change="rerun")
    if popover.open:
        with popover, st.container(key=f"picker-{own}"):
            st.selectbox(
                "Find a genre by name",
                sorted(ids, key=lambda genre_id: _label(genre_id).lower()),
                None,
                format_func=_label,
                key=f"{own}-name",
                on_change=while_shown(lambda: pick(state[f"{own}-name"])),
                placeholder="Find by name",
                label_visibility="collapsed",
            )
            section = st.pills(
                "Section",
                list(dict.fromkeys(map(_section, ids))),
                default=_section(current if current and current in ids else ids[0]),
                required=True,
                key=f"{own}-section",
                label_visibility="collapsed",
            )
            shown = [genre_id for genre_id in ids if _section(genre_id) == section]
            tiles = [
                Tile(_label(each), genre_picture(genres_named(each)[0].id), _label(each), each == current)
                for each in shown
            ]
            gallery(f"{own}-{section}", "Genres", "cards", tiles, lambda index: pick(shown[index]))
    picked: str | None = state.pop(f"{key}-picked", None)
    return picked


def _ids(genres: Sequence[Genre]) -> list[str]:
    """A family of variants is offered as a whole too."""
    return list(dict.fromkeys(name for genre in genres for name in (genre.family, genre.id)))


def _section(genre_id: str) -> str:
    return genres_named(genre_id)[0].section


def _label(genre_id: str) -> str:
    return genre_name(genre_id) + (", any variant" if len(genres_named(genre_id)) > 1 else "")
