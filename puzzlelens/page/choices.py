"""Controls for a genre and a size, which several screens share."""

import streamlit as st

from puzzlelens.wording import genre_name
from solver.catalogue import all_genres, genres_named

SMALLEST_SIDE = 2


def genre_choice(key: str, current: str | None = None) -> str:
    """Offers each family of variants as a whole too."""
    ids = list(dict.fromkeys(name for genre in all_genres() for name in (genre.family, genre.id)))
    return st.selectbox(
        "Genre", ids, ids.index(current) if current in ids else 0, format_func=_label, key=key
    )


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
