"""HullGrams on a tablet: a silhouette at true size, to lay real pieces on."""

import base64
from dataclasses import dataclass, field

import streamlit as st

from puzzlelens.actions.generating import generate_one, random_seed
from puzzlelens.actions.scanning import Wanted
from puzzlelens.page import text
from puzzlelens.results.wording import genre_name
from solver.catalogue import genre_of
from solver.silhouettes.figure import Ring
from solver.silhouettes.laying import meant_by, pieces_of
from solver.silhouettes.pieces import piece_named
from vision.draw.marks import PIECE_COLOURS
from vision.draw.piece_sheet import piece_sheet

INK = "#14181d"
BORDER = 4
"""Pixels round a drawing, for its lines."""


@dataclass
class Table:
    """Kept apart from the widgets, whose values Streamlit drops while they are not shown."""

    genre: str = "hullgrams-1"
    seed: int = field(default_factory=random_seed)
    unit: int = 110
    """Screen pixels to a side of 1."""
    revealed: bool = False

    def deal(self) -> None:
        self.seed, self.revealed = self.seed + 1, False


def table_game() -> None:
    table: Table = st.session_state.setdefault("table", Table())
    versions = meant_by("hullgrams", ())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        genre = st.segmented_control(
            "Version", versions, default=table.genre, required=True, format_func=genre_name, key="version"
        )
        if genre != table.genre:
            table.genre, table.revealed = genre, False
        st.button("Next", icon=":material/arrow_forward:", type="primary", on_click=table.deal)
        label = "Hide" if table.revealed else "Reveal"
        st.button(
            label,
            icon=":material/visibility:",
            on_click=setattr,
            args=(table, "revealed", not table.revealed),
        )
    dealt = generate_one(Wanted(table.genre), table.seed)
    stage = st.container()
    with st.expander("Your pieces", expanded=True):
        _pieces(table, pieces_of(dealt.puzzle))
    laid = dealt.solution.polygons if dealt.solution and table.revealed else ()
    with stage:
        text.quiet(
            f"{genre_of(table.genre).rules[0]} Lay them so that a rubber band round them makes this shape."
        )
        label = f"Silhouette {table.seed}{' with its pieces' * bool(laid)}"
        _at_true_size(label, table.unit, dealt.puzzle.figure.outlines[0], *laid)


def _pieces(table: Table, names: tuple[str, ...]) -> None:
    table.unit = st.slider(
        "Lay a piece on the shape below, and slide until it fits exactly", 30, 300, table.unit, key="unit"
    )
    _at_true_size("Your piece", table.unit, piece_named(names[0]).corners)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        side = st.number_input("No pieces? Print some, with a side of this many mm", 10, 60, 25, width=340)
        st.download_button(
            "Sheet of pieces",
            lambda: piece_sheet(names, side),
            f"{table.genre}-pieces.pdf",
            icon=":material/download:",
            on_click="ignore",
        )


def _at_true_size(label: str, unit: int, outline: Ring, *pieces: Ring) -> None:
    """`st.image` would shrink the picture to the column's width."""

    def polygon(ring: Ring, fill: str, stroke: str) -> str:
        points = " ".join(f"{x * unit + BORDER:.1f},{y * unit + BORDER:.1f}" for y, x in ring)
        return f'<polygon points="{points}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>'

    height, width = (round(max(numbers) * unit) + 2 * BORDER for numbers in zip(*outline, strict=True))
    shapes = [polygon(outline, INK, "none")]
    shapes += [polygon(ring, colour, "#fff") for ring, colour in zip(pieces, PIECE_COLOURS, strict=False)]
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{"".join(shapes)}</svg>'
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    st.html(
        f'<div class="true-size"><img alt="{label}" width="{width}" height="{height}" src="{source}"></div>'
    )
