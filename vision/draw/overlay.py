"""Lays figures over the user's own picture or PDF."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pypdfium2
from PIL import Image

from vision.arrays import Picture
from vision.draw.canvas import new_pdf
from vision.draw.figures import Box, Figure, Point, points_of
from vision.input.pdfium import opened, rasterise, saved
from vision.mesh import Mesh


@dataclass(frozen=True, eq=False)
class Layer:
    """What is drawn over one board."""

    figures: Sequence[Figure]
    mesh: Mesh


def transparency(layers: Sequence[Layer], width: int, height: int) -> Image.Image:
    """The layers alone, as RGBA."""
    return Image.fromarray(rasterise(_as_pdf(layers, width, height), transparent=True))


def overlay_picture(picture: Picture, layers: Sequence[Layer], opacity: float = 1.0) -> Image.Image:
    """A full-size copy of the picture with the layers on it."""
    image = Image.fromarray(picture)
    for layer in layers:
        # Only the board's surroundings are rasterised, which matters on a 48-megapixel photo.
        left, top, right, bottom = surroundings(layer.mesh, image.size, 1.0, points_of(layer.figures))
        if layer.figures and right > left and bottom > top:
            moved = Layer(layer.figures, Mesh(layer.mesh.corners - (left, top)))
            drawn = transparency([moved], right - left, bottom - top)
            image.paste(drawn, (left, top), drawn.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    return image


def surroundings(
    mesh: Mesh, size: tuple[int, int], margin: float, beyond: Iterable[Point] = ()
) -> tuple[int, int, int, int]:
    """The left, top, right and bottom, within a picture, of a board, points `beyond` it, and a margin."""
    box = Box.round_points([(-0.5, -0.5), (mesh.height - 0.5, mesh.width - 0.5), *beyond])
    outline = np.concatenate([mesh.outline, mesh.to_pixels(box.outline)])
    reach = margin * mesh.cell_size
    left, top = np.clip(outline.min(axis=0) - reach, 0, size)
    right, bottom = np.clip(outline.max(axis=0) + reach, 0, size)
    return int(left), int(top), int(right), int(bottom)


def overlay_pdf(data: bytes, pages: Mapping[int, Sequence[Layer]]) -> bytes:
    """These pages of a PDF, numbered from 1, with vectors added. Meshes count in points as displayed."""
    # Imported late, as pypdf takes a while to load and nothing else needs it.
    from vision.input.pdf_excerpt import excerpt

    chosen = excerpt(data, list(pages))
    with opened(chosen) as pdf:
        sizes = {number: pdf.get_page_size(index) for index, number in enumerate(pages)}
    drawings = {number: _as_pdf(layers, *sizes[number]) for number, layers in pages.items() if layers}
    with opened(chosen) as result:
        for index, number in enumerate(pages):
            if number in drawings:
                with opened(drawings[number]) as drawing:
                    stamp = drawing.page_as_xobject(0, result).as_pageobject()
                page = result[index]
                stamp.set_matrix(_from_displayed(page))
                page.insert_obj(stamp)
                page.gen_content()
        return saved(result)


def _from_displayed(page: pypdfium2.PdfPage) -> pypdfium2.PdfMatrix:
    """From the page as displayed to its own coordinates, which may be cropped and turned."""
    left, bottom, right, top = page.get_bbox()
    matrices = {
        0: (1, 0, 0, 1, left, bottom),
        90: (0, 1, -1, 0, right, bottom),
        180: (-1, 0, 0, -1, right, top),
        270: (0, -1, 1, 0, left, top),
    }
    return pypdfium2.PdfMatrix(*matrices[page.get_rotation()])


def _as_pdf(layers: Sequence[Layer], width: float, height: float) -> bytes:
    with new_pdf() as pages:
        pages.start(width, height)
        for layer in layers:
            pages.paint(layer.figures, layer.mesh)
        return pages.finish()
