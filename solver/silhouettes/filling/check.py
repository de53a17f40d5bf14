"""Judges pieces laid in a silhouette. It shares only the target and its tolerance with the search."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment

from solver.silhouettes.figure import Ring, Silhouette
from solver.silhouettes.filling.target import target_of
from solver.silhouettes.pieces import Piece

UNFINISHED = "unfinished"
# Thin misfits add up. Intersection over union may fall short of 1 by this much per gauge of tolerance.
_LOSS_PER_TOLERANCE = 0.5


def check_filling(
    silhouette: Silhouette, pieces: Sequence[Piece], rings: Sequence[Ring], *, flips: bool = True
) -> list[str]:
    """The names of the rules that the rings, in any order, break.

    `[UNFINISHED]` alone means that pieces are missing and the rest break no rule. Whether the work can be
    finished is for `fill(..., placed=rings)` to say.
    """
    target = target_of(silhouette, pieces)
    if len(rings) > len(pieces) or not all(len(ring) > 2 and np.isfinite(ring).all() for ring in rings):
        return ["pieces"]
    shapes = [shapely.make_valid(shapely.Polygon(np.array(ring) / target.scale)) for ring in rings]
    laid = shapely.union_all(shapes)

    def is_thick(area: shapely.Geometry) -> bool:
        return not area.buffer(-target.tolerance / 2).is_empty

    broken = []
    if pieces_of(pieces, rings, target.scale, target.tolerance, flips) is None:
        broken.append("pieces")
    if not laid.difference(target.region.buffer(target.tolerance, join_style="mitre")).is_empty:
        broken.append("inside")
    if any(is_thick(first & second) for first, second in combinations(shapes, 2)):
        broken.append("overlap")
    if len(rings) < len(pieces):
        broken.append(UNFINISHED)
    elif (
        is_thick(target.region.difference(laid))
        or overlap_of(target.region, laid) < 1 - _LOSS_PER_TOLERANCE * target.tolerance / target.gauge
    ):
        broken.append("cover")
    return broken


def overlap_of(first: shapely.Geometry, second: shapely.Geometry) -> float:
    return float((first & second).area / (first | second).area)


def pieces_of(
    pieces: Sequence[Piece], rings: Sequence[Ring], scale: float, tolerance: float, flips: bool
) -> list[int] | None:
    """For each ring the index of a piece of its own that it is congruent to, if there is such a match."""
    if not rings:
        return []
    misfits = np.array([[_misfit(piece, ring, scale, flips) for piece in pieces] for ring in rings])
    rows, columns = linear_sum_assignment(np.where(misfits > tolerance, 1e9, misfits))
    return columns.tolist() if len(rows) == len(rings) and misfits[rows, columns].max() <= tolerance else None


def _misfit(piece: Piece, ring: Ring, scale: float, flips: bool) -> float:
    """How far apart their corners stay when the piece is laid on the ring as well as it can be."""
    if len(ring) != len(piece.corners):
        return np.inf
    laid, own = (np.array(points) @ (1, 1j) for points in (ring, piece.corners))
    laid, own = (laid - laid.mean()) / scale, own - own.mean()
    least = np.inf
    for face in (own, own.conj()) if flips else (own,):
        for order in (face, face[::-1]):
            for start in range(len(order)):
                corners = np.roll(order, start)
                turn = np.exp(1j * np.angle(np.vdot(corners, laid)))
                least = min(least, np.abs(corners * turn - laid).max())
    return float(least)
