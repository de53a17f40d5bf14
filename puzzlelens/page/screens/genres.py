"""Chooses a genre by its picture or by its name. The choice comes back in the address."""

from collections.abc import Sequence

import streamlit as st

from puzzlelens.page import text
from puzzlelens.page.panels.samples import genre_picture
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.location import Location
from puzzlelens.results.wording import genre_name
from solver.catalogue import genres_named
from solver.genre import Genre

AUTOMATIC = "automatic"


def genres_screen(desk: Desk, at: Location, genres: Sequence[Genre], *, automatic: bool = False) -> None:
    back = at.but(picking="")
    part = "choice" if at.file and at.view != "corners" else "genre"
    with st.container(horizontal=True, vertical_alignment="center"):
        text.title("Choose the genre", "")
        if automatic:
            text.link("Automatic", back.but(choice=AUTOMATIC))
        text.link("Back", back)
    st.html(
        '<input class="filter" type="search" aria-label="Find a genre by name" placeholder="Find by name">'
    )
    sections: dict[str, list[text.Card]] = {}
    for name in offered(genres):
        first = genres_named(name)[0]
        card = text.Card(label(name), genre_picture(desk, first.id), back.but(**{part: name}), label(name))
        sections.setdefault(first.section, []).append(card)
    for section, cards in sections.items():
        text.gallery(section, cards)


def offered(genres: Sequence[Genre]) -> list[str]:
    """A family of variants is offered as a whole too."""
    return list(dict.fromkeys(name for genre in genres for name in (genre.family, genre.id)))


def picked(at: Location, genres: Sequence[Genre]) -> str:
    """The first, until another is picked."""
    return at.genre if at.genre in offered(genres) else offered(genres)[0]


def label(genre_id: str) -> str:
    return genre_name(genre_id) + (", any variant" if len(genres_named(genre_id)) > 1 else "")
