"""A quilt of patches of any shape, as a graph on a grid. Points are (down, across)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import ceil, sqrt
from statistics import median

import shapely

from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.graphs import FINISH, LINK, START, link, sparse_grid
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Point, Ring

LEFT, RIGHT = -1, -2
"""In a contact, these stand for the quilt's sides. Patches count from 0."""
Contact = tuple[int, int]

# A usual patch is this many cells across, unless small ones need a finer grid.
_CELLS_TO_A_PATCH, _FINER = 2.2, 0.85
# In cells: how far a node stays inside its patch, and the widest gap between patches that still meet.
_CLEARANCE, _SEAM = 0.15, 0.2


def contacts(rings: Sequence[Ring]) -> list[Contact]:
    """Of patches with exact corners: the pairs that share an edge, and not just a point."""
    shapes = list(map(shapely.Polygon, rings))
    top, left, bottom, right = shapely.total_bounds(shapes)
    slack = 1e-3 * sqrt(min(shape.area for shape in shapes))
    sides = {side: shapely.LineString([(top, x), (bottom, x)]) for side, x in ((LEFT, left), (RIGHT, right))}
    parts = {**sides, **dict(enumerate(shapes))}
    grown = {number: part.buffer(slack) for number, part in parts.items()}
    found = []
    for first, second in combinations(parts, 2):
        if second >= 0 and grown[first].intersects(parts[second]):
            if parts[first].intersection(parts[second]).area > 0.01 * parts[second].area:
                raise InputError(f"patches {first + 1} and {second + 1} overlap")
            if grown[first].intersection(parts[second].boundary).length > 50 * slack:
                found.append((first, second))
    return found


def quilted(
    puzzle: Puzzle, rings: Sequence[Ring], colours: Sequence[str], touching: Iterable[Contact], most: int
) -> tuple[Puzzle, dict[int, Cell]]:
    """With the node of each patch and side. The quilt fills the grid but for its first and last column."""
    shapes = [shapely.Polygon(ring).buffer(0) for ring in rings]
    top, left, bottom, right = shapely.total_bounds(shapes)
    pitch = sqrt(median(shape.area for shape in shapes)) / _CELLS_TO_A_PATCH
    pitch = max(pitch, (bottom - top) / (most - 0.5), (right - left) / (most - 2.5))
    while max(height := ceil((bottom - top) / pitch), 2 + (width := ceil((right - left) / pitch))) <= most:
        down, across = height / (bottom - top), width / (right - left)
        moved = [
            tuple((round((y - top) * down - 0.5, 2), round((x - left) * across + 0.5, 2)) for y, x in ring)
            for ring in rings
        ]
        inner = {number: cell for number, ring in enumerate(moved) if (cell := _inmost(ring))}
        if len(set(inner.values())) == len(rings):
            nodes = {LEFT: (height // 2, 0), RIGHT: (height // 2, width + 1), **inner}
            tokens = dict(zip(nodes.values(), (START, FINISH, *colours), strict=True))
            return replace(
                puzzle,
                grid=sparse_grid(tokens, height, width + 2),
                edges={link(nodes[first], nodes[second]): LINK for first, second in touching},
                outlines=dict(zip(inner.values(), moved, strict=True)),
            ), nodes
        pitch *= _FINER
    raise InputError(f"a patch is too narrow; each must be at least 1/{most // 2} of the quilt across")


def _inmost(ring: Ring) -> Cell | None:
    shape = shapely.Polygon(ring).buffer(0)
    if shape.is_empty:
        return None
    top, left, bottom, right = map(ceil, shape.bounds)
    cells = [
        cell for cell in product(range(top, bottom), range(left, right)) if shapely.contains_xy(shape, *cell)
    ]
    if not cells:
        return None
    points = shapely.points(cells)
    depths = shapely.distance(shape.boundary, points)
    best = int((depths - 0.1 * shapely.distance(shape.centroid, points)).argmax())
    return cells[best] if depths[best] > _CLEARANCE else None


def outline_of_cells(cells: Iterable[Cell]) -> Ring | None:
    """None unless they make one piece with no hole."""
    whole = shapely.union_all([shapely.box(row, column, row + 1, column + 1) for row, column in cells])
    if not isinstance(whole, shapely.Polygon) or whole.interiors:
        return None
    return tuple((y, x) for y, x in whole.simplify(0).exterior.coords[:-1])


def is_simple(ring: Ring) -> bool:
    return len(ring) > 2 and shapely.Polygon(ring).is_valid and shapely.Polygon(ring).area > 1e-6


def crossing(outlines: Mapping[Cell, Ring], first: Cell, second: Cell) -> Point:
    """Where a step between two nodes leaves one patch for the other, or for a side of the quilt."""
    middle = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
    patches = [shapely.Polygon(outlines[cell]).buffer(0) for cell in (first, second) if cell in outlines]
    if not patches:
        return middle
    if len(patches) == 1:
        side = second if first in outlines else first
        corners = [corner for ring in outlines.values() for corner in ring]
        whole = shapely.MultiPoint(corners).envelope
        (y, x), _ = shapely.shortest_line(whole, shapely.Point(side)).coords
        down, across = side[0] - y, side[1] - x
        # The sides of a photographed quilt are not quite straight, so the patch's own edge counts.
        y, x = max(patches[0].convex_hull.exterior.coords, key=lambda at: at[0] * down + at[1] * across)
        patches.append(
            shapely.LineString([(y - 1e3 * across, x + 1e3 * down), (y + 1e3 * across, x - 1e3 * down)])
        )
    seam = patches[0].boundary.intersection(patches[1].buffer(_SEAM))
    if seam.is_empty:
        return middle
    (y, x), _ = shapely.shortest_line(seam, seam.centroid).coords
    return y, x
