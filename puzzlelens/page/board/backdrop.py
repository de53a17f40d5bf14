"""Parts of a page sized for the screen, which know where the page's pixels went."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from puzzlelens.files.sources import Source
from puzzlelens.page.state.desk import pixels
from puzzlelens.page.state.links import Links
from solver.errors import InputError
from vision.arrays import Floats
from vision.draw.figures import Box
from vision.mesh import Mesh, corner_lattice, project

SCREEN_SIDE = 1600
MOST_BEYOND = 0.1
"""Of a page's side: the white that is added where the numbers of rows and columns fall off it."""


@dataclass(frozen=True)
class Backdrop:
    source: Source
    page: int
    box: tuple[int, int, int, int]
    """Left, top, right and bottom, in the page's pixels."""
    quarters: int = 0

    @classmethod
    def whole(cls, source: Source, page: int) -> "Backdrop":
        height, width = _picture(source, page).shape[:2]
        return cls(source, page, (0, 0, width, height))

    @classmethod
    def round_board(cls, source: Source, page: int, mesh: Mesh, within: Box) -> "Backdrop":
        """This box of the board's rows and columns, turned by quarters so that it stands upright."""
        x, y = mesh.corners[0, -1] - mesh.corners[0, 0]
        corners, size = mesh.to_pixels(within.outline), _picture(source, page).shape[1::-1]
        beyond = MOST_BEYOND * max(size)
        left, top = np.clip(corners.min(axis=0), -beyond, np.subtract(size, 1)).astype(int).tolist()
        farthest = np.add(size, beyond)
        right, bottom = (
            np.clip(corners.max(axis=0), np.maximum((left, top), 0) + 1, farthest).astype(int).tolist()
        )
        return cls(source, page, (left, top, right, bottom), round(np.arctan2(y, x) / (np.pi / 2)) % 4)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height, once it is turned."""
        left, top, right, bottom = self.box
        return (bottom - top, right - left) if self.quarters % 2 else (right - left, bottom - top)

    @property
    def from_page(self) -> Floats:
        left, top, right, bottom = self.box
        matrix = np.array([[1, 0, 0.5 - left], [0, 1, 0.5 - top], [0, 0, 1]])
        width, height = right - left, bottom - top
        for _ in range(self.quarters):
            matrix, width, height = np.array([[0, 1, 0], [-1, 0, width], [0, 0, 1]]) @ matrix, height, width
        return matrix

    def as_json(self, links: Links, owner: str) -> dict[str, Any]:
        url = links.picture((owner, self.page, self.box, self.quarters), self._jpeg)
        return {"picture": url, "box": [0, 0, *self.size]}

    def mesh_json(self, mesh: Mesh, within: Box) -> dict[str, Any]:
        """Where the corners of cells lie, over a box that may reach beyond the board."""
        top, left = np.floor(np.add(within[:2], 0.5)).astype(int).tolist()
        lattice = corner_lattice(int(within.bottom - top) + 2, int(within.right - left) + 2)
        points = project(self.from_page, mesh.to_pixels(lattice[..., ::-1] + (top, left)))
        return {"top": top - 0.5, "left": left - 0.5, "points": points.round(1).tolist()}

    def _jpeg(self) -> bytes:
        left, top, right, bottom = self.box
        shown = Image.fromarray(_picture(self.source, self.page)[max(top, 0) : bottom, max(left, 0) : right])
        part = Image.new(shown.mode, (right - left, bottom - top), "white")
        part.paste(shown, (max(-left, 0), max(-top, 0)))
        part.thumbnail((SCREEN_SIDE, SCREEN_SIDE))
        return jpeg(part.rotate(90 * self.quarters, expand=True))


def jpeg(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "JPEG", quality=86)
    return data.getvalue()


def _picture(source: Source, number: int) -> Floats:
    if (page := pixels(source, number)) is None:
        raise InputError("a typed puzzle has no picture")
    return page.picture
