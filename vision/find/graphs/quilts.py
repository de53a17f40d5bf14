"""Finds a quilt: plain patches that fill a rectangle, with or without seams between them."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.mesh import Mesh

FEWEST_PATCHES, MOST_PATCHES = 8, 248
_LONGEST_SIDE = 1000
# An edge has this share of the contrast of the strongest nearby, which show-through lacks.
_OF_NEARBY, _NEARBY = 0.25, 61
# Less contrast than the first is never an edge, and more than the second always is.
_CONTRASTS = 0.012, 0.026
# Of the usual patch: the width of a scrap of paper between the quilt and its caption.
_SCRAP = 0.25
# The patches cover this share of the four-sided figure round them.
_FILL = 0.9
# In widths of a patch: curl bends a side in by less than this, and a patch that was missed by more.
_NOTCH = 0.55


Seams = dict[tuple[int, int], tuple[float, float]]


@dataclass(frozen=True, eq=False)
class Quilt:
    """Points are (x, y) in the picture."""

    quad: Floats
    """Clockwise from its top left, as the picture shows it."""
    outlines: list[Floats]
    colours: Floats
    """RGB, as shares of the paper's, and as if no shadow lay on them."""
    mottling: Floats
    """How far each patch is from being of one colour, from 0 to 1."""
    seams: dict[tuple[int, int], float]
    """The length that two patches share, in widths of the usual patch. The sides count back from -1."""

    def frame(self, cells_to_a_patch: float) -> Mesh:
        top, right, bottom, left = np.linalg.norm(np.roll(self.quad, -1, axis=0) - self.quad, axis=1)
        cell = np.sqrt(cv2.contourArea(self.quad.astype(np.float32)) / len(self.outlines)) / cells_to_a_patch
        height, width = (max(round(sum(pair) / 2 / cell), 1) for pair in ((left, right), (top, bottom)))
        return Mesh.from_quad(self.quad, height, width)


