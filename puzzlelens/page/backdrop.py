"""Pictures sized for the screen, which know where the page's pixels went."""

import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from solver.catalogue import layout_of
from solver.clues.appearance import PAINTS
from solver.clues.at_ends import ColouredRuns
from solver.puzzle.puzzle import Entry, Puzzle
from solver.puzzle.tiling import TilingName
from solver.puzzle.tokens import COLOURS
from vision.arrays import Floats, Picture
from vision.draw.figures import Box, Point
from vision.draw.overlay import surroundings
from vision.draw.printing import extent, print_picture
from vision.mesh import Mesh, project

SCREEN_SIDE = 1200
CLOSE_UP_SIDE = 240
MARGIN = 0.24
"""Cell widths round a board: room for a doubt's badge, but not for half of a caption."""


@dataclass(frozen=True, eq=False)
class Backdrop:
    url: str
    width: int
    height: int
    from_page: Floats
    """The homography from the page's pixels to these."""

    def placed(self, mesh: Mesh) -> Mesh:
        return Mesh(project(self.from_page, mesh.corners))

    def to_screen(self, points: ArrayLike) -> Floats:
        return project(self.from_page, np.asarray(points, float).reshape(-1, 2))

    def to_page(self, x: float, y: float) -> tuple[float, float]:
        page_x, page_y = project(np.linalg.inv(self.from_page), np.array([x, y]))
        return float(page_x), float(page_y)


@dataclass(frozen=True, eq=False)
class Scene:
    """A backdrop with one board on it."""

    backdrop: Backdrop
    mesh: Mesh
    entries: Mapping[Entry, Box] = field(default_factory=dict)
    """Where the lists' entries stand. That is known only of our own prints."""


def data_url(image: Image.Image, kind: str) -> str:
    """Pictures travel inside the visitor's own session, and have no address that another could ask for."""
    data = io.BytesIO()
    image.save(data, kind, quality=86, compress_level=3)
    return f"data:image/{kind.lower()};base64,{base64.b64encode(data.getvalue()).decode()}"


def whole_page(picture: Picture) -> Backdrop:
    return _part(picture, (0, 0, picture.shape[1], picture.shape[0]), quarters=0)


def round_board(
    picture: Picture, mesh: Mesh, beyond: Sequence[Point] = (), within: Box | None = None
) -> Scene:
    """The board, points `beyond` it and a little more, turned by quarters so that it stands upright.

    A board that does not fill its mesh lies `within` a box, with all that is to be shown.
    """
    x, y = mesh.corners[0, -1] - mesh.corners[0, 0]
    # A publisher's outside clues may stand farther off than the cells that we give them.
    reach = Box.round_points(beyond, 0.8).outline if beyond else ()
    frame = mesh
    if within:
        frame, reach = (
            Mesh.from_quad(mesh.to_pixels(within.outline), ceil(within.height), ceil(within.width)),
            (),
        )
    box = surroundings(frame, (picture.shape[1], picture.shape[0]), MARGIN, reach)
    backdrop = _part(picture, box, quarters=round(np.arctan2(y, x) / (np.pi / 2)) % 4)
    return Scene(backdrop, backdrop.placed(mesh))


def clean_board(puzzle: Puzzle, beyond: Sequence[Point] = ()) -> Scene:
    box = extent(puzzle, beyond=beyond)
    cell_size = min(max(int(SCREEN_SIDE / (max(box.height, box.width) + 1)), 1), 140)
    printed = print_picture(puzzle, cell_size=cell_size, margin=MARGIN, captioned=False, beyond=beyond)
    image = Image.fromarray(printed.picture).convert("RGB" if layout_of(puzzle).has(ColouredRuns) else "L")
    backdrop = Backdrop(data_url(image, "PNG"), image.width, image.height, np.eye(3))
    return Scene(backdrop, printed.mesh, printed.entries)


def close_up(picture: Picture, mesh: Mesh, centres: Sequence[Point]) -> str:
    """The cells of the photo that have these centres, and the rims of their neighbours, flattened."""
    box = Box.round_points(centres, 0.75)
    scale = CLOSE_UP_SIDE / min(box.height, box.width)
    width, height = round(box.width * scale), round(box.height * scale)
    upright = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    flattening = cv2.getPerspectiveTransform(mesh.to_pixels(box.outline).astype(np.float32), upright)
    flat = cv2.warpPerspective(
        picture, flattening, (width, height), flags=cv2.INTER_CUBIC, borderValue=(255, 255, 255)
    )
    return data_url(Image.fromarray(flat), "JPEG")


@lru_cache(maxsize=512)
def token_picture(genre: str, token: str, tiling: TilingName) -> str:
    if token in COLOURS:
        return data_url(Image.new("RGB", (1, 1), PAINTS[token]), "PNG")
    alone = Puzzle(genre, ((token,),), tiling=tiling)
    picture = print_picture(alone, cell_size=110, margin=0, captioned=False).picture
    # A square's frame is cut off, since the button has one of its own.
    return data_url(Image.fromarray(picture[6:-6, 6:-6] if tiling == "squares" else picture), "PNG")


def _part(picture: Picture, box: tuple[int, int, int, int], quarters: int) -> Backdrop:
    left, top, right, bottom = box
    part = Image.fromarray(picture[top:bottom, left:right])
    scale = SCREEN_SIDE / max(part.size)
    width, height = (max(round(side * scale), 1) for side in part.size)
    image = part.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2).rotate(
        90 * quarters, expand=True
    )
    across, down = width / part.width, height / part.height
    matrix = np.array(
        [[across, 0, (0.5 - left) * across - 0.5], [0, down, (0.5 - top) * down - 0.5], [0, 0, 1]]
    )
    for _ in range(quarters):
        matrix = np.array([[0, 1, 0], [-1, 0, width - 1], [0, 0, 1]]) @ matrix
        width, height = height, width
    return Backdrop(data_url(image, "JPEG"), width, height, matrix)
