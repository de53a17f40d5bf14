"""Turns the bytes of a PDF or an image into pages. Limits are checked before anything is decoded."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pillow_heif
import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from solver.errors import InputError
from vision.arrays import Picture
from vision.input import tiff
from vision.input.page import Page
from vision.input.pdf_text import text_lines
from vision.input.pdfium import opened, pixels_of

MAX_PIXELS = 120_000_000
IMAGE_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF", "GIF", "BMP")
_OF_SCREENS = ("PNG", "GIF", "BMP")

DOTS_PER_POINT = 200 / 72
SHORTEST_SIDE, LONGEST_SIDE = 1400, 4400
"""Bounds in pixels on the longer side of a rendered page, whatever size the page claims to be."""

_DAMAGED_IMAGE = "the image is damaged or cut short"

pillow_heif.register_heif_opener()


@dataclass(frozen=True, eq=False)
class Document:
    """Holds bytes and decodes a page when asked, so a long booklet is never all in memory."""

    data: bytes = field(repr=False)
    kind: Literal["pdf", "image"]
    format: str
    page_count: int

    def page(self, number: int) -> Page:
        """Pages count from 1."""
        if self.kind == "image":
            try:
                with _image(tiff.starting_at(self.data, number) if number > 1 else self.data) as image:
                    return Page(_displayed(image), number, may_be_photo=self.format not in _OF_SCREENS)
            except UnidentifiedImageError as error:
                raise InputError(_DAMAGED_IMAGE) from error
        with _pdf(self.data) as pdf:
            page = pdf[number - 1]
            scale = _scale(page)
            picture = pixels_of(page, scale)
            text = text_lines(page, picture.shape[1], picture.shape[0])
            return Page(picture, number, 1 / scale, text, may_be_photo=False)

    def thumbnail(self, number: int, side: int) -> Image.Image:
        if self.kind == "image":
            return ImageOps.contain(Image.fromarray(self.page(number).picture), (side, side))
        with _pdf(self.data) as pdf:
            page = pdf[number - 1]
            _scan_resolution(page)
            return Image.fromarray(pixels_of(page, side / max(page.get_size())))


def open_document(data: bytes) -> Document | None:
    """Tells a PDF from an image by content. None if it is neither."""
    try:
        with _image(data) as image:
            # The frames of other formats are previews, depth maps or animation, not pages.
            count = tiff.count_pages(data) if image.format == "TIFF" else 1
            # Many cameras write MPO, which is a JPEG with such frames.
            return Document(data, "image", "JPEG" if image.format == "MPO" else image.format or "", count)
    except UnidentifiedImageError as error:
        # Pillow does not know an AVIF that is cut short for one.
        if data[4:12] == b"ftypavif":
            raise InputError(_DAMAGED_IMAGE) from error
        if b"%PDF-" not in data[:1024]:
            return None
        with _pdf(data) as pdf:
            return Document(data, "pdf", "PDF", len(pdf))


@contextmanager
def _image(data: bytes) -> Iterator[Image.Image]:
    # Pillow's warnings are left to the program: the filters are global, and no thread can change them safely.
    # Text may begin with "BM" too, but has no zero bytes.
    formats = [name for name in IMAGE_FORMATS if name != "BMP" or b"\0" in data[:18]]
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            _check_pixels(*image.size)
            yield image
    except UnidentifiedImageError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"the image is over the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except (OSError, ValueError, EOFError, SyntaxError, TypeError, RuntimeError, struct.error) as error:
        raise InputError(_DAMAGED_IMAGE) from error


@contextmanager
def _pdf(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with opened(data) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; save a copy without the password") from error
        raise InputError("the PDF is damaged or cut short") from error


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(
            f"an image of {width}x{height} is over the limit of {MAX_PIXELS // 10**6} megapixels"
        )


def _displayed(image: Image.Image) -> Picture:
    _check_pixels(*image.size)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        # Pillow clips deep grey to a byte where it should scale it.
        deep = np.asarray(image, np.float32)
        image = Image.fromarray((deep.clip(0) * (255 / (deep.max() or 1))).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _scale(page: pypdfium2.PdfPage) -> float:
    """Pixels per point. A scan keeps its own resolution, since scanners write any page size."""
    side = max(page.get_size())
    wanted = side * (_scan_resolution(page) or DOTS_PER_POINT)
    return float(np.clip(wanted, SHORTEST_SIDE, LONGEST_SIDE) / side)


def _scan_resolution(page: pypdfium2.PdfPage) -> float | None:
    """The pixels per point of an image that fills the page. Refuses any image over the limit."""
    width, height = page.get_size()
    resolutions = []
    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        columns, rows = image.get_px_size()
        _check_pixels(columns, rows)
        left, bottom, right, top = image.get_bounds()
        area = (right - left) * (top - bottom)
        if area > 0.5 * width * height:
            resolutions.append(float(np.sqrt(columns * rows / area)))
    # A coarse image may be a mere background to sharp vectors, so it never lowers the usual resolution.
    return max(DOTS_PER_POINT, *resolutions) if resolutions else None
