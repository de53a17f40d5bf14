"""Tokens offered as pictures."""

from collections.abc import Callable, Sequence

import streamlit as st

from puzzlelens.page.backdrop import token_picture
from puzzlelens.page.tappable import Tile, gallery
from puzzlelens.wording import token_name
from solver.puzzle import EMPTY, OUTSIDE, Puzzle
from vision.drawing.board import layout_of

LARGEST_PICTURED = 12
"""A big board allows hundreds of numbers. The rare large ones go in a list."""
CAPTIONS = {EMPTY: "empty", OUTSIDE: "no cell"}


def listed_symbols(puzzle: Puzzle) -> list[str]:
    """Those that a range beside the board allows."""
    banks = [bank.key for bank in layout_of(puzzle).banks if bank.holds == "symbols"]
    return [symbol for key in banks for symbol in puzzle.banks.get(key, ())]


def palette(
    key: str, genre: str, tokens: Sequence[str], current: str, on_pick: Callable[[str], None]
) -> None:
    large = [
        token for token in tokens if token.strip("()").isdigit() and int(token.strip("()")) > LARGEST_PICTURED
    ]
    listed = large if len(large) > LARGEST_PICTURED else []
    pictured = [token for token in tokens if token not in listed or token == current]
    tiles = [
        Tile(token_name(token), token_picture(genre, token), CAPTIONS.get(token, ""), token == current)
        for token in pictured
    ]
    gallery(key, "Palette", "palette", tiles, lambda index: on_pick(pictured[index]))
    if listed:
        st.selectbox(
            "A larger number",
            listed,
            None,
            format_func=lambda token: f"{token.strip('()')} in a circle" if token.startswith("(") else token,
            key=f"{key}-larger",
            on_change=lambda: on_pick(st.session_state[f"{key}-larger"] or current),
            placeholder="A larger number",
            label_visibility="collapsed",
        )
