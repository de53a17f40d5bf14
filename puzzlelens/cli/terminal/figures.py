"""Draws a silhouette and its pieces in characters."""

from collections.abc import Sequence
from string import ascii_letters

import numpy as np
import shapely
from rich.text import Text

from solver.silhouettes.figure import SPAN, Ring, Silhouette

WIDEST = 48
BARE = "░"


def silhouette_lines(
    figure: Silhouette, pieces: Sequence[Ring], width: int, colours: Sequence[str]
) -> list[Text]:
    """Each piece is filled with a letter of its own, so that they can be told apart without colour."""
    top, left, bottom, right = figure.bounds
    step = figure.cell * SPAN / min(WIDEST, width)
    # A character is twice as high as it is wide. The small offset keeps the samples off diagonal seams.
    rows, columns = np.mgrid[top + step : bottom : 2 * step, left + step * 0.49 : right : step]

    def inside(ring: Ring) -> np.ndarray:
        return np.asarray(shapely.contains_xy(shapely.Polygon(ring), rows, columns))

    depth = sum(map(inside, figure.outlines)) - sum(map(inside, figure.holes))
    shown = np.where(np.greater(depth, 0), -1, -2)
    for index, ring in enumerate(pieces):
        shown[inside(ring)] = index
    looks = {-2: (" ", ""), -1: (BARE, "dim")}
    letters = ascii_letters.swapcase()
    looks |= {n: (letters[n % len(letters)], colours[n % len(colours)]) for n in range(len(pieces))}
    lines = [Text.assemble(*(looks[index] for index in row)) for row in shown.tolist()]
    for line in lines:
        line.rstrip()
    return lines
