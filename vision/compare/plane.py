"""The page seen square on, as the sides of its panels show it, and views of the panels."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from solver.puzzle.panels import Patch
from vision.arrays import Floats, Picture
from vision.draw.figures import circle
from vision.flat import box_round
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

SPAN = 16
"""The cells along the longer side of the grid that is laid over the panels."""


def corners_of(box: Floats) -> Floats:
    return np.asarray(box[[[0, 1], [2, 1], [2, 3], [0, 3]]], float)


def to_unit(outline: Floats) -> Floats:
    """The map from an outline to the unit square."""
    square = corners_of(np.array([0, 0, 1, 1]))
    return np.asarray(cv2.getPerspectiveTransform(outline.astype(np.float32), square.astype(np.float32)))


def mesh_over(outlines: Sequence[Floats], picture: Picture, *, snug: bool = False) -> Mesh:
    """As nearly upright as can be. If `snug`, it ends with the outlines, and its cells are not square."""
    to_flat = _flattening(np.array(outlines), picture)
    box = box_round(project(to_flat, np.array(outlines)))
    cell = (box[2:] - box[:2]).max() / SPAN
    width, height = np.ceil((box[2:] - box[:2]) / cell - 1e-6).astype(int).tolist()
    if snug:
        cell = (box[2:] - box[:2]) / (width, height)
    return Mesh(project(np.linalg.inv(to_flat), (corner_lattice(height, width) + 0.5) * cell + box[:2]))


def _flattening(outlines: Floats, picture: Picture) -> Floats:
    """From where the level sides meet, and the upright ones, with the focal length of a usual camera."""
    (height, width), focal = picture.shape[:2], max(picture.shape)
    to_rays = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, focal]]) / focal
    starts = project(to_rays, outlines)
    ends = np.roll(starts, -1, axis=1)
    sides = (ends - starts) @ (1, 1j)
    lean = np.angle((sides**4 / np.abs(sides) ** 3).sum()) / 4
    level = np.abs(np.cos(np.angle(sides) - lean)) > 0.5**0.5
    lines = np.cross(np.dstack([starts, np.ones(sides.shape)]), np.dstack([ends, np.ones(sides.shape)]))
    middle = np.append(starts.mean(axis=(0, 1)), 1)
    usual = np.array([[np.cos(lean), np.sin(lean), 0], [-np.sin(lean), np.cos(lean), 0]])
    ways = np.array([np.linalg.eigh(lines[own].T @ lines[own])[1][:, 0] for own in (level, ~level)])
    ways *= np.sign((ways * usual).sum(axis=1, keepdims=True))
    # Panels that are strewn at all angles give no two ways at right angles.
    is_sound = abs(ways[0] @ ways[1]) < 0.4 and np.abs(ways[:, 2]).max() < 0.85
    return np.asarray(np.linalg.inv(np.c_[(ways if is_sound else usual).T, middle]) @ to_rays)


def upright(outline: Floats, mesh: Mesh) -> Floats:
    """Starting from the corner that is its top left on the mesh."""
    places = mesh.from_pixels(outline)
    rightward = (np.roll(places, -1, axis=0) - places)[:, 1]
    return np.roll(outline, -int(rightward.argmax()), axis=0)


def in_reading_order(outlines: Sequence[Floats], mesh: Mesh) -> list[Floats]:
    """Each row is followed from panel to panel, since curl may bend it by more than a panel's height."""
    places = [mesh.from_pixels(outline) for outline in outlines]
    rows: list[list[int]] = []
    for at in sorted(range(len(places)), key=lambda at: places[at][:, 1].mean()):
        steps = [abs(places[row[-1]][:, 0].mean() - places[at][:, 0].mean()) for row in rows]
        if steps and min(steps) < 0.5 * np.ptp(places[at][:, 0]):
            rows[int(np.argmin(steps))].append(at)
        else:
            rows.append([at])
    return [outlines[at] for row in sorted(rows, key=lambda row: places[row[0]][:, 0].mean()) for at in row]


