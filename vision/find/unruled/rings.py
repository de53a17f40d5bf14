"""Finds circles that have something printed in them, as perspective shows them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Picture
from vision.find.unruled.finder import searched
from vision.input.pyramid import Pyramid

# Diameters, in pixels of the picture that is searched. Other sizes are found on other levels.
_SMALLEST, _LARGEST = 11, 90
_PAPER_WINDOW = 31
# Ink is darker than the paper round it by one of these shares. Thin rings need the first, and rings that
# blur has joined to their numbers the second.
_DARKER = (0.04, 0.15)
_FLATTEST = 0.55
# Of the radius: how far an outline strays from its ellipse on average. A square strays by 0.09.
_ROUGHEST = 0.035


@dataclass(frozen=True, eq=False)
class Rings:
    centres: Floats
    """(x, y)."""
    shapes: Floats
    """For each, the symmetric matrix that maps a circle of diameter 1 on to it."""

    @property
    def sizes(self) -> Floats:
        return np.asarray(np.sqrt(np.linalg.det(self.shapes)))

    def __getitem__(self, chosen: Floats) -> "Rings":
        return Rings(self.centres[chosen], self.shapes[chosen])


def face_on(rings: Rings) -> Rings:
    """As they would look from straight above, where rings that are alike are round and of diameter 1."""
    usual = np.linalg.inv(np.median(rings.shapes, axis=0))
    points, shapes = (rings.centres - rings.centres.mean(axis=0)) @ usual, usual @ rings.shapes
    reach = np.abs(points).max()

    def seen(view: Floats) -> Rings:
        stretch, tilt = np.eye(2) + view[[0, 1, 1, 2]].reshape(2, 2), view[3:] / reach
        depths = np.maximum(1 + points @ tilt, 0.2)[:, None]
        slopes = stretch @ (np.eye(2) - (points / depths)[..., None] * tilt) / depths[..., None] @ shapes
        variances, axes = np.linalg.eigh(slopes @ slopes.transpose(0, 2, 1))
        roots = axes * np.sqrt(np.abs(variances))[:, None] @ axes.transpose(0, 2, 1)
        return Rings(points / depths @ stretch, roots)

    fit = scipy.optimize.least_squares(
        lambda view: (seen(view).shapes - np.eye(2)).ravel(),
        np.zeros(5),
        loss="cauchy",
        f_scale=0.04,
        max_nfev=15,
    )
    return seen(fit.x)


def find_rings(pyramid: Pyramid, *, may_be_empty: bool = False) -> Rings:
    found = [
        ((centre + 0.5) / scale - 0.5, shape / scale)
        for grey, scale in searched(pyramid)
        for centre, shape in _ellipses(grey, may_be_empty)
    ]
    rings = Rings(np.reshape([c for c, _ in found], (-1, 2)), np.reshape([s for _, s in found], (-1, 2, 2)))
    return _outermost(rings) if found else rings


def _ellipses(grey: Picture, may_be_empty: bool) -> Iterator[tuple[Floats, Floats]]:
    """The inner edges of rings, which grid lines do not touch, and the outer edges of rings and discs."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.6)
    paper = cv2.blur(smooth, (_PAPER_WINDOW,) * 2)
    for share in _DARKER:
        ink = (smooth < cv2.convertScaleAbs(paper, alpha=1 - share)).view(np.uint8)
        for outline in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if 2.5 * _SMALLEST < len(outline) < 5 * _LARGEST and (
                ellipse := _fitted(outline, ink, may_be_empty)
            ):
                yield ellipse


def _fitted(outline: Floats, ink: Picture, may_be_empty: bool) -> tuple[Floats, Floats] | None:
    # A number that touches its ring makes a dent, which the hull leaves out.
    moments = cv2.moments(cv2.convexHull(outline))
    if not _SMALLEST**2 < moments["m00"] * 4 / np.pi < _LARGEST**2:
        return None
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    spread = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
    variances, axes = np.linalg.eigh(spread / moments["m00"])
    diameters = 4 * np.sqrt(np.abs(variances))
    if diameters[0] < _FLATTEST * diameters[1]:
        return None
    strays = np.abs(2 * np.linalg.norm((outline[:, 0] - centre) @ axes / diameters, axis=1) - 1)
    # Whole pixels make a small outline rough.
    if np.count_nonzero(strays > _ROUGHEST + 0.3 / diameters[0]) > 0.4 * len(strays):
        return None
    (x, y), reach = centre.round().astype(int), round(0.25 * diameters[0])
    middle = ink[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    return (
        (centre, (axes * diameters) @ axes.T)
        if (may_be_empty or middle.mean() > 0.05) and middle.mean() < 0.95
        else None
    )


def _outermost(rings: Rings) -> Rings:
    """Each ring is found several times, and a round number in it may be found too."""
    sizes, tree = rings.sizes, scipy.spatial.KDTree(rings.centres)
    is_inside, kept = np.zeros(len(sizes), bool), []
    for ring in np.argsort(-sizes):
        if not is_inside[ring]:
            kept.append(ring)
            near = np.array(tree.query_ball_point(rings.centres[ring], 0.3 * sizes[ring]))
            is_inside[near[sizes[near] > 0.3 * sizes[ring]]] = True
    return rings[np.array(kept)]
