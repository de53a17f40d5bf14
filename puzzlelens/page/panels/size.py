"""The controls for a board's size, which several screens share."""

import streamlit as st

from solver.catalogue import genres_named
from solver.clues.grids import TWIN_GAP, Hexagons, TwinSquares

SMALLEST_SIDE = 2


def size_choice(key: str, genre: str, rows: int, columns: int) -> tuple[int, int]:
    """As `blanks.blank` takes it."""
    layout = genres_named(genre)[0].layout

    def side(label: str, value: int, largest: int = layout.max_size) -> int:
        usable = min(max(value, SMALLEST_SIDE), largest)
        return st.number_input(label, SMALLEST_SIDE, largest, usable, key=f"{key}-{label}-{largest}")

    if layout.has(Hexagons):
        across = 2 * side("Cells along each side", rows // 2 + 1, (layout.max_size + 1) // 2) - 1
        return across, across
    if layout.surface.square:
        return (size := side("Rows and columns", rows)), size
    with st.container(horizontal=True, wrap=False):
        if layout.has(TwinSquares):
            return side("Rows", rows), side("Columns in each", columns, (layout.max_size - TWIN_GAP) // 2)
        return side("Rows", rows), side("Columns", columns)
