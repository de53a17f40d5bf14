"""Writes results to disk, and never over an input or over another input's result."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Literal

from puzzlelens.files.atomic import write_whole
from puzzlelens.files.provenance import is_from, stamped
from puzzlelens.files.sources import Source, naming, open_path
from solver.errors import InputError

Kind = Literal["picture", "PDF", "puzzle file"]

LOSSY_FORMATS = ("JPEG", "HEIF", "WEBP", "AVIF")
SUFFIXES: dict[Kind, str] = {
    "picture": ".jpg .jpeg .png .tif .tiff .webp .heic .heif .gif .bmp .avif",
    "PDF": ".pdf",
    "puzzle file": ".toml .sdk .ss .sdm .non .cwd .xml",
}


def picture_suffix(source: Source | None) -> str:
    """A photo comes back as a JPEG: as a PNG it would be ten times the size and no better."""
    return ".jpg" if source and source.document and source.document.format in LOSSY_FORMATS else ".png"


def stem_of(source: Source | None, page: int | None = None) -> str:
    """What a result's name starts with."""
    stem = Path(source.name).stem if source and not source.is_link else "puzzle"
    return f"{stem}-p{page}" if source and page and source.page_count > 1 else stem


def kind_named(path: Path) -> Kind | None:
    return next(
        (kind for kind, suffixes in SUFFIXES.items() if path.suffix.lower() in suffixes.split()), None
    )


class Writer:
    """The files of one run."""

    def __init__(self, inputs: Iterable[str | Path] = ()) -> None:
        self._inputs = {_identity(Path(path)) for path in inputs} - {None}
        self._written: set[tuple[int, int] | None] = set()

    def refuse_loss(self, path: Path, kind: Kind | None) -> None:
        """`kind` is that of the output, and None for a table."""
        if _identity(path) in self._inputs:
            raise InputError(f"{path}: this is one of the inputs; choose another name")
        if (held := _kind_held(path)) not in (None, kind):
            raise InputError(
                f"{path}: this is a {held}, and the output would replace it; choose another name"
            )

    def write(self, path: Path, data: bytes, kind: Kind | None) -> Path:
        """To the very name that the user chose."""
        self.refuse_loss(path, kind)
        return self._write(path, data)

    def write_near(self, path: Path, data: bytes, source: Source) -> Path:
        """To a name that we chose, numbered if it holds anything but an earlier result of `source`."""
        data = stamped(data, source)

        def is_free(candidate: Path) -> bool:
            identity = _identity(candidate)
            if identity is None:
                return True
            if identity in self._inputs or identity in self._written or not candidate.is_file():
                return False
            with naming(str(candidate)):
                held = candidate.read_bytes()
            # A puzzle file has no stamp, since a person may have corrected it.
            return held == data or is_from(held, source)

        names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
        return self._write(next(filter(is_free, names)), data)

    def _write(self, path: Path, data: bytes) -> Path:
        with naming(str(path)):
            write_whole(path, data)
        self._written.add(_identity(path))
        return path


def _kind_held(path: Path) -> Kind | None:
    """By content, or by name where the file is damaged or mistyped and so may still be mended."""
    if _identity(path) is None or not path.is_file() or not path.stat().st_size:
        return None
    try:
        document = open_path(path).document
    except InputError:
        return kind_named(path)
    return "puzzle file" if document is None else "PDF" if document.kind == "pdf" else "picture"


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every link to a file and every spelling of its name. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
