"""Tokens offered as pictures."""

from collections.abc import Callable, Sequence

import streamlit as st

from puzzlelens.page.backdrop import token_picture
from puzzlelens.page.stale_controls import while_shown
from puzzlelens.page.tappable import Tile, gallery
from puzzlelens.results.wording import token_name
from solver.catalogue import layout_of
from solver.clues.banks import SymbolRange
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Puzzle
from solver.puzzle.tokens import COLOURS, GREY, IN, OUT

MOST_PICTURED = 48
LARGEST_PICTURED = 12
"""A big board allows hundreds of numbers. Among so many, the rare large ones go in a list."""
CAPTIONS = {EMPTY: "empty", OUTSIDE: "no cell", **{name: name for name in (GREY, IN, OUT, *COLOURS)}}


def listed_symbols(puzzle: Puzzle) -> list[str]:
    """Those that a range beside the board allows."""
    banks = [bank.key for bank in layout_of(puzzle).all(SymbolRange)]
    return [symbol for key in banks for symbol in puzzle.banks.get(key, ())]


def palette(
    key: str, puzzle: Puzzle, tokens: Sequence[str], current: str, on_pick: Callable[[str], None]
) -> None:
    large = [
        token for token in tokens if token.strip("()").isdigit() and int(token.strip("()")) > LARGEST_PICTURED
    ]
    listed = large if len(large) > LARGEST_PICTURED and len(tokens) > MOST_PICTURED else []
    pictured = [token for token in tokens if token not in listed or token == current]
    tiles = [
        Tile(
            token_name(token),
            token_picture(puzzle.genre, token, puzzle.tiling),
            CAPTIONS.get(token, ""),
            token == current,
        )
        for token in pictured
    ]
    gallery(key, "Palette", "palette", tiles, lambda index: on_pick(pictured[index]))

    def pick_listed() -> None:
        # Emptied, so that the same number can be picked again for another cell.
        token, st.session_state[f"{key}-larger"] = st.session_state[f"{key}-larger"], None
        on_pick(token or current)

    if listed:
        st.selectbox(
            "A larger number",
            listed,
            None,
            format_func=lambda token: f"{token.strip('()')} in a circle" if token.startswith("(") else token,
            key=f"{key}-larger",
            on_change=while_shown(pick_listed),
            placeholder="A larger number",
            label_visibility="collapsed",
        )
