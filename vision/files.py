"""Turns the bytes of a PDF or an image into pages. Limits are checked before anything is decoded."""

import io
import struct
import warnings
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
from vision.page import Page
from vision.pdf_text import text_lines
from vision.pdfium import opened, pixels_of

MAX_BYTES = 100_000_000
MAX_PIXELS = 120_000_000
MAX_PAGES = 200
IMAGE_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "HEIF")

DOTS_PER_POINT = 200 / 72
SHORTEST_SIDE, LONGEST_SIDE = 1400, 4400
"""Bounds in pixels on the longer side of a rendered page, whatever size the page claims to be."""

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
            with _image(self.data) as image:
                image.seek(number - 1 if self.page_count > 1 else image.tell())
                return Page(_displayed(image), number)
        with _pdf(self.data) as pdf:
            page = pdf[number - 1]
            scale = _scale(page)
            picture = pixels_of(page, scale)
            return Page(picture, number, 1 / scale, text_lines(page, picture.shape[1], picture.shape[0]))

    def thumbnail(self, number: int, side: int) -> Image.Image:
        if self.kind == "image":
            return ImageOps.contain(Image.fromarray(self.page(number).picture), (side, side))
        with _pdf(self.data) as pdf:
            page = pdf[number - 1]
            _scan_resolution(page)
            return Image.fromarray(pixels_of(page, side / max(page.get_size())))


def check_size(byte_count: int) -> None:
    if byte_count == 0:
        raise InputError("the file is empty")
    if byte_count > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def open_document(data: bytes) -> Document | None:
    """Tells a PDF from an image by content. None if it is neither."""
    check_size(len(data))
    try:
        with _image(data) as image:
            # The other frames of a JPEG or HEIC are previews and depth maps, not pages.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            document = Document(data, "image", image.format or "", count)
    except UnidentifiedImageError:
        if b"%PDF-" not in data[:1024]:
            return None
        with _pdf(data) as pdf:
            document = Document(data, "pdf", "PDF", len(pdf))
    if document.page_count > MAX_PAGES:
        raise InputError(f"{document.page_count} pages is over the limit of {MAX_PAGES}; split the file")
    return document


@contextmanager
def _image(data: bytes) -> Iterator[Image.Image]:
    try:
        # Pillow warns of sizes that our own limit allows, and of odd metadata that we do not use.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=IMAGE_FORMATS) as image,
        ):
            _check_pixels(*image.size)
            yield image
    except UnidentifiedImageError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"the image is over the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except (OSError, ValueError, EOFError, SyntaxError, TypeError, RuntimeError, struct.error) as error:
        raise InputError("the image is damaged or cut short") from error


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
