"""Flat views of the page round a board, and what is measured in them."""

import cv2
import numpy as np
import scipy
from numpy.typing import ArrayLike

from vision.arrays import Floats, Mask, Picture
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, project


def box_round(parts: ArrayLike) -> Floats:
    """The left, top, right and bottom of (x, y) points or of such boxes."""
    points = np.reshape(parts, (-1, 2))
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def gaps(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The space across and down between each box of one list and each of another."""
    space = np.maximum(first[:, None, :2] - second[None, :, 2:], second[None, :, :2] - first[:, None, 2:])
    return np.maximum(space[..., 0], 0), np.maximum(space[..., 1], 0)


def groups(linked: Mask) -> list[list[int]]:
    count, labels = scipy.sparse.csgraph.connected_components(linked, directed=False)
    return [np.flatnonzero(labels == label).tolist() for label in range(count)]


def darkness(grey: Picture | Floats, widest: float, paper_blur: float = 0) -> Floats:
    """Against the paper, from 0 to 1. Dark areas wider than `widest` pixels are shadow."""
    smooth = cv2.GaussianBlur(grey, (0, 0), paper_blur) if paper_blur else grey
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((int(widest) | 1,) * 2, np.uint8))
    return np.asarray(1 - grey / np.maximum(paper, 1).astype(np.float32))


def visible(pyramid: Pyramid, mesh: Mesh, reach: float) -> Floats:
    """The box of columns and rows that the picture shows, within `reach` cells of the board."""
    steps = (np.linspace(-reach, side + reach, 160) for side in (mesh.width, mesh.height))
    places = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2)
    # Towards the horizon a flat view means nothing.
    places = places[places @ mesh.homography[2, :2] + mesh.homography[2, 2] > 0.25]
    shown = np.vstack([places[pyramid.holds(project(mesh.homography, places))], (0, 0)])
    return np.asarray(box_round(shown) + np.array([-1, -1, 1, 1]))


def flat_view(pyramid: Pyramid, mesh: Mesh, box: Floats, cell: Floats) -> tuple[Picture, Floats]:
    """That box, with cells of this width and height in pixels, and the homography from the picture to it."""
    level = int(np.clip(np.log2(1.3 * mesh.cell_size / cell.mean()), 0, len(pyramid.levels) - 1))
    from_board = np.vstack([np.c_[np.diag(cell), -cell * box[:2]], (0, 0, 1)])
    flat = cv2.warpPerspective(
        pyramid.levels[level],
        from_board @ np.linalg.inv(mesh.scaled(0.5**level).homography),
        np.ceil((box[2:] - box[:2]) * cell).astype(int).tolist(),
        flags=cv2.INTER_CUBIC,
    )
    return np.asarray(flat, np.uint8), from_board @ np.linalg.inv(mesh.homography)
