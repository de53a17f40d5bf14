"""Finds boards that are printed as circles alone, from the lattice that their centres lie on."""

from collections.abc import Iterator

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.centres import mesh_round
from vision.find.unruled.rings import Rings, face_on, find_rings
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

FEWEST_ISLANDS = 6
_MOST_ISLANDS, _LONGEST_SIDE = 1500, 80
# The inner edge of one ring may stand for it, and the outer edge of the next.
_SIZE_RATIO = 1.45
# In diameters: the longest gap within one board, and the sides of a cell that are tried.
_LONGEST_GAP = 9
_STEPS = np.geomspace(0.6, 3.2, 110)
_ANGLES = np.radians(np.arange(-45, 45, 1.5))
_GUESSES = 4
# In cells: how far a centre may lie from its place, and how far the steps are measured round it.
_TOLERANCE, _SPREAD = 0.25, 3.0
# This many empty lines separate two boards, if what lies on each side is shaped like one.
_BETWEEN_BOARDS, _NARROWEST = 2, 0.7
_MATED_SHARE, _PLACED_SHARE = 0.9, 0.75
# Islands fill more of a board's cells than this.
_SPARSEST = 0.06

Placed = dict[int, Floats]
"""For some rings, the (column, row) of each."""


def find_islands(pyramid: Pyramid) -> Iterator[Mesh]:
    """Each lattice of rings, as a mesh with a ring in the middle of some cells. They may overlap."""
    rings = find_rings(pyramid)
    for group in _groups(rings) if FEWEST_ISLANDS <= len(rings.centres) <= _MOST_ISLANDS else ():
        while len(group.centres) >= FEWEST_ISLANDS:
            flat = face_on(group)
            lattices = sorted((_grow(flat, steps) for steps in _likely_steps(flat)), key=_merit, reverse=True)
            # Islands on one colour of a chessboard suit a diagonal lattice too. Their numbers decide.
            close = (each for each in lattices[:2] if len(each) > _MATED_SHARE * len(lattices[0]))
            if not (meshes := [mesh for placed in close for mesh in _meshes(group, placed)]):
                break
            yield from meshes
            group = group[np.setdiff1d(range(len(group.centres)), list(lattices[0]))]


def _meshes(rings: Rings, placed: Placed) -> Iterator[Mesh]:
    places, centres = np.array(list(placed.values()), int)[:, ::-1], rings.centres[list(placed)]
    for board in _boards(places):
        mesh = _mesh(places[board], centres[board])
        # Some of the round letters of any text lie on a lattice, but the others lie among them.
        if mesh and board.sum() > _PLACED_SHARE * mesh.holds(rings.centres).sum():
            yield mesh


def _groups(rings: Rings) -> Iterator[Rings]:
    """Of rings that are alike and near one another."""
    sizes = rings.sizes
    is_near = scipy.spatial.distance_matrix(rings.centres, rings.centres) < _LONGEST_GAP * sizes
    is_alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(_SIZE_RATIO)
    count, labels = scipy.sparse.csgraph.connected_components(is_near & is_alike, directed=False)
    return (rings[labels == label] for label in range(count))


