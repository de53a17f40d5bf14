"""The one wrapper round Tesseract. Everything else works without it."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from vision.arrays import Picture

TIMEOUT_SECONDS = 30
_ONE_LINE_MODE = 7
_INSTALL_LINES = {
    "linux": "apt install tesseract-ocr tesseract-ocr-eng",
    "darwin": "brew install tesseract",
    "win32": "winget install UB-Mannheim.TesseractOCR, then add its folder to PATH",
}

_faults: dict[tuple[str, str | None], str] = {}
"""By the program and the folder of its data."""


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float


def fault() -> str | None:
    """Why Tesseract cannot be used. A broken one is found out by its first use, since a probe takes time."""
    program = shutil.which("tesseract")
    return _faults.get(_identity(program)) if program else "is not installed"


def install_line() -> str:
    return _INSTALL_LINES.get(sys.platform, _INSTALL_LINES["linux"])


def missing_note() -> str | None:
    """Ask after a page was read."""
    if (cause := fault()) is None:
        return None
    return f"Tesseract {cause} ({install_line()}); it reads captions and word lists in photos and scans."


def read_words(pictures: Sequence[Picture]) -> list[list[Word]]:
    """The words in each picture of one line, all read by one process; none if Tesseract fails."""
    words: list[list[Word]] = [[] for _ in pictures]
    if not pictures or fault():
        return words
    options = ["--psm", str(_ONE_LINE_MODE), "--dpi", "300"]
    options += ["-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "batch.tiff")
        first, *rest = (Image.fromarray(picture) for picture in pictures)
        first.save(path, save_all=True, append_images=rest)
        table = _table(path, options)
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if text := (row.get("text") or "").strip():
            words[int(row["page_num"]) - 1].append(Word(text, float(row["conf"]) / 100))
    return words


def _table(path: Path, options: Sequence[str]) -> str:
    """Empty on any failure, as what Tesseract reads is only ever an extra."""
    program = shutil.which("tesseract") or "tesseract"
    try:
        done = _run(program, path, options)
        if done.returncode == 0:
            return done.stdout
        # Tesseract may crash on one odd picture, so it is given up only if it fails on a blank one too.
        Image.new("L", (32, 32), "white").save(path)
        done = _run(program, path, options)
    except subprocess.TimeoutExpired:
        return ""
    except OSError as error:
        _faults[_identity(program)] = f"is installed but does not start: {error.strerror}"
        return ""
    if "Failed loading language" in done.stderr:
        _faults[_identity(program)] = "has no English data"
    elif done.returncode:
        _faults[_identity(program)] = f"is installed but fails with exit status {done.returncode}"
    return ""


def _run(program: str, path: Path, options: Sequence[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [program, str(path), "stdout", "-l", "eng", *options],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT_SECONDS,
        # Its threads only slow down small pictures.
        env={"OMP_THREAD_LIMIT": "1", **os.environ},
        check=False,
    )


def _identity(program: str) -> tuple[str, str | None]:
    return program, os.environ.get("TESSDATA_PREFIX")
