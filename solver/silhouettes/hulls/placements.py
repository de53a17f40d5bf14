"""Proposes places for the pieces that fill no corner of the figure, against those that do."""

from collections.abc import Collection

import numpy as np

from solver.silhouettes.hulls.frames import Frame
from solver.silhouettes.hulls.kit import Ints, Joint, Placements
from solver.silhouettes.hulls.plane import Floats, normals

# The most that CP-SAT is given to choose from at once. Their conflicts grow with the square of this.
MOST_PLACEMENTS = 300
# Lines nearer to parallel than this sine cross nowhere that can be trusted.
_LEAST_CROSSING = 0.05
# Depth of overlap that a proposal may have, in slacks. Both pieces may be out of place.
OVERLAP_PER_SLACK = 1.0


def free_placements(frame: Frame, fixed: Placements, spare: Collection[int], joint: Joint) -> Placements:
    """Places for pieces of the `spare` kinds that meet the fixed ones at least as tidily as `joint`."""
    poses = np.flatnonzero(np.isin(frame.kit.kind_of_pose, list(spare)))
    corners, middles = frame.kit.corners, frame.kit.middles
    found = _meeting(frame, poses, corners, fixed.corners)
    if joint >= Joint.HALVES:
        found += _meeting(frame, poses, corners, fixed.middles) + _meeting(
            frame, poses, middles, fixed.corners
        )
    if joint >= Joint.SLID:
        for pose in poses.tolist():
            found += _wedged(frame, fixed, pose)
    found = _possible(frame, fixed, found)
    touches = (found.gaps(fixed) <= frame.slack).sum(axis=1)
    # Those that touch most can do most to join the rest.
    found = found[np.argsort(-touches, kind="stable")[: np.count_nonzero(touches)]]
    for _ in range(len(spare) - 2):
        # The middle of a chain touches no fixed piece.
        if len(found) < MOST_PLACEMENTS:
            found = _possible(frame, fixed, found + _meeting(frame, poses, corners, found.corners))
    return _fair_share(found)


def _meeting(frame: Frame, poses: Ints, own: Floats, points: Floats) -> Placements:
    at = points.reshape(1, 1, -1, 2) - own[poses][:, :, None]
    return Placements(frame.kit, np.repeat(poses, at.shape[1] * at.shape[2]), at.reshape(-1, 2))


def _wedged(frame: Frame, fixed: Placements, pose: int) -> Placements:
    """Where a piece that slides along another is stopped by a third, or by a side of the figure."""
    kit = frame.kit
    lines = []
    for index, other in enumerate(fixed.poses):
        outward = np.vstack([normals(kit.ring(other)), -normals(kit.ring(pose))])
        lines.append(np.column_stack([outward, fixed.reach(outward)[index] + kit.reach(-outward)[pose]]))
    slides = np.vstack(lines)
    outward = normals(frame.corners)
    walls = np.column_stack([outward, (frame.corners * outward).sum(axis=1) - kit.reach(outward)[pose]])
    crossings = np.cross(slides[:, None], np.vstack([slides, walls])).reshape(-1, 3)
    crossings = crossings[crossings[:, 2] ** 2 > _LEAST_CROSSING**2]
    wedged = Placements(kit, np.full(len(crossings), pose), -crossings[:, :2] / crossings[:, 2:])
    return wedged[frame.holds(wedged)]


def _possible(frame: Frame, fixed: Placements, found: Placements) -> Placements:
    """Those inside the figure and clear of the fixed pieces; of several much alike, the first."""
    found = found[frame.holds(found)]
    found = found[found.gaps(fixed).min(axis=1, initial=np.inf) >= -OVERLAP_PER_SLACK * frame.slack]
    places = np.column_stack([found.poses, np.round(found.at / frame.slack * 2)]).astype(int)
    return found[np.sort(np.unique(places, axis=0, return_index=True)[1])]


def _fair_share(found: Placements) -> Placements:
    """The first few of each kind, since small pieces would crowd out the large."""
    kinds = found.kinds
    rank = np.zeros(len(found), int)
    for kind in np.unique(kinds):
        rank[kinds == kind] = np.arange(np.count_nonzero(kinds == kind))
    return found[np.sort(np.argsort(rank, kind="stable")[:MOST_PLACEMENTS])]