@dataclass(frozen=True, eq=False)
class View:
    """One panel, seen square on."""

    number: int
    pixels: Floats
    """RGB from 0 to 1."""
    to_mesh: Floats
    margin: Floats
    """The (x, y) pixels on each side that lie outside the panel."""

    @property
    def whole(self) -> Patch:
        return self.patch(corners_of(np.array([0, 0, *self.pixels.shape[1::-1]])) - 0.5)

    def patch(self, points: Floats) -> Patch:
        """With these (x, y) of the view as its outline."""
        places = project(self.to_mesh, points)[:, ::-1].round(3)
        return Patch(self.number, tuple(map(tuple, places.tolist())))

    def ring(self, middle: Floats, radius: float) -> Patch:
        return self.patch(np.array(circle((0, 0), radius))[::2] + middle)


@dataclass(frozen=True, eq=False)
class Spread:
    """The panels of one puzzle on their page."""

    pyramid: Pyramid
    """In colour."""
    mesh: Mesh
    outlines: Sequence[Floats]
    """Upright, and in reading order."""

    def sides(self, number: int) -> Floats:
        """The width and height of a panel, in cells."""
        places = self.mesh.from_pixels(self.outlines[number])
        return np.asarray(
            np.linalg.norm(np.roll(places, -1, axis=0) - places, axis=1).reshape(2, 2).mean(axis=0)
        )

    def view(self, number: int, size: Sequence[int], margin: ArrayLike = 0, shift: ArrayLike = 0) -> View:
        """With a `margin` added round it, and moved on the page by a `shift`. Both are (x, y) pixels."""
        outline = self.outlines[number].astype(np.float32)
        shrink = (cv2.contourArea(outline) / np.prod(size)) ** 0.5
        level = int(np.clip(np.log2(shrink * 1.3), 0, len(self.pyramid.levels) - 1))
        corners = (corners_of(np.array([0, 0, *size])) + np.subtract(margin, shift) - 0.5).astype(np.float32)
        pixels = cv2.warpPerspective(
            self.pyramid.levels[level],
            cv2.getPerspectiveTransform((outline + 0.5) / 2**level - 0.5, corners),
            np.add(size, np.multiply(margin, 2)).tolist(),
            borderMode=cv2.BORDER_REPLICATE,
        )
        to_mesh = np.linalg.inv(self.mesh.homography) @ cv2.getPerspectiveTransform(corners, outline)
        return View(number, pixels.astype(np.float32) / 255, to_mesh, np.broadcast_to(margin, 2))

    def _gaps(self) -> Floats:
        """Between neighbours across and down, as shares of a panel's sides. 0 at the page's edge."""
        points, size = np.vstack(self.outlines), self.pyramid.levels[0].shape[1::-1]
        if min(points.min(), (size - points).min()) < 0.2 * self.mesh.cell_size:
            return np.zeros(2)
        gaps = []
        for outline in self.outlines:
            corners = project(to_unit(outline), np.array(self.outlines)) - 0.5
            is_beside = np.abs(corners.mean(axis=1)) > 0.75
            is_beside &= ~is_beside[:, ::-1]
            gaps.append(np.where(is_beside, np.abs(corners).min(axis=1) - 0.5, 1).min(axis=0))
        return np.asarray(np.quantile(gaps, 0.25, axis=0))

    def views(self, longest: int, margin: int = 0) -> list[View]:
        """All at one size, which is no finer than the picture is. The `margin` stops short of neighbours."""
        sides = np.median([self.sides(number) for number in range(len(self.outlines))], axis=0)
        size = np.maximum(sides * min(self.mesh.cell_size, longest / sides.max()), 16).round().astype(int)
        room = np.clip(self._gaps() * size, 0, margin).astype(int) if margin else 0
        return [self.view(number, size.tolist(), room) for number in range(len(self.outlines))]
