"""What marks stand for, so that a picture and the terminal draw them alike."""

from typing import Literal

from solver.clues.banks import Words
from solver.clues.borders import Areas
from solver.clues.grids import Dots
from solver.clues.in_cells import BlackNumbers, Letters, Numbers
from solver.clues.layout import Layout
from solver.clues.shape_banks import StrokeShapes, ValuedShips
from solver.puzzle.symbols import SHIP_PARTS
from solver.puzzle.tokens import TREE

Emblem = Literal["star", "lamp", "tent"]

PAINTS = {
    "black": "#000000",
    "red": "#d7262b",
    "orange": "#f7941e",
    "yellow": "#ffe21f",
    "green": "#22a046",
    "blue": "#1f63c8",
    "purple": "#8a3bb0",
}
"""For each of `solver.puzzle.tokens.COLOURS`."""


def marks_words(layout: Layout) -> bool:
    """Whether a path stands for a word."""
    return "paths" in layout.marks and layout.has(Words)


def marks_ships(layout: Layout) -> bool:
    """Whether shaded cells stand for ships."""
    return layout.has(ValuedShips) or not SHIP_PARTS.keys().isdisjoint(layout.symbols)


def marks_sides(layout: Layout) -> bool:
    """Whether a wall stands for a line along the side of a cell, which may be on the outline."""
    return layout.has(Dots, StrokeShapes)


def marks_links(layout: Layout) -> bool:
    """Whether each path joins two equal clues, and so needs a colour of its own."""
    return layout.marks == ("paths",) and layout.has(Numbers) and layout.has(Letters)


def emblem_of(layout: Layout) -> Emblem | None:
    """The picture that stands in a shaded cell, in the place of the shading."""
    if layout.has(BlackNumbers):
        return "lamp"
    if TREE in layout.symbols:
        return "tent"
    return "star" if layout.clues == (Areas(),) else None
