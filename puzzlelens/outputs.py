"""Writes results to disk, and never over an input."""

import io
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from puzzlelens.sources import Source, naming
from solver.errors import InputError

LOSSY_FORMATS = ("JPEG", "HEIF", "WEBP")
PDF_INCHES = 11
"""The longer side of a photo made into a PDF."""


def picture_suffix(source: Source | None) -> str:
    """A photo comes back as a JPEG: as a PNG it would be ten times the size and no better."""
    return ".jpg" if source and source.document and source.document.format in LOSSY_FORMATS else ".png"


def encoded(image: Image.Image, suffix: str) -> bytes:
    data = io.BytesIO()
    if suffix == ".jpg":
        image.save(data, "JPEG", quality=92, subsampling=0)
    elif suffix == ".pdf":
        image.save(data, "PDF", resolution=max(image.size) / PDF_INCHES, quality=92)
    else:
        # Several times quicker than Pillow on a page.
        data.write(cv2.imencode(".png", cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR))[1].tobytes())
    return data.getvalue()


def stem_of(source: Source | None, page: int | None = None) -> str:
    """What a result's name starts with."""
    stem = Path(source.name).stem if source else "puzzle"
    return f"{stem}-p{page}" if source and page and source.page_count > 1 else stem


class Writer:
    """The files of one run."""

    def __init__(self, inputs: Iterable[str | Path] = ()) -> None:
        self._inputs = {_identity(Path(path)) for path in inputs} - {None}
        self._written: set[tuple[int, int] | None] = set()

    def refuse_input(self, path: Path) -> None:
        if _identity(path) in self._inputs:
            raise InputError(f"{path}: this is one of the inputs; choose another name")

    def write(self, path: Path, data: bytes) -> Path:
        """To the very name that the user chose."""
        self.refuse_input(path)
        with naming(str(path)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        self._written.add(_identity(path))
        return path

    def write_near(self, path: Path, data: bytes, *, editable: bool = False) -> Path:
        """To a name that we chose, numbered if it is taken. An `editable` file may hold a user's work."""

        def is_free(candidate: Path) -> bool:
            identity = _identity(candidate)
            if identity is None:
                return True
            if identity in self._inputs or identity in self._written:
                return False
            with naming(str(candidate)):
                return not editable or candidate.read_bytes() == data

        names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
        return self.write(next(filter(is_free, names)), data)


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every link to a file and every spelling of its name. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
