"""Takes the marks from the organisers' pictures of solutions, which are drawn in colour on a bare board."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np
import pypdfium2

from benchmarks.contest_pages import FOLDER
from solver.puzzle.atoms import Atom, atoms_of
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from vision.arrays import Mask, Picture
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import read_glyphs
from vision.read.tokens import token_chances

_CELL = 40


@cache
def pictures_on(booklet: str, number: int) -> list[Picture]:
    """Each cut down to its ink, which is then the board."""
    page = pypdfium2.PdfDocument(FOLDER / f"{booklet}.pdf")[number - 1]
    boards = []
    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        rgba = np.array(image.get_bitmap(render=True).to_pil().convert("RGBA"))
        picture = np.where(rgba[..., 3:] > 127, rgba[..., :3], 255).astype(np.uint8)
        x, y, width, height = cv2.boundingRect((picture.min(axis=-1) < 128).astype(np.uint8))
        boards.append(picture[y : y + height, x : x + width])
    return boards


def drawn(genre: str, picture: Picture, height: int, width: int) -> frozenset[Atom]:
    flat = cv2.resize(picture, (width * _CELL, height * _CELL), interpolation=cv2.INTER_AREA)
    return atoms_of(READERS[genre](flat.astype(int)))


def _green(flat: Picture) -> Mask:
    return np.asarray(flat[..., 1] - flat[..., ::2].max(axis=-1) > 40)


def _shows(mask: Mask, row: float, column: float) -> bool:
    """Near this point. The middle of the first cell is (0, 0)."""
    y, x = (round((at + 0.5) * _CELL) for at in (row, column))
    return bool(mask[max(y - 4, 0) : y + 4, max(x - 4, 0) : x + 4].any())


def _cells(mask: Mask, aside: float = 0) -> Marks:
    cells = np.ndindex(len(mask) // _CELL, mask.shape[1] // _CELL)
    return Marks(shaded=tuple((r, c) for r, c in cells if _shows(mask, r + aside, c + aside)))


def _crossed_sides(flat: Picture) -> tuple[tuple[Cell, Cell], ...]:
    """The two cells of each side that is green at its middle, those of the outline too."""
    green, (height, width) = _green(flat), (side // _CELL for side in flat.shape[:2])
    sides = [((r - 1, c), (r, c)) for r, c in np.ndindex(height + 1, width)]
    sides += [((r, c - 1), (r, c)) for r, c in np.ndindex(height, width + 1)]
    return tuple(side for side in sides if _shows(green, *np.mean(side, axis=0)))


def _numbers(flat: Picture) -> Marks:
    """They are black or blue, over green lines."""
    height, width = (side // _CELL for side in flat.shape[:2])
    grey = np.interp(flat[..., 1], (20, 110), (0, 255)).astype(np.uint8)
    mesh = Mesh.from_quad(np.array([(0, 0), (width, 0), (width, height), (0, height)]) * _CELL, height, width)
    alphabet = (".", *map(str, range(1, height * width + 1)))
    best = token_chances(read_glyphs(Pyramid(grey), mesh), alphabet).chances.argmax(axis=-1)
    return Marks(written=tuple((r, c, alphabet[best[r, c]]) for r, c in np.ndindex(height, width)))


READERS: dict[str, Callable[[Picture], Marks]] = {
    **dict.fromkeys(("numberlink", "masyu"), lambda flat: Marks(paths=_crossed_sides(flat))),
    "slitherlink": lambda flat: Marks(walls=_crossed_sides(flat)),
    "star-battle": lambda flat: _cells(_green(flat)),
    # A green dot in the middle marks a cell that is not shaded.
    "nurikabe": lambda flat: _cells(_green(flat), aside=0.27),
    "akari": lambda flat: _cells(flat[..., 0] - flat[..., 2] > 40),
    "hidato": _numbers,
}
