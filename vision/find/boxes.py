"""Finds a square board whose cells are boxes that stand apart, as in most prints of Futoshiki."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from vision.arrays import Floats, Picture
from vision.find.centres import mesh_round, trimmed
from vision.find.ruled.seeds import Seed
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.outputs import CELL_PIXELS

MIN_SIDE = 4
# From the middle of one box to the next, in boxes.
_NEAREST, _FURTHEST = 1.2, 2.4
# How far a box may lie from its place, in steps, and how much larger than its neighbour it may be.
_ASTRAY, _SIZE_RATIO = 0.2, 1.25
_LEAST_FILLED = 0.7
_MAX_SEEDS = 1500
_WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def boxed_boards(seeds: Sequence[Seed]) -> Iterator[tuple[Mesh, float]]:
    """Each with the side of its boxes, in pixels."""
    # A seed with more support has a like cell right beside it.
    lone = sorted((seed for seed in seeds if seed.support <= 1), key=lambda seed: -seed.size)[:_MAX_SEEDS]
    if len(lone) < _LEAST_FILLED * MIN_SIDE**2:
        return
    centres, sizes = np.array([seed.centre for seed in lone]), np.array([seed.size for seed in lone])
    taken: list[Mesh] = []
    tried = np.zeros(len(lone), bool)
    for index, seed in enumerate(lone):
        if tried[index] or any(mesh.holds(seed.centre) for mesh in taken):
            continue
        alike = np.abs(np.log(sizes / sizes[index])) < np.log(_SIZE_RATIO)
        if (steps := _steps(seed, centres[alike])) is None:
            continue
        placed = _grown(centres, sizes, index, steps)
        members = list(placed.values())
        tried[members] = True
        if mesh := _square(np.array(list(placed)), centres[members]):
            taken.append(mesh)
            yield mesh, float(np.median(sizes[members]))


def _steps(seed: Seed, others: Floats) -> Floats | None:
    """To the next box down and across."""
    offsets = others - seed.centre
    apart = offsets @ np.linalg.inv([seed.down, seed.right])
    steps = []
    for along, aside in (apart.T, apart.T[::-1]):
        is_next = (np.abs(along) > _NEAREST) & (np.abs(along) < _FURTHEST) & (np.abs(aside) < 2 * _ASTRAY)
        if not is_next.any():
            return None
        steps.append(np.median(offsets[is_next] * np.sign(along[is_next, None]), axis=0))
    return np.array(steps)


def _grown(centres: Floats, sizes: Floats, first: int, steps: Floats) -> dict[tuple[int, int], int]:
    """The box at each (row, column). Each step is measured afresh, as perspective changes it."""
    placed, queue = {(0, 0): first}, deque([((0, 0), steps)])
    while queue:
        (row, column), steps = queue.popleft()
        own = placed[row, column]
        apart = (centres - centres[own]) @ np.linalg.inv(steps)
        alike = np.abs(np.log(sizes / sizes[own])) < np.log(_SIZE_RATIO)
        for way in _WAYS:
            misses = np.where(alike, np.abs(apart - way).max(axis=1), np.inf)
            if (place := (row + way[0], column + way[1])) not in placed and misses.min() < _ASTRAY:
                placed[place] = int(misses.argmin())
                error = centres[placed[place]] - centres[own] - way @ steps
                queue.append((place, steps + np.outer(way, error) / 2))
    return placed


def _square(places: Floats, centres: Floats) -> Mesh | None:
    places = places - places.min(axis=0)
    filled = np.zeros(places.max(axis=0) + 1, bool)
    measured = np.zeros((*filled.shape, 2))
    filled[*places.T], measured[*places.T] = True, centres
    # Boxes that blur has hidden leave a line with few, and only stray ones make the whole no square.
    box = np.s_[:, :] if len(filled) == filled.shape[1] else trimmed(filled)
    height, width = filled[box].shape
    if height != width or height < MIN_SIDE or filled[box].mean() < _LEAST_FILLED:
        return None
    return mesh_round(measured[box], filled[box])


def closed_up(pyramid: Pyramid, mesh: Mesh, box_size: float) -> tuple[Pyramid, Mesh]:
    """The boxes without the gaps between them, which is an ordinary grid."""
    pitch = round(CELL_PIXELS * mesh.cell_size / box_size)
    inside = slice((pitch - CELL_PIXELS) // 2, (pitch + CELL_PIXELS) // 2)
    cells = pyramid.flatten(mesh, pitch).reshape(mesh.height, pitch, mesh.width, pitch)[:, inside, :, inside]
    return _as_grid(cells.reshape(mesh.height * CELL_PIXELS, -1))


def side_by_side(pyramid: Pyramid, boxes: Floats) -> tuple[Pyramid, Mesh]:
    """The same, for boxes that are given by their corners."""
    return _as_grid(np.block([[pyramid.flatten(Mesh(box), CELL_PIXELS) for box in row] for row in boxes]))


def _as_grid(cells: Picture) -> tuple[Pyramid, Mesh]:
    height, width = (side // CELL_PIXELS for side in cells.shape)
    corners = np.stack(np.meshgrid(np.arange(width + 1), np.arange(height + 1)), axis=-1)
    return Pyramid(np.pad(cells, 2, "symmetric")), Mesh(corners * CELL_PIXELS + 1.5)