def find_quilt(picture: Picture, is_print: bool) -> Quilt | None:
    scale = min(_LONGEST_SIDE / max(picture.shape[:2]), 1.0)
    if min(picture.shape[:2]) * scale < _NEARBY:
        return None
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    smooth = cv2.GaussianBlur(small, (0, 0), 1.1)
    cores = _cores(_edges(smooth))
    if cores is None:
        return None
    count, gaps = int(cores.max()), (cores == 0).astype(np.uint8)
    distance, nearest = cv2.distanceTransformWithLabels(gaps, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    labels = np.r_[0, cores[cores > 0]][nearest]
    width = float(np.sqrt(np.median(np.bincount(cores.ravel())[1:])))
    is_seam = (labels != np.roll(labels, 1, axis=1)) & (distance < width / 2)
    half_seam = float(np.median(distance[is_seam])) if is_seam.any() else 1.0
    # Growing and shrinking fills the notches where seams reach the edge.
    reach = half_seam + width / 2
    whole = cv2.distanceTransform((distance < reach).astype(np.uint8), cv2.DIST_L2, 5) > reach - half_seam
    whole |= cores > 0
    outline = max(
        cv2.findContours(whole.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len
    )
    quad = _quad(outline)
    if quad is None or not _FILL < whole.sum() / cv2.contourArea(quad) < 1 / _FILL:
        return None
    hull = cv2.convexHull(outline)
    if max(cv2.pointPolygonTest(hull, point, True) for point in outline[:, 0].tolist()) > _NOTCH * width:
        return None
    labels[~whole] = 0
    if not (around := ~whole & (distance < reach)).any():
        return None
    paper = np.quantile(smooth[around], 0.7, axis=0)
    pixels = [smooth[cores == patch] / np.maximum(paper, 1) for patch in range(1, count + 1)]
    usual = np.sqrt(np.median(np.bincount(labels.ravel())[1:]))
    light = np.log(np.r_[1, smooth[cores > 0].max(axis=1) + 1])[nearest]
    # At a corner the plain middles are farther off than along a seam.
    seams = _seams(labels, distance < 1.5 * half_seam + 1, light, quad)
    colours = np.array([np.median(own, axis=0) for own in pixels])
    return Quilt(
        (quad + 0.5) / scale - 0.5,
        [(_outline(labels == patch, half_seam / 3) + 0.5) / scale - 0.5 for patch in range(1, count + 1)],
        colours if is_print else _unshaded(colours, seams),
        np.array(list(map(_mottling, pixels))),
        {pair: length / usual for pair, (length, _) in seams.items()},
    )


def _edges(smooth: Floats) -> Floats:
    """By the difference of two blurs, in which the soft edge of a shadow hardly shows."""
    wide = cv2.GaussianBlur(smooth, (0, 0), 2.2)
    contrast = np.maximum.reduce(cv2.split(cv2.absdiff(smooth, wide)))
    light = np.maximum.reduce(cv2.split(wide)) + 30
    nearby = cv2.dilate(contrast / light, np.ones((_NEARBY, _NEARBY), np.uint8))
    grain = 4 * np.quantile(contrast[::4, ::4], 0.4)
    edges = (contrast / light > np.clip(_OF_NEARBY * nearby, *_CONTRASTS)) & (contrast > grain)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(edges.view(np.uint8))
    is_long = (stats[:, 2:4].max(axis=1) > 12) & (np.arange(count) > 0)
    return cv2.dilate(is_long[labels].view(np.uint8), np.ones((3, 3), np.uint8))


def _cores(edges: Floats) -> Floats | None:
    """The plain middles of the patches, numbered from 1: the holes of the net of edges that has most."""
    plain = cv2.morphologyEx(1 - edges, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines, links = cv2.findContours(1 - plain, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    parents, areas = links[0, :, 3], np.array(list(map(cv2.contourArea, outlines)))
    is_hole = (parents >= 0) & (areas > 100)
    for net, holes in Counter(parents[is_hole].tolist()).most_common(3):
        own = np.flatnonzero(is_hole & (parents == net))
        # The edge of the paper and the things on the table make a net too, with the page as one hole.
        if holes < FEWEST_PATCHES or areas[own].max() > areas[own].sum() / 3:
            continue
        widths = np.array([areas[hole] / cv2.arcLength(outlines[hole], True) for hole in own.tolist()])
        own = own[widths > _SCRAP * np.median(widths)]
        if FEWEST_PATCHES <= len(own) <= MOST_PATCHES:
            cores = np.zeros(edges.shape, np.int32)
            for number, hole in enumerate(own, 1):
                cv2.drawContours(cores, outlines, hole, (number,), cv2.FILLED)
            return cores if len(np.unique(cores)) == len(own) + 1 else None
    return None


def _quad(outline: Floats) -> Floats | None:
    """The four corners of the hull that enclose most."""
    hull = cv2.convexHull(outline)
    corners = cv2.approxPolyDP(hull, 0.004 * cv2.arcLength(hull, True), True)[:, 0].astype(np.float32)
    if len(corners) < 4:
        return None
    quad = max(map(np.array, combinations(corners, 4)), key=cv2.contourArea)
    angles = np.angle((quad - quad.mean(axis=0)) @ (1, 1j))
    quad = quad[np.argsort(angles)]
    sides = (np.roll(quad, -1, axis=0) - quad) @ (1, 1j)
    return np.roll(quad, -int(np.abs(np.angle(sides)).argmin()), axis=0)


def _outline(patch: Floats, slack: float) -> Floats:
    outlines = cv2.findContours(patch.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.asarray(
        cv2.approxPolyDP(max(outlines, key=cv2.contourArea), max(slack, 1.5), True)[:, 0], float
    )


def _mottling(pixels: Floats) -> float:
    """A shadow changes the brightness, but not the share that each of red, green and blue has."""
    shares = pixels / np.maximum(pixels.sum(axis=1, keepdims=True), 0.5)
    return float(np.ptp(np.quantile(shares, (0.12, 0.88), axis=0), axis=0).max())


def _seams(labels: Floats, is_narrow: Floats, light: Floats, quad: Floats) -> Seams:
    """The length of each, and by how much `light` rises from its first patch to its second."""
    parts = []
    starts, ways = quad @ (1, 1j), (np.roll(quad, -1, axis=0) - quad) @ (1, 1j)
    for down, right in ((0, 1), (1, 0)):
        y, x = np.nonzero(
            (labels != np.roll(labels, (-down, -right), (0, 1)))[:-1, :-1] & is_narrow[:-1, :-1]
        )
        here, there = labels[y, x] - 1, labels[y + down, x + right] - 1
        rise = (light[y + down, x + right] - light[y, x]) * np.sign(there - here)
        sides = np.abs((((x + 1j * y)[:, None] - starts) / ways * np.abs(ways)).imag).argmin(axis=1)
        low = np.minimum(here, there)
        parts.append(np.c_[np.where(low < 0, -1 - sides, low), np.maximum(here, there), x, y, rise])
    points, seams = np.concatenate(parts), {}
    for first, second in np.unique(points[:, :2], axis=0).astype(int).tolist():
        own = points[(points[:, 0] == first) & (points[:, 1] == second)]
        # Counting its pixels would depend on its slant.
        seams[first, second] = float(np.hypot(*np.ptp(own[:, 2:4], axis=0))), float(np.median(own[:, 4]))
    return seams


def _unshaded(colours: Floats, seams: Seams) -> Floats:
    """Both sides of a seam have the same light, so the steps across the seams give each brightness."""
    inner = [(*pair, *seam) for pair, seam in seams.items() if pair[0] >= 0]
    each, seen = np.eye(len(colours)), np.log(np.maximum(colours.max(axis=1), 0.01))
    rows = [*(length * (each[second] - each[first]) for first, second, length, _ in inner), *each]
    true = np.linalg.lstsq(np.array(rows), [*(length * rise for *_, length, rise in inner), *seen])[0]
    return np.asarray(colours * np.exp(true - seen)[:, None])
