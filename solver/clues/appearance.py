"""What marks stand for, so that a picture and the terminal draw them alike."""

from solver.clues.banks import Words
from solver.clues.layout import Layout
from solver.puzzle.symbols import SHIP_PARTS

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
    return not SHIP_PARTS.keys().isdisjoint(layout.symbols)
