"""Shifts and turns chosen pieces a little, so that misfits are shared out and not heaped on one."""

from collections.abc import Sequence

import numpy as np
import shapely

from solver.silhouettes.filling.shapes import Points, points_of
from solver.silhouettes.filling.target import Target

_ROUNDS = 3
_SAMPLES = np.linspace(0.08, 0.92, 6)
# Two edges lie against each other if their directions agree to within about 15 degrees.
_PARALLEL = 0.965
# Keeps a piece that is free to slide where it is.
_INERTIA = 1e-4


def settled(loose: Sequence[Points], fixed: Sequence[Points], target: Target) -> list[Points]:
    """Least squares on the distances between edges that lie against each other. Rings are anticlockwise."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(target.region)))
    # Seen from the pieces, the outside is one more body, whose edges run the other way.
    walls = [*fixed, *(points_of(shapely.get_coordinates(ring))[:0:-1] for ring in rings)]
    pieces = list(loose)
    for _ in range(_ROUNDS):
        pieces = _nudged(pieces, walls, 1.5 * target.tolerance)
    return pieces


def _nudged(pieces: list[Points], walls: list[Points], reach: float) -> list[Points]:
    bodies = pieces + walls
    owner = np.concatenate([np.full(len(body), index) for index, body in enumerate(bodies)])
    starts = np.concatenate(bodies)
    runs = np.concatenate([np.roll(body, -1) for body in bodies]) - starts
    lengths = np.maximum(np.abs(runs), 1e-12)
    along = runs / lengths
    edge = np.repeat(np.flatnonzero(owner < len(pieces)), len(_SAMPLES))
    samples = starts[edge] + runs[edge] * np.resize(_SAMPLES, len(edge))
    local = (samples[:, None] - starts) * along.conj()
    facing = ((along[edge, None] * along.conj()).real < -_PARALLEL) & (owner[edge, None] != owner)
    gaps = np.where(facing & (local.real > 0) & (local.real < lengths), np.abs(local.imag), np.inf)
    centres = np.array([body.mean() for body in bodies])
    rows = np.zeros((len(samples), len(bodies), 3))
    wanted = np.zeros(len(samples))
    for sample in np.flatnonzero(gaps.min(axis=1) < reach):
        other = gaps[sample].argmin()
        normal, weight = 1j * along[other], lengths[edge[sample]] ** 0.5
        for body, sign in ((owner[edge[sample]], weight), (owner[other], -weight)):
            swing = (1j * (samples[sample] - centres[body]) * normal.conjugate()).real
            rows[sample, body] = sign * np.array([normal.real, normal.imag, swing])
        wanted[sample] = -weight * local[sample, other].imag
    matrix = rows[:, : len(pieces)].reshape(len(samples), -1)
    moves = np.linalg.solve(matrix.T @ matrix + _INERTIA * np.eye(matrix.shape[1]), matrix.T @ wanted)
    return [
        (piece - piece.mean()) * np.exp(1j * turn) + piece.mean() + first + 1j * second
        for piece, (first, second, turn) in zip(pieces, moves.reshape(-1, 3), strict=True)
    ]
