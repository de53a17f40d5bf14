"""Groups of like boxes, and the paper round each group seen square on. Lengths are in boxes."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.find.ruled.finder import THOROUGH_PIXELS
from vision.find.ruled.seeds import find_patches
from vision.flat import groups
from vision.input.pyramid import Pyramid
from vision.mesh import project

FEWEST_BOXES, MOST_BOXES = 5, 300
_MOST_PATCHES = 2000
# A fold stretches the boxes on one side of it against those on the other.
_STRETCH = 1.45
# Offsets are measured by the sides of the boxes, so far ones are much less sure.
_NEAR = 1.5


@dataclass(frozen=True, eq=False)
class Sheet:
    places: Floats
    """The (x, y) of each box on the flat paper."""
    centres: Floats
    """And in the picture."""

    def turned(self) -> "Sheet":
        return Sheet(self.places[:, ::-1] * (-1, 1), self.centres)

    def to_pixels(self, places: Floats) -> Floats:
        """A flat fit, and the curl that the nearest boxes show."""
        matrix = cv2.findHomography(self.places, self.centres)[0]
        apart = np.linalg.norm(places[..., None, :] - self.places, axis=-1)
        weights = 1 / (apart**4 + 0.1)
        curl = weights @ (self.centres - project(matrix, self.places)) / weights.sum(axis=-1, keepdims=True)
        return np.asarray(project(matrix, places) + curl)


def boxes_in(pyramid: Pyramid) -> Floats:
    """(centre, right, down) of each patch of paper, as the finest level that shows it has it."""
    levels = [level for level, grey in enumerate(pyramid.levels) if grey.size <= THOROUGH_PIXELS]
    patches = np.concatenate(list(find_patches(pyramid, levels)))
    patches = patches[np.sort(np.argsort(-_sizes(patches))[:_MOST_PATCHES])]
    sizes = _sizes(patches)
    is_same = np.linalg.norm(patches[:, None, 0] - patches[:, 0], axis=-1) < 0.3 * sizes
    return np.asarray(
        patches[
            ~np.tril(is_same & (np.abs(np.log(sizes[:, None] / sizes)) < np.log(_STRETCH)), -1).any(axis=1)
        ]
    )


def sheets_of(boxes: Floats, reach: float) -> Iterator[Sheet]:
    """Each group whose boxes are within `reach` of one another."""
    offsets = (boxes[None, :, 0] - boxes[:, None, 0]) @ np.linalg.inv(boxes[:, 1:])
    linked = np.abs(offsets).max(axis=-1) < reach
    first, second = np.nonzero(linked)
    stretches = np.linalg.svd(boxes[first, 1:] @ np.linalg.inv(boxes[second, 1:]), compute_uv=False)
    linked[first, second] = np.abs(np.log(stretches)).max(axis=1, initial=0) < np.log(_STRETCH)
    for own in groups(linked):
        if FEWEST_BOXES <= len(own) <= MOST_BOXES:
            places = _flattened(boxes[own])
            # Boxes in one line fix no plane.
            if np.linalg.svd(places - places.mean(axis=0))[1][-1] > 1:
                yield Sheet(places, boxes[own, 0])


def _sizes(boxes: Floats) -> Floats:
    return np.asarray(np.sqrt(np.abs(np.linalg.det(boxes[:, 1:]))))


def _flattened(boxes: Floats) -> Floats:
    """The places that agree best with the offsets between boxes, which follows perspective and curl."""
    right, down = boxes[:, 1], boxes[:, 2]
    turns = np.stack(
        [np.stack(pair, 1) for pair in ((right, down), (down, -right), (-right, -down), (-down, right))]
    )
    steps = turns[(turns * turns[0, 0]).sum(axis=(2, 3)).argmax(axis=0), np.arange(len(boxes))]
    apart = (boxes[None, :, 0] - boxes[:, None, 0])[..., None, :]
    offsets = (apart @ np.linalg.inv((steps[None] + steps[:, None]) / 2))[..., 0, :]
    weights = 1 / (1 + (np.linalg.norm(offsets, axis=-1) / _NEAR) ** 4)
    laplacian = np.diag(weights.sum(axis=1)) - weights
    return np.asarray(np.linalg.lstsq(laplacian, (weights[..., None] * offsets).sum(axis=0))[0])
