"""What the tools that print with other people's software share."""

import io
import subprocess
from pathlib import Path

from PIL import Image, ImageOps

from puzzlelens.files.saving import puzzle_text
from solver.puzzle.puzzle import Puzzle

CELL_PIXELS = 80


def rendered(page: bytes, cell_mm: float) -> Image.Image:
    """A page of PostScript or PDF by Ghostscript, cut down to its print and a margin of one cell."""
    smooth = ["-dTextAlphaBits=4", "-dGraphicsAlphaBits=4", f"-r{CELL_PIXELS * 25.4 / cell_mm}"]
    command = ["gs", "-q", "-sDEVICE=ppmraw", *smooth, "-o", "-", "-"]
    ran = subprocess.run(command, input=page, stdout=subprocess.PIPE, check=True)
    picture = Image.open(io.BytesIO(ran.stdout))
    return ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), CELL_PIXELS, "white")


def save(folder: Path, number: int, puzzle: Puzzle, picture: Image.Image) -> None:
    """As <genre>-<number>.png, with the puzzle that it shows in <genre>-<number>.toml."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = folder / f"{puzzle.genre}-{number}"
    picture.save(stem.with_suffix(".png"))
    stem.with_suffix(".toml").write_text(puzzle_text(puzzle), encoding="utf-8")
