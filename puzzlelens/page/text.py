"""Text and links on the page. Streamlit reads most labels as Markdown, so users' text goes through here."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Literal, NamedTuple

import streamlit as st

from puzzlelens.page.state.location import Location
from puzzlelens.results.wording import printable

Tone = Literal["good", "plain", "unsure", "bad", "working"]


class Card(NamedTuple):
    label: str
    picture: str
    to: Location
    caption: str
    is_current: bool = False


def for_page(text: str) -> str:
    return printable(text).replace(" (--genre)", "")


def safe(text: str) -> str:
    return escape(for_page(text))


def notice(tone: Tone, headline: str, lines: Iterable[str] = ()) -> None:
    details = "".join(f"<p>{safe(line)}</p>" for line in lines)
    role = "alert" if tone == "bad" else "status"
    st.html(f'<div class="notice {tone}" role="{role}"><strong>{safe(headline)}</strong>{details}</div>')


def title(headline: str, detail: str) -> None:
    st.html(f'<div class="title"><h2>{safe(headline)}</h2><p>{safe(detail)}</p></div>')


def quiet(line: str) -> None:
    st.html(f'<p class="quiet">{safe(line)}</p>')


def points(heading: str, lines: Iterable[str]) -> None:
    items = "".join(f"<li>{safe(line)}</li>" for line in lines)
    st.html(f'<div class="points"><strong>{safe(heading)}</strong><ul>{items}</ul></div>')


def row(headline: str, detail: str) -> None:
    st.html(f'<div class="title"><strong>{safe(headline)}</strong><p>{safe(detail)}</p></div>')


def link(label: str, to: Location | str, *, primary: bool = False) -> None:
    """To a screen, or to the address of a download. It looks like a button."""
    target = f'href="{escape(to.link)}"' if isinstance(to, Location) else f'href="{escape(to)}" download'
    st.html(f'<a class="button{" primary" * primary}" {target}>{safe(label)}</a>', width="content")


def tabs(label: str, places: Mapping[str, Location], current: Location, kind: str = "tabs") -> None:
    links = "".join(
        f'<a href="{escape(to.link)}"{_CURRENT * (to == current)}>{safe(name)}</a>'
        for name, to in places.items()
    )
    st.html(f'<nav class="{kind}" aria-label="{safe(label)}">{links}</nav>')


def gallery(label: str, cards: Iterable[Card], kind: str = "cards") -> None:
    links = "".join(
        f'<a href="{escape(card.to.link)}" aria-label="{safe(card.label)}"{_CURRENT * card.is_current}>'
        f'<img alt="" loading="lazy" src="{escape(card.picture)}"><span>{safe(card.caption)}</span></a>'
        for card in cards
    )
    heading = f'<p class="quiet">{safe(label)}</p>' * (kind == "cards")
    st.html(
        f'<nav class="gallery" aria-label="{safe(label)}">{heading}<div class="{kind}">{links}</div></nav>'
    )


_CURRENT = ' aria-current="page"'
