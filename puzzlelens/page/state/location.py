"""Which screen is shown. It is all in the address, so that reloading, Back and Forward need nothing more."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st


@dataclass(frozen=True)
class Location:
    way: str = ""
    """The tab of the first screen."""
    shelf: str = ""
    sample: str = ""
    seed: str = ""
    sliding: str = ""
    """Whether the game of HullGrams deals its harder figures."""
    file: str = ""
    page: str = ""
    board: str = ""
    view: str = ""
    """Of a board, or `page` for the whole page, or `corners`."""
    genre: str = ""
    """Of a board that is yet to be made."""
    picking: str = ""
    choice: str = ""
    """A genre to change to. Like `sample`, it is an order, and leaves the address once it is carried out."""

    @classmethod
    def of(cls, query: Mapping[str, str]) -> "Location":
        return cls(*(query.get(field.name, "") for field in fields(cls)))

    @property
    def query(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    @property
    def link(self) -> str:
        return f"?{urlencode(self.query)}"

    def but(self, **parts: str) -> "Location":
        return replace(self, **parts)

    def on_page(self, view: str = "page") -> "Location":
        return Location(file=self.file, page=self.page, view=view)

    def go(self) -> NoReturn:
        st.query_params.from_dict(self.query)
        st.rerun()


def number_in(text: str, default: int) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else default
