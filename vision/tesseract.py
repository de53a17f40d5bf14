"""The one wrapper round Tesseract. Everything else works without it."""

import csv
import os
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from vision.arrays import Picture

TIMEOUT_SECONDS = 30
_ONE_LINE_MODE = 7


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def missing_note() -> str | None:
    if is_installed():
        return None
    return (
        "Tesseract is not installed (apt install tesseract-ocr, or brew install tesseract); "
        "it adds reading captions in photos and scans, and a second opinion on doubtful clues."
    )


def read_words(pictures: Sequence[Picture], characters: str = "") -> list[list[Word]]:
    """The words in each picture of one line, all read by one process; none if Tesseract is absent."""
    words: list[list[Word]] = [[] for _ in pictures]
    if not pictures or not is_installed():
        return words
    # Imported late because it loads pandas where that is installed, which takes half a second.
    import pytesseract

    # Its threads only slow down small pictures.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    config = f"--psm {_ONE_LINE_MODE} --dpi 300 -c tessedit_do_invert=0"
    if characters:
        config += f" -c tessedit_char_whitelist={characters}"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "batch.tiff")
        first, *rest = (Image.fromarray(picture) for picture in pictures)
        first.save(path, save_all=True, append_images=rest)
        try:
            table = pytesseract.image_to_data(str(path), config=config, timeout=TIMEOUT_SECONDS)
        except RuntimeError:
            # Both a timeout and Tesseract's own failure; what it reads is only ever an extra.
            return words
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if text := (row["text"] or "").strip():
            words[int(row["page_num"]) - 1].append(Word(text, float(row["conf"]) / 100))
    return words
