"""A sheet of pieces to cut out."""

from collections.abc import Sequence

from solver.silhouettes.pieces import piece_named
from vision.draw.canvas import new_pdf
from vision.draw.figures import Area, Box, Figure, Label, Line
from vision.draw.marks import PIECE_COLOURS
from vision.draw.printing import PAGE, PAGE_MARGIN
from vision.draw.style import INK
from vision.mesh import Mesh, corner_lattice

POINTS_PER_MM = 72 / 25.4
GAP, HEAD = 6, 14
"""Millimetres between pieces, and above them for the heading."""


def piece_sheet(names: Sequence[str], side: float) -> bytes:
    """A PDF on which a length of 1 is `side` millimetres."""
    width, height = ((length - 2 * PAGE_MARGIN) / POINTS_PER_MM for length in PAGE)
    millimetres = Mesh(corner_lattice(1, 1) * POINTS_PER_MM + PAGE_MARGIN)
    heading = Label((3, width / 2), f"Print at 100%: a side of 1 is {side:g} mm", INK, 3, room=width)
    sheets: list[list[Figure]] = [[heading]]
    top, left, bottom = float(HEAD), 0.0, 0.0
    for index, name in enumerate(names):
        corners = [(y * side, x * side) for y, x in piece_named(name).corners]
        box = Box.round_points(corners)
        if left + box.width > width:
            top, left = bottom + GAP, 0.0
        if top + box.height > height:
            sheets.append([heading])
            top, left, bottom = HEAD, 0.0, 0.0
        ring = [(y - box.top + top, x - box.left + left) for y, x in corners]
        colour = PIECE_COLOURS[index % len(PIECE_COLOURS)]
        sheets[-1] += [Area([ring], colour), Line(ring, INK, 0.2, closed=True, sharp=True)]
        left, bottom = left + box.width + GAP, max(bottom, top + box.height)
    with new_pdf("Pieces") as pages:
        for figures in sheets:
            pages.start(*PAGE)
            pages.paint(figures, millimetres)
        return pages.finish()
