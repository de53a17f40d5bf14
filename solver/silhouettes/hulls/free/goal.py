"""The figure as its reach in each direction. Two convex shapes are as far apart as their reaches differ."""

from dataclasses import dataclass

import numpy as np

from solver.silhouettes.hulls.free.poses import Points, along, as_points, outward, unit
from solver.silhouettes.hulls.plane import Floats
from solver.silhouettes.hulls.target import Target

# No two neighbouring directions are further apart than this.
_WIDEST_TURN = np.radians(20)


@dataclass(frozen=True, eq=False)
class Goal:
    """Lengths are in diameters of the figure, from its centre."""

    target: Target
    outline: Points
    corners: Points
    """An arc has a few along it."""
    directions: Points
    """First out of each corner, then across each side and between those."""
    reach: Floats

    @property
    def tolerance(self) -> float:
        return self.target.tolerance / self.target.size


def goal_of(target: Target) -> Goal:
    outline, corners = (as_points(ring) / target.size for ring in (target.outline, target.corners))
    out_of_corners = unit(outward(corners) + np.roll(outward(corners), 1))
    known = np.append(out_of_corners, outward(outline))
    angles = np.sort(np.angle(known))
    between = [
        np.linspace(start, end, int((end - start) / _WIDEST_TURN) + 2)[1:-1]
        for start, end in zip(angles, np.append(angles[1:], angles[0] + 2 * np.pi), strict=True)
    ]
    directions = np.append(known, np.exp(1j * np.concatenate(between)))
    return Goal(target, outline, corners, directions, along(outline[:, None], directions).max(axis=0))
