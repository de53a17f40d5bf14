"""The spelling of tokens that are more than a number or a letter."""

import re

from solver.puzzle.tiling import HEX_DIRECTIONS, Cell

CIRCLE, SPOT, GREY = "circle", "spot", "grey"
"""A white circle or stone, a black one, and a grey cell with nothing in it."""
TREE = "tree"
SIGNS = {"plus": "+", "minus": "\N{MINUS SIGN}", "times": "\N{MULTIPLICATION SIGN}", "divide": "/"}
SIGNS |= {"equals": "=", "open": "(", "close": ")"}
"""With how each is printed. They have names, as `-` and `/` mean other things in a grid."""
IN, OUT = "in", "out"
"""Arrows at the ends of lines, which point at the board and away from it."""
ARROWS = {"arrow-n": (-1, 0), "arrow-e": (0, 1), "arrow-s": (1, 0), "arrow-w": (0, -1)}
"""In cells, with the steps that they point along."""
LESS, GREATER = "<", ">"
"""On an edge, these compare its first cell with its second."""
COLOURS = ("black", "red", "orange", "yellow", "green", "blue", "purple")

_POINTER = re.compile(f"([0-9]+)({'|'.join(HEX_DIRECTIONS)})")
_COLOURED = re.compile(f"([0-9]+)({'|'.join(COLOURS)})?")


def on_grey(number: int | str) -> str:
    return f"[{number}]"


def is_grey(token: str) -> bool:
    return token == GREY or token.startswith("[")


def number_in(token: str) -> int | None:
    """Whether it stands plain, circled, on grey, coloured or with an arrow."""
    found = re.match(r"[(\[]?([0-9]+)", token)
    return int(found[1]) if found else None


def pointer(token: str) -> tuple[int, Cell] | None:
    """The number and the step of a clue such as `3se`, which stands beside a board and looks along a line."""
    found = _POINTER.fullmatch(token) if len(token) > 1 else None
    return (int(found[1]), HEX_DIRECTIONS[found[2]]) if found else None


def coloured(token: str) -> tuple[int, str] | None:
    """The length and the colour of a run such as `3red`. A bare number is black."""
    found = _COLOURED.fullmatch(token)
    return (int(found[1]), found[2] or COLOURS[0]) if found else None
