"""Text on the page. Streamlit reads most labels as Markdown, so whatever a user wrote goes through here."""

from collections.abc import Iterable
from html import escape
from typing import Literal

import streamlit as st

from puzzlelens.results.wording import printable

Tone = Literal["good", "plain", "unsure", "bad"]


def _safe(text: str) -> str:
    return escape(printable(text))


def notice(tone: Tone, headline: str, lines: Iterable[str] = ()) -> None:
    details = "".join(f"<p>{_safe(line)}</p>" for line in lines)
    role = "alert" if tone == "bad" else "status"
    st.html(f'<div class="notice {tone}" role="{role}"><strong>{_safe(headline)}</strong>{details}</div>')


def title(headline: str, detail: str) -> None:
    st.html(f'<div class="title"><h2>{_safe(headline)}</h2><p>{_safe(detail)}</p></div>')


def quiet(line: str) -> None:
    st.html(f'<p class="quiet">{_safe(line)}</p>')


def chips(label: str, entries: Iterable[tuple[str, Literal["", "doubted", "done"]]]) -> None:
    items = "".join(
        f'<li class="{state}">{_safe(entry)}{" ?" * (state == "doubted")}</li>' for entry, state in entries
    )
    st.html(f'<ul class="chips" aria-label="{_safe(label)}">{items}</ul>')


def points(heading: str, lines: Iterable[str]) -> None:
    items = "".join(f"<li>{_safe(line)}</li>" for line in lines)
    st.html(f'<div class="points"><strong>{_safe(heading)}</strong><ul>{items}</ul></div>')


def row(headline: str, detail: str) -> None:
    st.html(f'<div class="title"><strong>{_safe(headline)}</strong><p>{_safe(detail)}</p></div>')
