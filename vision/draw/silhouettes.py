"""A silhouette, the pieces laid in it, and the line that lists them."""

import re
import textwrap
from collections.abc import Sequence

import shapely

from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import SPAN, Ring, Silhouette
from solver.silhouettes.piece_sets import described, step_text
from vision.draw.figures import Area, Box, Figure, Label, Line
from vision.draw.style import INK, WHITE, Style

PIECE_OPACITY = 0.92
SEAM = 0.045
LABEL_PITCH, LABEL_HEIGHT, LABEL_LENGTH = 0.55, 0.25, 36
FAR_OFF = 3 * SPAN
"""Cells. A typed piece may be anywhere, and drawing one that is miles away would take as long."""


def silhouette_figures(figure: Silhouette, style: Style) -> list[Figure]:
    outlines, holes = ([figure.in_cells(ring) for ring in rings] for rings in (figure.outlines, figure.holes))
    if style.outlined:
        return [Line(ring, INK, style.shape_weight, closed=True) for ring in (*outlines, *holes)]
    return [Area([*(_wound(ring, True) for ring in outlines), *(_wound(ring, False) for ring in holes)], INK)]


def _wound(ring: Ring, anticlockwise: bool) -> Ring:
    return ring if shapely.LinearRing(ring).is_ccw == anticlockwise else ring[::-1]


def piece_figures(figure: Silhouette, pieces: Sequence[Ring], colours: Sequence[str]) -> list[Figure]:
    placed = [figure.in_cells(ring) for ring in pieces]
    rings = [ring for ring in placed if all(abs(number) < FAR_OFF for point in ring for number in point)]
    areas = [Area([ring], colours[index % len(colours)], PIECE_OPACITY) for index, ring in enumerate(rings)]
    return [*areas, *(Line(ring, WHITE, SEAM, closed=True) for ring in rings)]


def pieces_labels(puzzle: Puzzle, style: Style, box: Box) -> list[Figure]:
    """`vision.find.silhouettes.reader` reads these lines back."""
    parts = [f"Pieces: {described(puzzle.pieces)}"]
    parts += [f"Step: {step_text(puzzle.step)}"] if puzzle.step is not None else []
    parts += [] if puzzle.flips else ["No flips"]
    # Lines break only after a comma or a stop, so that each count stays with its piece.
    text = re.sub(r"(?<![,;.]) ", "_", ". ".join(parts))
    wrapped = textwrap.wrap(text, LABEL_LENGTH, break_on_hyphens=False, break_long_words=False)
    lines = [line.replace("_", " ") for line in wrapped]
    middle = (box.left + box.right) / 2
    return [
        Label((box.bottom + LABEL_PITCH * (number + 1.2), middle), line, INK, LABEL_HEIGHT, SPAN, style.font)
        for number, line in enumerate(lines)
    ]
