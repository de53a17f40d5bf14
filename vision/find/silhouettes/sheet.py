"""Works out how a sheet of paper lies, from its four edges in a photo."""

from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask

# Long side over short: ISO A, and US Letter.
_PAPERS = (2**0.5, 11 / 8.5)
_NEAR_PAPER = 0.04
# Focal length over the photo's longer side, and how far its logarithm strays among cameras and crops.
_FOCAL, _FOCAL_SPREAD = 1.0, 0.3
# The paper's height is a polynomial of this degree along one direction, as paper bends but does not stretch.
_DEGREE = 6
_USUAL_CURL = 0.03
_POINTS_A_SIDE = 24
# Shares of the photo's longer side.
_EDGE_NOISE, _WORST_FIT = 0.0005, 0.004
# The bare paper ends this many pixels inside the sheet's edge.
_EDGE_INSET = 2.5


@dataclass(frozen=True, eq=False)
class Sheet:
    """Sheet coordinates run from its middle, in units near its width."""

    values: Floats
    """Turn (3), place (3), log focal length, log height over width, direction of curl, its coefficients."""
    middle: Floats
    side: float

    def flat(self, pixels: Floats) -> Floats:
        """Where rays through these pixels meet the paper."""
        turn = cv2.Rodrigues(self.values[:3])[0]
        seen = (pixels - self.middle) / (self.side * np.exp(self.values[6]))
        rays, eye = np.column_stack([seen, np.ones(len(seen))]) @ turn, -self.values[3:6] @ turn
        direction = np.array([np.cos(self.values[8]), np.sin(self.values[8])])
        reach = 0.5 * np.hypot(1, np.exp(self.values[7]))
        heights = np.concatenate([[0, 0], self.values[9:]])
        lift = np.zeros(len(rays))
        for _ in range(4):
            points = eye[:2] + rays[:, :2] * ((lift - eye[2]) / rays[:, 2])[:, None]
            lift = np.polynomial.chebyshev.chebval(np.clip(points @ direction / reach, -1.1, 1.1), heights)
        return np.asarray(points)


def sheets(extent: Mask) -> list[Sheet]:
    """The ways in which this area can be a rectangular sheet, likeliest first, if there are any."""
    sides = _sides(extent)
    if sides is None:
        return []
    corners, points = sides
    middle, side = (np.array(extent.shape[::-1]) - 1) / 2, float(max(extent.shape))
    start = _flat_pose(corners, middle, side)

    def misses(values: Floats, aspect: float | None) -> Floats:
        flat = Sheet(values, middle, side).flat(points).reshape(4, -1, 2)
        half = np.exp(values[7]) / 2
        off = [flat[0, :, 1] + half, flat[1, :, 0] - 0.5, flat[2, :, 1] - half, flat[3, :, 0] + 0.5]
        priors = [
            (values[6] - np.log(_FOCAL)) / _FOCAL_SPREAD,
            0.0 if aspect is None else (values[7] - aspect) * 2000,
            *values[9:] / _USUAL_CURL * np.arange(1, _DEGREE),
        ]
        return np.concatenate([np.concatenate(off) * np.exp(values[6]) / values[5] / _EDGE_NOISE, priors])

    def fitted(values: Floats, aspect: float | None, steps: int) -> tuple[float, Floats]:
        fit = scipy.optimize.least_squares(
            misses, values, args=(aspect,), loss="soft_l1", x_scale="jac", max_nfev=steps
        )
        return fit.cost, fit.x

    tries = [
        fitted(np.concatenate([start, [direction], np.full(_DEGREE - 1, 1e-3)]), None, 8)
        for direction in np.arange(4) * np.pi / 4
    ]
    cost, free = fitted(min(tries, key=lambda fit: fit[0])[1], None, 25)
    if np.percentile(np.abs(misses(free, None)), 80) * _EDGE_NOISE > _WORST_FIT:
        return []
    # A usual size of paper is believed unless the edges speak clearly against it.
    ranked = [(1.25 * cost + 2, free)] + [
        fitted(free, aspect, 12)
        for aspect in np.copysign(np.log(_PAPERS), free[7])
        if abs(aspect - free[7]) < _NEAR_PAPER
    ]
    return [Sheet(values, middle, side) for _, values in sorted(ranked, key=lambda fit: fit[0])]


def _sides(extent: Mask) -> tuple[Floats, Floats] | None:
    """Four corners clockwise from the top left, and points along each side in turn."""
    contours, _ = cv2.findContours(extent.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    contour = max(contours, key=len)
    hull, points = cv2.convexHull(contour), contour[:, 0].astype(float)
    corners = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True)[:, 0].astype(float)
    cut_off = ((points <= 1) | (points >= np.array(extent.shape[::-1]) - 2)).any(axis=1).mean()
    if len(corners) != 4 or cut_off > 0.1 or cv2.contourArea(contour) < 0.9 * cv2.contourArea(hull):
        return None
    spokes = corners - corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(spokes[:, 1], spokes[:, 0]))]
    samples = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        length = np.linalg.norm(end - start)
        along = (end - start) / length
        outward = np.array([along[1], -along[0]])
        at, off = (points - start) @ along, (points - start) @ outward
        for place in np.linspace(0.03, 0.97, _POINTS_A_SIDE) * length:
            near = (np.abs(at - place) < 0.012 * length + 1) & (np.abs(off) < 0.1 * length)
            if not near.any():
                return None
            samples.append(start + place * along + (np.median(off[near]) + _EDGE_INSET) * outward)
    return corners, np.array(samples)


def _flat_pose(corners: Floats, middle: Floats, side: float) -> Floats:
    square = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)], np.float32)
    seen = ((corners - middle) / (side * _FOCAL)).astype(np.float32)
    across, down, place = cv2.getPerspectiveTransform(square, seen).T
    width, height = np.linalg.norm(across), np.linalg.norm(down)
    left, _, right = np.linalg.svd(
        np.column_stack([across / width, down / height, np.cross(across, down) / (width * height)])
    )
    turn = cv2.Rodrigues(left @ right)[0].ravel()
    return np.concatenate([turn, place / width, np.log([_FOCAL, float(height / width)])])
