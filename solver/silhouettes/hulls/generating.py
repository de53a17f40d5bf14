"""Makes puzzles: pieces are laid against one another at random, until their hull is worth solving."""

from random import Random

import numpy as np
from scipy.spatial import ConvexHull

from solver.silhouettes.figure import Arrangement, Silhouette
from solver.silhouettes.hulls.kit import Joint, Kit, Placements, kit_of
from solver.silhouettes.hulls.plane import Floats, area, diameter, heights, ring_of, without_flat_corners
from solver.silhouettes.hulls.rules import HullRules

_JOINT_WEIGHTS = {Joint.CORNERS: 5, Joint.HALVES: 2, Joint.SLID: 3}
# A slide stops short of the ends of a side, or it would pass for a badly laid corner.
_SLIDE = (0.2, 0.8)
_EXACT = 1e-9
# A hull is worth solving if this share of it is empty: none is a tangram, and much more is a loose chain.
_EMPTY = (0.12, 0.5)
# Area over the square of the diameter. A sliver gives its pieces away.
_LEAST_BULK = 0.3
# Every corner stands out by this share of the diameter, so that a person can see it.
_PLAIN_CORNER = 0.02
_LEAST_CORNERS = 5
# Some sets can make no such hull, so the best is kept after this many pieces have been laid.
_MOST_LAID = 1200


def generate_hull(rules: HullRules, random: Random) -> tuple[Silhouette, Arrangement]:
    """A hull in piece units with its top and left at 0, and pieces that make it and all hang together."""
    kit = kit_of(rules)
    best = random_layout(kit, random)
    for _ in range(_MOST_LAID // len(rules.pieces)):
        if not _faults(best):
            break
        best = min(best, random_layout(kit, random), key=_faults)
    hull, rings = _hull(best), best.rings
    origin = hull.min(axis=0)
    pieces = tuple(ring_of(rings[index] - origin) for index in best.in_order_of_pieces())
    return Silhouette((ring_of(hull - origin),)), Arrangement(pieces, 1.0, 1.0)


def random_layout(kit: Kit, random: Random) -> Placements:
    """Each piece touches an earlier one and overlaps none."""
    kinds = random.sample(kit.kind_of_piece, len(kit.kind_of_piece))
    poses = [random.choice(np.flatnonzero(kit.kind_of_pose == kind).tolist()) for kind in kinds]
    laid = Placements(kit, np.array(poses[:1]), np.zeros((1, 2)))
    for count, pose in enumerate(poses[1:], 1):
        joint = random.choices(list(_JOINT_WEIGHTS), list(_JOINT_WEIGHTS.values()))[0]
        share = {Joint.CORNERS: 0.0, Joint.HALVES: 0.5, Joint.SLID: random.uniform(*_SLIDE)}[joint]
        options = _against(laid, pose, share) or _against(laid, pose, 0.0)
        # The more pieces there are, the more they would straggle, so the nearest of several is taken.
        few = random.choices(range(len(options)), k=1 + count // 3)
        off_centre = np.linalg.norm(options.at[few] - laid.at.mean(axis=0), axis=1)
        laid += options[[few[off_centre.argmin()]]]
    return laid


def _against(laid: Placements, pose: int, share: float) -> Placements:
    """Free places where a corner of one piece lies this far along a side of another."""

    def along(ring: Floats) -> Floats:
        return np.asarray(ring + share * (np.roll(ring, -1, axis=0) - ring))

    own, rings = laid.kit.ring(pose), laid.rings
    offsets = [np.vstack(rings)[:, None] - along(own), np.vstack([along(r) for r in rings])[:, None] - own]
    at = np.vstack(offsets).reshape(-1, 2)
    options = Placements(laid.kit, np.full(len(at), pose), at)
    return options[options.gaps(laid).min(axis=1) > -_EXACT * laid.kit.unit]


def _hull(layout: Placements) -> Floats:
    points = layout.corners.reshape(-1, 2)
    return without_flat_corners(points[ConvexHull(points).vertices], _EXACT * layout.kit.unit)


def _faults(layout: Placements) -> int:
    hull, kit = _hull(layout), layout.kit
    size = diameter(hull)
    return sum(
        (
            not _EMPTY[0] <= 1 - kit.area / area(hull) <= _EMPTY[1],
            area(hull) < _LEAST_BULK * size**2,
            bool(heights(hull).min() < _PLAIN_CORNER * size),
            len(hull) < _LEAST_CORNERS,
            # Pieces that may be turned are not all left alike.
            len(kit.corners) > 1 and len(set(layout.poses.tolist())) == 1,
        )
    )
