"""The pieces in every allowed pose, and how placed pieces lie to one another. Lengths are in piece units."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.silhouettes.hulls.plane import Floats, anticlockwise, area, normals, rotation
from solver.silhouettes.hulls.rules import HullRules

Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

# Typed corners are rounded, so poses and directions that agree to this many decimals are one.
_DECIMALS = 4


class Joint(IntEnum):
    """How two pieces meet, tidiest first."""

    CORNERS = 0
    HALVES = 1
    """A corner of one at the middle of a side of the other."""
    SLID = 2
    APART = 3


@dataclass(frozen=True, eq=False)
class Kit:
    kind_of_piece: tuple[int, ...]
    """Pieces that can take each other's places are of one kind."""
    kind_of_pose: Ints
    corners: Floats
    """By pose, anticlockwise. A pose with fewer corners than others repeats its last."""
    middles: Floats
    """By pose, the middles of the sides."""
    sides: Ints
    directions: Floats
    """The normals of all sides, both ways. Two convex pieces are apart if they are so along one of these."""
    step: float
    """The least turn, in radians."""
    area: float
    unit: float
    """The root of the smallest piece's area."""

    def ring(self, pose: int) -> Floats:
        return np.asarray(self.corners[pose, : self.sides[pose]])

    def reach(self, directions: Floats) -> Floats:
        """How far each pose extends along each direction."""
        return np.asarray((self.corners @ directions.T).max(axis=1))


@lru_cache(maxsize=16)
def kit_of(rules: HullRules) -> Kit:
    assert rules.turns is not None
    known: dict[frozenset[tuple[float, ...]], int] = {}
    rings: list[Floats] = []
    kind_of_pose: list[int] = []
    kind_of_piece = []
    areas = [area(shape) for shape in rules.shapes]
    unit = min(areas) ** 0.5
    for shape in rules.shapes:
        if _key(shape / unit) in known:
            kind_of_piece.append(known[_key(shape / unit)])
            continue
        kind = len(set(kind_of_piece))
        kind_of_piece.append(kind)
        for side in (shape, anticlockwise(shape * (1, -1)))[: 1 + rules.flips]:
            for turn in range(rules.turns):
                ring = side @ rotation(2 * np.pi * turn / rules.turns).T
                if _key(ring / unit) not in known:
                    known[_key(ring / unit)] = kind
                    rings.append(ring)
                    kind_of_pose.append(kind)
    outward = np.concatenate([sign * normals(ring) for ring in rings for sign in (1, -1)])
    return Kit(
        kind_of_piece=tuple(kind_of_piece),
        kind_of_pose=np.array(kind_of_pose),
        corners=_padded(rings),
        middles=_padded([(ring + np.roll(ring, -1, axis=0)) / 2 for ring in rings]),
        sides=np.array([len(ring) for ring in rings]),
        directions=outward[np.unique(outward.round(_DECIMALS) + 0.0, axis=0, return_index=True)[1]],
        step=2 * np.pi / rules.turns,
        area=sum(areas),
        unit=unit,
    )


def _key(ring: Floats) -> frozenset[tuple[float, ...]]:
    return frozenset(map(tuple, ring.round(_DECIMALS).tolist()))


def _padded(rings: list[Floats]) -> Floats:
    most = max(map(len, rings))
    return np.array([np.pad(ring, ((0, most - len(ring)), (0, 0)), mode="edge") for ring in rings])


@dataclass(frozen=True, eq=False)
class Placements:
    kit: Kit
    poses: Ints
    at: Floats

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, which: Ints | Bools | list[int] | slice) -> "Placements":
        return Placements(self.kit, self.poses[which], self.at[which])

    def __add__(self, other: "Placements") -> "Placements":
        return Placements(self.kit, np.append(self.poses, other.poses), np.vstack([self.at, other.at]))

    @property
    def kinds(self) -> Ints:
        return self.kit.kind_of_pose[self.poses]

    @property
    def corners(self) -> Floats:
        return self.kit.corners[self.poses] + self.at[:, None]

    @property
    def middles(self) -> Floats:
        return self.kit.middles[self.poses] + self.at[:, None]

    @property
    def rings(self) -> list[Floats]:
        return [self.kit.ring(pose) + at for pose, at in zip(self.poses, self.at, strict=True)]

    def in_order_of_pieces(self) -> list[int]:
        """For each piece of the set, a placement of its own."""
        left = {kind: iter(np.flatnonzero(self.kinds == kind).tolist()) for kind in self.kit.kind_of_piece}
        return [next(left[kind]) for kind in self.kit.kind_of_piece]

    def reach(self, directions: Floats) -> Floats:
        return self.at @ directions.T + self.kit.reach(directions)[self.poses]

    def gaps_along(self, other: "Placements") -> Floats:
        """For each of these, each of `other` and each direction, how far the other lies beyond it."""
        return -other.reach(-self.kit.directions)[None] - self.reach(self.kit.directions)[:, None]

    def gaps(self, other: "Placements") -> Floats:
        """For each pair: zero if they touch, and negative by the depth of an overlap."""
        far, near = self.reach(self.kit.directions).T, -other.reach(-self.kit.directions).T
        gaps = np.full((len(self), len(other)), -np.inf)
        for own, others in zip(far, near, strict=True):
            np.maximum(gaps, others[None] - own[:, None], out=gaps)
        return gaps

    def joints(self, other: "Placements", slack: float) -> Ints:
        """The tidiest `Joint` that each pair may have. Pieces that overlap have none."""
        joints = np.full((len(self), len(other)), int(Joint.APART))
        rows, columns = np.nonzero(np.abs(self.gaps(other)) <= slack)
        own, others = self[rows], other[columns]
        halves = np.minimum(_nearest(own.corners, others.middles), _nearest(own.middles, others.corners))
        joints[rows, columns] = np.select(
            [_nearest(own.corners, others.corners) <= slack, halves <= slack],
            [Joint.CORNERS, Joint.HALVES],
            Joint.SLID,
        )
        return joints


def _nearest(first: Floats, second: Floats) -> Floats:
    between = first.view(complex) - second.view(complex).transpose(0, 2, 1)
    return np.asarray(np.abs(between).min(axis=(1, 2)))
