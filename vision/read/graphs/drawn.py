"""A graph as it was read, and how the nodes of a sketch are given their cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from solver.clues.graphs import MAX_SIDE
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.graphs import LINK, link, sparse_grid
from solver.puzzle.places import Edge
from solver.puzzle.puzzle import EMPTY, Puzzle
from vision.arrays import Floats
from vision.find.graphs.links import Traced
from vision.find.graphs.nodes import DIAMETER, Sketch
from vision.flat import groups
from vision.mesh import Mesh, corner_lattice, project
from vision.read.doubts import doubt_among

CELL = DIAMETER / 0.82
"""In the view's pixels: a circle nearly fills a cell, as in our own prints."""


@dataclass(frozen=True, eq=False)
class Drawn:
    puzzle: Puzzle
    mesh: Mesh
    doubts: tuple[Doubt, ...] = ()
    misfit: str | None = None
    is_filled_in: bool = False


def linked_by(chances: Mapping[Edge, float]) -> tuple[dict[Edge, str], tuple[Doubt, ...]]:
    doubts = (doubt_among(edge, {LINK: chance, EMPTY: 1 - chance}) for edge, chance in chances.items())
    return {edge: LINK for edge, chance in chances.items() if chance >= 0.5}, tuple(filter(None, doubts))


def frame_round(sketch: Sketch, points: Floats, rightward: complex) -> Mesh:
    """Flat, with its rows running that way in the view."""
    level = points @ (1, 1j) / rightward
    first, span = (
        complex(level.real.min(), level.imag.min()),
        np.array([np.ptp(level.imag), np.ptp(level.real)]),
    )
    cell = max(CELL, span.max() / (MAX_SIDE - 2))
    lattice = corner_lattice(*(span / cell).round().astype(int) + 1) @ (1, 1j)
    corners = (first + lattice * cell) * rightward
    return Mesh(project(sketch.to_picture, np.stack([corners.real, corners.imag], axis=-1)))


def on_grid(
    genre: str, sketch: Sketch, traced: Traced, tokens: Mapping[int, str], rightward: complex
) -> tuple[Drawn, dict[int, Cell]]:
    """Each of these nodes takes the nearest cell, and the mesh bends so that the cell lies on the node."""
    centres = sketch.centres[list(tokens)]
    frame = frame_round(sketch, centres, rightward)
    places = frame.from_pixels(project(sketch.to_picture, centres))
    free = np.argwhere(np.ones((frame.height, frame.width)))
    own = free[scipy.optimize.linear_sum_assignment(((places[:, None] - free) ** 2).sum(axis=-1))[1]]
    corners = corner_lattice(frame.height, frame.width)[..., ::-1]
    weights = np.linalg.norm(corners[:, :, None] - own, axis=-1) ** -6
    moved = corners + weights @ (places - own) / weights.sum(axis=-1, keepdims=True)
    cells = {node: (row, column) for node, (row, column) in zip(tokens, own.tolist(), strict=True)}
    edges, doubts = linked_by(
        {
            link(cells[a], cells[b]): chance
            for (a, b), chance in traced.chances.items()
            if {a, b} <= cells.keys()
        }
    )
    grid = sparse_grid({cells[node]: token for node, token in tokens.items()}, frame.height, frame.width)
    is_stray = any(not touched.isdisjoint(cells) for touched in traced.strays)
    misfit = "some of its lines could not be followed from end to end" if is_stray else None
    return Drawn(Puzzle(genre, grid, edges=edges), Mesh(frame.to_pixels(moved)), doubts, misfit), cells


def networks_of(sketch: Sketch, traced: Traced) -> Sequence[list[int]]:
    joined = np.zeros((len(sketch.centres),) * 2, bool)
    for pair, chance in traced.chances.items():
        joined[pair] = chance >= 0.5
    return groups(joined)


def is_filled(sketch: Sketch) -> Floats:
    """For each node, whether something is printed or written in it."""
    insides, strengths = sketch.owners(-0.2 * DIAMETER), sketch.strength(sketch.centres)
    # Curl bends a long box's own line into it, but writing crosses its middle.
    deeper = sketch.owners(-0.4 * DIAMETER)
    y, x = np.nonzero(np.where(insides < len(sketch.circles), insides, deeper) >= 0)
    is_dark = sketch.ink[y, x] > 0.4 * strengths[insides[y, x]]
    return np.asarray(np.bincount(insides[y, x], is_dark, len(strengths)) > DIAMETER / 3)
