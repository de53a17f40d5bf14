"""A picture at every power-of-two size, and flat views of a board cut from it."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.input.lighting import greys
from vision.mesh import Mesh

SMALLEST_SIDE = 96
# Bilinear sampling begins to skip thin rules when it shrinks by more than this.
_SAFE_SHRINK = 1.3


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self.levels = [picture]
        while min(self.levels[-1].shape[:2]) >= 2 * SMALLEST_SIDE:
            last = self.levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self.levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))

    @classmethod
    def in_grey(cls, picture: Picture) -> "Pyramid":
        """With dark print on light paper."""
        return cls(next(greys(picture)))

    def flatten(self, mesh: Mesh, cell_pixels: int, margin: int = 0) -> Picture:
        """The board seen square on, with `margin` pixels round it."""
        shrink = mesh.cell_size / cell_pixels
        level = int(np.clip(np.log2(shrink), 0, len(self.levels) - 1))
        oversample = 2 if shrink / 2**level > _SAFE_SHRINK else 1
        source = sampling_map(mesh.scaled(0.5**level), cell_pixels * oversample, margin * oversample)
        flat = cv2.remap(self.levels[level], *source, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        if oversample == 1:
            return flat
        return cv2.resize(flat, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    def holds(self, points: Floats, inset: float = 0.0) -> Mask:
        """Which (x, y) points lie in the frame, at least `inset` pixels from its edge."""
        x, y = points[..., 0], points[..., 1]
        return np.asarray((x >= inset) & (y >= inset) & (x < self.width - inset) & (y < self.height - inset))


def sampling_map(mesh: Mesh, cell_pixels: int, margin: int) -> tuple[Floats, Floats]:
    """The x and y in the picture of each pixel of a flat view."""
    rings = -(-margin // cell_pixels)
    # Mirroring the outer corners outward is exact enough for a margin, and far quicker than a fit.
    corners = np.pad(mesh.corners, ((rings,), (rings,), (0,)), "reflect", reflect_type="odd").astype(
        np.float32
    )

    def blend(cells: int) -> Floats:
        places = (np.arange(-margin, cells * cell_pixels + margin) + 0.5) / cell_pixels + rings
        distance = np.abs(places[:, None] - np.arange(cells + 2 * rings + 1))
        return np.asarray(np.maximum(1 - distance, 0), np.float32)

    down, across = blend(mesh.height), blend(mesh.width)
    return down @ corners[..., 0] @ across.T, down @ corners[..., 1] @ across.T
