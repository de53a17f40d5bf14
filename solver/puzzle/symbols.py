"""How the picture clues look. Printing, the page's palette and the network's training all use this."""

Outline = tuple[tuple[float, float], ...]
"""Corners as (down, right) from the cell's centre, in cell widths."""

_POINTS = ("n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw")


def _turns(family: str, pointing: str, outline: Outline) -> dict[str, Outline]:
    """The four quarter turns of an outline, each named by where it points."""
    turned = {}
    for quarter in range(4):
        turned[f"{family}-{_POINTS[(_POINTS.index(pointing) + 4 * quarter) % 16]}"] = outline
        outline = tuple((right, -down) for down, right in outline)
    return turned


SHAPES: dict[str, Outline] = {
    **_turns("tri", "nw", ((-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25))),
    **_turns("tri", "n", ((-0.17, 0.0), (0.17, 0.34), (0.17, -0.34))),
    "square": ((-0.25, -0.25), (-0.25, 0.25), (0.25, 0.25), (0.25, -0.25)),
    "wide": ((-0.18, -0.34), (-0.18, 0.34), (0.18, 0.34), (0.18, -0.34)),
    "tall": ((-0.34, -0.18), (-0.34, 0.18), (0.34, 0.18), (0.34, -0.18)),
    "diamond": ((-0.34, 0.0), (0.0, 0.34), (0.34, 0.0), (0.0, -0.34)),
    **_turns("trap", "nne", ((-0.34, 0.16), (0.34, 0.16), (0.34, -0.16), (-0.02, -0.16))),
    **_turns("trap", "nnw", ((-0.34, -0.16), (-0.02, 0.16), (0.34, 0.16), (0.34, -0.16))),
    "para-nne": ((-0.35, 0.17), (0.01, 0.17), (0.35, -0.17), (-0.01, -0.17)),
    "para-ene": ((-0.17, 0.35), (0.17, 0.01), (0.17, -0.35), (-0.17, -0.01)),
    "para-nnw": ((-0.35, -0.17), (-0.01, 0.17), (0.35, 0.17), (0.01, -0.17)),
    "para-wnw": ((-0.17, -0.35), (-0.17, 0.01), (0.17, 0.35), (0.17, -0.01)),
}

WATER = "water"
SHIP_PARTS: dict[str, frozenset[tuple[int, int]]] = {
    "ship-single": frozenset({(-1, -1), (-1, 1), (1, 1), (1, -1)}),
    "ship-middle": frozenset(),
    "ship-n": frozenset({(-1, -1), (-1, 1)}),
    "ship-e": frozenset({(-1, 1), (1, 1)}),
    "ship-s": frozenset({(1, 1), (1, -1)}),
    "ship-w": frozenset({(1, -1), (-1, -1)}),
}
"""Each is a solid square with these (down, right) corners rounded. An end is named by where it points."""
