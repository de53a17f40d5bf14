"""The one door to PDFium, which is not thread-safe."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pypdfium2

from vision.arrays import Picture

_LOCK = threading.RLock()


@contextmanager
def opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """A PDF that no other thread can touch. Nothing taken from it may outlive the block."""
    with _LOCK:
        pdf = pypdfium2.PdfDocument(data)
        try:
            _show_fields(pdf)
            yield pdf
        finally:
            pdf.close()


def _show_fields(pdf: pypdfium2.PdfDocument) -> None:
    pdf.init_forms()
    if pdf.formenv:
        # The tint that marks fields on screen would be read as shading.
        pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)


def saved(pdf: pypdfium2.PdfDocument) -> bytes:
    data = io.BytesIO()
    pdf.save(data, flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
    return data.getvalue()


def pixels_of(page: pypdfium2.PdfPage, scale: float, *, transparent: bool = False) -> Picture:
    """RGB on white, or RGBA."""
    bitmap = page.render(
        scale=scale, rev_byteorder=True, fill_color=(255, 255, 255, 0 if transparent else 255)
    )
    try:
        return np.array(bitmap.to_numpy())
    finally:
        # Left to the garbage collector, it would be freed outside the lock.
        bitmap.close()


def rasterise(data: bytes, *, scale: float = 1.0, transparent: bool = False) -> Picture:
    """The first page of a PDF."""
    with opened(data) as pdf:
        return pixels_of(pdf[0], scale, transparent=transparent)
