"""Controls for a genre and a size, which several screens share."""

import streamlit as st

from puzzlelens.wording import genre_name
from solver.catalogue import all_genres, board_genres, genres_named

SMALLEST_SIDE = 2


def genre_choice(key: str) -> str:
    return st.selectbox("Genre", _genre_ids(), format_func=_label, key=key)


def figure_genre_choice(current: str) -> str:
    ids = [genre.id for genre in all_genres() if genre.layout.silhouette]
    return st.selectbox("Genre", ids, ids.index(current), format_func=genre_name)


def genre_change(key: str, current: str | None, placeholder: str) -> str | None:
    """`current` is None while the genre is open."""
    ids = _genre_ids()
    index = ids.index(current) if current else None
    return st.selectbox("Genre", ids, index, format_func=_label, key=key, placeholder=placeholder)


def _genre_ids() -> list[str]:
    """Families of variants come first, and are offered as a whole too."""
    genres = sorted(board_genres(), key=lambda genre: -len(genres_named(genre.family)))
    return list(dict.fromkeys(name for genre in genres for name in (genre.family, genre.id)))


def size_choice(key: str, genre: str, rows: int, columns: int) -> tuple[int, int]:
    layout = genres_named(genre)[0].layout

    def side(label: str, value: int) -> int:
        usable = min(max(value, SMALLEST_SIDE), layout.max_size)
        return st.number_input(
            label, SMALLEST_SIDE, layout.max_size, usable, key=f"{key}-{label}-{layout.max_size}"
        )

    if layout.square:
        return (size := side("Rows and columns", rows)), size
    with st.container(horizontal=True, wrap=False):
        return side("Rows", rows), side("Columns", columns)


def _label(genre_id: str) -> str:
    return genre_name(genre_id) + (", any variant" if len(genres_named(genre_id)) > 1 else "")
