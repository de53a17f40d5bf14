"""The kinds of piece in a set, and the ways in which each can be set into a corner. Points are complex."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from solver.silhouettes.pieces import Piece

Points = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Pose:
    """Anticlockwise, with one corner at 0 and the edge that leaves it along the real axis."""

    points: Points
    angle: float


@dataclass(frozen=True, eq=False)
class Kind:
    members: list[int]
    """The indices of the pieces of this shape."""
    area: float
    poses: list[Pose]


def points_of(pairs: Any) -> Points:
    return np.asarray(np.asarray(pairs, float) @ (1, 1j))


def pairs_of(points: Points) -> Points:
    return np.stack([points.real, points.imag], axis=-1)


def anticlockwise(points: Points) -> Points:
    return points if np.vdot(points, np.roll(points, -1)).imag > 0 else points[::-1]


def kinds_of(pieces: Sequence[Piece], flips: bool) -> list[Kind]:
    kinds: list[Kind] = []
    for index, piece in enumerate(pieces):
        own = points_of(piece.corners)
        poses: list[Pose] = []
        for face in map(anticlockwise, (own, own.conj()) if flips else (own,)):
            for start in range(len(face)):
                points = np.roll(face, -start) - face[start]
                points = points * abs(points[1]) / points[1]
                if not _is_among(points, poses):
                    poses.append(Pose(points, float(np.angle(points[-1]) % (2 * np.pi))))
        if same := [kind for kind in kinds if _is_among(poses[0].points, kind.poses)]:
            same[0].members.append(index)
        else:
            kinds.append(Kind([index], shapely.Polygon(piece.corners).area, poses))
    return kinds


def step_of(kinds: Sequence[Kind]) -> float | None:
    """The angle of which all of the pieces' angles are multiples, unless it is too fine to be of use."""
    degrees = [math.degrees(pose.angle) for kind in kinds for pose in kind.poses]
    step = math.gcd(180, *map(round, degrees))
    whole = all(abs(angle - round(angle)) < 0.01 for angle in degrees)
    return math.radians(step) if whole and step >= 15 else None


def _is_among(points: Points, poses: list[Pose]) -> bool:
    return any(len(pose.points) == len(points) and np.allclose(pose.points, points) for pose in poses)
