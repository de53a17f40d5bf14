"""Reads a quilt: the colour of each patch, and which patches share an edge."""

from dataclasses import replace

import numpy as np

from solver.clues.graphs import MAX_SIDE
from solver.puzzle.doubt import Doubt
from solver.puzzle.graphs import link
from solver.puzzle.patches import LEFT, RIGHT, quilted
from solver.puzzle.puzzle import EMPTY, Puzzle
from vision.find.graphs.quilts import Quilt
from vision.flat import box_round
from vision.mesh import Mesh, corner_lattice
from vision.read.graphs.colours import name_colours, sort_colours
from vision.read.graphs.drawn import Drawn, linked_by

# In widths of the usual patch: blur draws a corner out into a seam of up to this length, give or take.
_CORNER, _SPREAD = 0.18, 0.012
_MOST_MOTTLING = 0.13


def read_quilt(genre: str, quilt: Quilt, frame: Mesh, quarters: int, is_print: bool) -> Drawn:
    """`frame` is upright, after this many turns. Raises InputError if the patches fit on no grid."""
    sides = {-1 - (3 + quarters) % 4: LEFT, -1 - (1 + quarters) % 4: RIGHT}
    chances = {
        (sides.get(first, first), second): float(1 / (1 + np.exp(min((_CORNER - length) / _SPREAD, 30))))
        for (first, second), length in quilt.seams.items()
        if first >= 0 or first in sides
    }
    seams = [pair for pair, chance in chances.items() if chance >= 0.5 and pair[0] >= 0]
    sorts, is_odd = sort_colours(quilt.colours, seams, is_print)
    names = name_colours(quilt.colours, sorts)
    colours = [names[sort] if names else EMPTY for sort in sorts]
    places = [frame.from_pixels(outline) for outline in quilt.outlines]
    rings = [tuple((row, column) for row, column in ring.tolist()) for ring in places]
    puzzle, nodes = quilted(Puzzle(genre, ()), rings, colours, (), MAX_SIDE)
    edges, doubts = linked_by({link(nodes[a], nodes[b]): chance for (a, b), chance in chances.items()})
    doubts += tuple(Doubt(nodes[patch], colours[patch], 0.5) for patch in np.flatnonzero(is_odd).tolist())
    span, (height, width) = box_round(np.concatenate(places)), (puzzle.board.height, puzzle.board.width)
    shares = (corner_lattice(height, width)[..., ::-1] + (0.5, -0.5)) / (height, width - 2)
    misfit = None
    if quilt.mottling.max() > _MOST_MOTTLING:
        misfit = "some of its patches are not of one plain colour"
    elif not names or is_odd.mean() > 0.2:
        misfit = "its colours could not be told apart"
    mesh = Mesh(frame.to_pixels(span[:2] + shares * (span[2:] - span[:2])))
    return Drawn(replace(puzzle, edges=edges), mesh, doubts, misfit)
