"""Makes puzzles: pieces are laid against one another at random, until their hull is worth solving."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
import shapely
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull

from solver.silhouettes.arcs import Circle, ring_round
from solver.silhouettes.figure import Arrangement, Silhouette
from solver.silhouettes.hulls.free.dealing import SLIDE, corner_circles, random_poses
from solver.silhouettes.hulls.free.poses import stock_of
from solver.silhouettes.hulls.kit import Joint, Kit, Placements, kit_of
from solver.silhouettes.hulls.plane import Floats, area, diameter, heights, ring_of, without_flat_corners
from solver.silhouettes.hulls.rules import HullRules

_JOINT_WEIGHTS = {Joint.CORNERS: 5, Joint.HALVES: 2, Joint.SLID: 3}
_EXACT = 1e-9
# A hull is worth solving if this share of it is empty: none is a tangram, and much more is a loose chain.
_EMPTY = (0.12, 0.5)
# Area over the square of the diameter. A sliver gives its pieces away.
_LEAST_BULK = 0.3
# Every corner stands out by this share of the diameter, so that a person can see it.
_PLAIN_CORNER = 0.02
# An arc counts as two, one for each end.
_LEAST_CORNERS = 5
# Some sets can make no such hull, so the best is kept after this many pieces have been laid.
_MOST_LAID = 1200


@dataclass(frozen=True, eq=False)
class _Deal:
    pieces: list[list[Circle]]
    """In the order of the set: each one's corners, or the circle that it is."""
    all_alike: bool = False
    """The pieces may be turned, and none is."""

    @cached_property
    def rings(self) -> list[Floats]:
        return [np.vstack([ring_round(corner) for corner in piece]) for piece in self.pieces]


def generate_hull(
    rules: HullRules, random: Random, *, sliding: bool = False
) -> tuple[Silhouette, Arrangement]:
    """A hull in piece units with its top and left at 0, and pieces that make it and all hang together.

    They meet corner to corner, as whole edges do. With `sliding`, some meet only part way along an edge.
    """
    best, fewest = None, np.inf
    for _ in range(_MOST_LAID // len(rules.pieces)):
        deal = _deal(rules, random, sliding)
        if (faults := _faults(deal, sliding)) < fewest:
            best, fewest = deal, faults
        if not faults:
            break
    assert best is not None
    origin = np.vstack(best.rings).min(axis=0)
    bends = _bends(best)[0] - (*origin, 0)
    pieces = tuple(ring_of(ring - origin) for ring in best.rings)
    return Silhouette.through((y, x, radius) for y, x, radius in bends.tolist()), Arrangement(
        pieces, 1.0, 1.0
    )


def _deal(rules: HullRules, random: Random, sliding: bool) -> _Deal:
    if rules.is_free:
        return _Deal(corner_circles(random_poses(stock_of(rules), random, sliding=sliding)))
    layout = _random_layout(kit_of(rules), random, sliding)
    rings = layout[layout.in_order_of_pieces()].rings
    all_alike = len(layout.kit.corners) > 1 and len(set(layout.poses.tolist())) == 1
    return _Deal([[(y, x, 0.0) for y, x in ring.tolist()] for ring in rings], all_alike)


def _random_layout(kit: Kit, random: Random, sliding: bool) -> Placements:
    """Each piece touches an earlier one and overlaps none."""
    kinds = random.sample(kit.kind_of_piece, len(kit.kind_of_piece))
    poses = [random.choice(np.flatnonzero(kit.kind_of_pose == kind).tolist()) for kind in kinds]
    laid = Placements(kit, np.array(poses[:1]), np.zeros((1, 2)))
    for count, pose in enumerate(poses[1:], 1):
        joint = (
            random.choices(list(_JOINT_WEIGHTS), list(_JOINT_WEIGHTS.values()))[0]
            if sliding
            else Joint.CORNERS
        )
        share = {Joint.CORNERS: 0.0, Joint.HALVES: 0.5, Joint.SLID: random.uniform(*SLIDE)}[joint]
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


def _bends(deal: _Deal) -> tuple[Floats, Floats, Floats]:
    """The corners and circles that the hull goes round, how far each stands out, and the hull."""
    circles = np.array([corner for piece in deal.pieces for corner in piece])
    points = np.vstack(deal.rings)
    on_hull = ConvexHull(points).vertices
    hull = without_flat_corners(points[on_hull], _EXACT * float(np.ptp(points)))
    if not circles[:, 2].any():
        return np.column_stack([hull, np.zeros(len(hull))]), heights(hull), hull
    owners = np.repeat(np.arange(len(circles)), [len(ring_round(circle)) for circle in circles])
    owners = owners[(points[:, None] == hull).all(axis=-1).argmax(axis=0)]
    bends = list(dict.fromkeys(owners.tolist()))
    standing = [
        shapely.distance(
            shapely.points(hull[owners == bend]), shapely.multipoints(hull[owners != bend]).convex_hull
        ).max()
        for bend in bends
    ]
    return circles[bends], np.array(standing), hull


def _has_slid(deal: _Deal) -> bool:
    """Whether the pieces fall apart if only corners, and circles, hold them together."""
    circles = np.array([corner for piece in deal.pieces for corner in piece])
    owners = np.repeat(np.eye(len(deal.pieces)), [len(piece) for piece in deal.pieces], axis=0)
    apart = np.linalg.norm(circles[:, None, :2] - circles[:, :2], axis=-1) - circles[:, 2] - circles[:, 2:]
    meeting = apart < 1e-6 * np.ptp(circles[:, :2])
    return bool(connected_components(owners.T @ meeting @ owners, directed=False)[0] > 1)


def _faults(deal: _Deal, sliding: bool) -> int:
    bends, standing, hull = _bends(deal)
    size, covered = diameter(hull), sum(abs(area(ring)) for ring in deal.rings)
    can_slide = any(len(piece) > 1 for piece in deal.pieces)
    return sum(
        (
            not _EMPTY[0] <= 1 - covered / area(hull) <= _EMPTY[1],
            area(hull) < _LEAST_BULK * size**2,
            bool(standing.min() < _PLAIN_CORNER * size),
            len(bends) + int(np.count_nonzero(bends[:, 2])) < _LEAST_CORNERS,
            deal.all_alike,
            sliding and can_slide and not _has_slid(deal),
        )
    )