def _likely_steps(rings: Rings) -> Iterator[Floats]:
    """Square lattices that suit the gaps between neighbours, measured in diameters to undo perspective."""
    near = scipy.spatial.KDTree(rings.centres).query(rings.centres, 5)[1][:: 1 + len(rings.centres) // 60]
    offsets = rings.centres[near[:, 1:]] - rings.centres[near[:, :1]]
    gaps = (offsets @ np.linalg.inv(np.median(rings.shapes[near], axis=1))).reshape(-1, 2)
    turned = (gaps @ (1, 1j)) * np.exp(-1j * _ANGLES)[:, None]
    phases = 2 * np.pi * turned[:, None] / _STEPS[:, None]
    fits = (np.cos(phases.real) + np.cos(phases.imag)).mean(axis=-1)
    peaks = np.argwhere(fits == scipy.ndimage.maximum_filter(fits, 7, mode=("wrap", "nearest")))
    for angle, step in sorted(peaks, key=lambda peak: -fits[*peak])[:_GUESSES]:
        cos, sin = np.cos(_ANGLES[angle]), np.sin(_ANGLES[angle])
        yield _STEPS[step] * np.array([[cos, sin], [-sin, cos]])


def _grow(rings: Rings, steps: Floats) -> Placed:
    """From the middle outward, nearest first, with the steps measured afresh round each ring."""
    centres = rings.centres
    distances = scipy.spatial.distance_matrix(centres, centres)
    seed = int(distances.sum(axis=1).argmin())
    placed: Placed = {seed: np.zeros(2)}
    nearest, is_open = distances[seed].copy(), np.arange(len(centres)) != seed
    while is_open.any():
        ring = int(np.where(is_open, nearest, np.inf).argmin())
        is_open[ring] = False
        own_steps = steps @ np.median(rings.shapes[distances[ring].argsort()[:5]], axis=0)
        known, places = list(placed), np.array(list(placed.values()))
        place = _place_of((centres[known] - centres[ring]) @ np.linalg.inv(own_steps), places)
        if np.abs(place - place.round()).max() < _TOLERANCE and (places != place.round()).any(axis=1).all():
            placed[ring] = place.round()
            nearest = np.minimum(nearest, distances[ring])
    return placed


def _place_of(offsets: Floats, places: Floats) -> Floats:
    """`offsets` lead to rings with known places, in rough cells. Their error is fitted as a plane."""
    squares = (offsets**2).sum(axis=1)
    weights = np.exp(-0.5 * (squares - squares.min()) / _SPREAD**2)
    terms = np.c_[np.ones(len(offsets)), offsets]
    weighted = terms.T * weights
    return np.asarray(
        np.linalg.solve(weighted @ terms + np.diag([0, 1, 1]), weighted @ (places - offsets))[0]
    )


def _mated(places: Floats) -> Mask:
    """The rings that share a row or a column with another."""
    return np.asarray((places[:, None] == places).any(axis=-1).sum(axis=1) > 1)


def _merit(placed: Placed) -> tuple[int, float]:
    """A finer or a diagonal lattice may hold all the rings too, but needs more cells for them."""
    places = np.array(list(placed.values()))
    return int(_mated(places).sum()), -float((np.ptp(places, axis=0) + 1).prod())


def _boards(places: Floats) -> Iterator[Mask]:
    """Boards that are printed a whole number of cells apart lie on one lattice."""
    for axis, along in enumerate(places.T):
        lines = np.unique(along)
        for last in lines[:-1][np.diff(lines) > _BETWEEN_BOARDS]:
            halves = along <= last, along > last
            spans = [np.ptp(places[half], axis=0) + 1 for half in halves]
            is_shaped = all(span[axis] > _NARROWEST * span[1 - axis] for span in spans)
            if is_shaped and all(half.sum() >= FEWEST_ISLANDS for half in halves):
                for half in halves:
                    for part in _boards(places[half]):
                        yield np.isin(range(len(places)), np.flatnonzero(half)[part])
                return
    yield np.ones(len(places), bool)


def _mesh(places: Floats, centres: Floats) -> Mesh | None:
    is_mated = _mated(places)
    if is_mated.sum() < max(FEWEST_ISLANDS, _MATED_SHARE * len(places)):
        return None
    places = places[is_mated] - places[is_mated].min(axis=0)
    filled = np.zeros(places.max(axis=0) + 1, bool)
    if len(places) < _SPARSEST * filled.size:
        return None
    measured = np.zeros((*filled.shape, 2))
    filled[*places.T], measured[*places.T] = True, centres[is_mated]
    return (
        mesh_round(measured, filled) if 2 < min(filled.shape) <= max(filled.shape) <= _LONGEST_SIDE else None
    )
