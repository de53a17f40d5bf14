"""The labelled pages and photos that reading is measured on."""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

from solver.puzzle.puzzle import Grid, Puzzle
from tools.simulate.photos import Damage, photograph
from vision.input.files import open_document
from vision.input.page import Page

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
CONTEST_PAGES = range(10, 17)
PRINT_DPI = 200


@dataclass(frozen=True)
class Case:
    name: str
    page: Page
    puzzles: tuple[Puzzle, ...]
    """What is printed, in reading order."""


def _grid(rows: list[str]) -> Grid:
    return tuple(tuple(row.split()) for row in rows)


def _first_page(data: bytes) -> Page:
    document = open_document(data)
    assert document is not None
    return document.page(1)


def photos(folder: str) -> Iterator[Case]:
    for name, label in json.loads((DATA / folder / "labels.json").read_text()).items():
        regions = _grid(label["regions"]) if "regions" in label else None
        puzzle = Puzzle("sudoku", _grid(label["grid"]), regions=regions)
        yield Case(name, _first_page((DATA / folder / name).read_bytes()), (puzzle,))


def _contest(page: int) -> list[dict]:
    return [
        entry for entry in json.loads((DATA / "shapelink/contest.json").read_text()) if entry["page"] == page
    ]


def contest_puzzles(page: int) -> tuple[Puzzle, ...]:
    return tuple(Puzzle(entry["genre"], _grid(entry["grid"]), entry["title"]) for entry in _contest(page))


@cache
def contest_picture(page: int, dpi: int = PRINT_DPI) -> np.ndarray:
    booklet = pypdfium2.PdfDocument(DATA / "shapelink/problems.pdf")
    return np.array(booklet[page - 1].render(dpi / 72).to_pil().convert("RGB"))


def scans(dpi: int) -> Iterator[Case]:
    for page in CONTEST_PAGES:
        file = io.BytesIO()
        Image.fromarray(contest_picture(page, dpi)).save(file, "JPEG", quality=75)
        yield Case(f"page {page}", _first_page(file.getvalue()), contest_puzzles(page))


def simulated(page: int, seed: int, cell_pixels: float, damage: Damage) -> Case:
    """A contest page, scaled so that its smallest cells have this size at the middle of the photo."""
    points = min((entry["box"][3] - entry["box"][1]) / len(entry["grid"]) for entry in _contest(page))
    damage = replace(damage, scale=cell_pixels / (points * PRINT_DPI / 72))
    photo = photograph(contest_picture(page), seed, damage)
    return Case(f"page {page} seed {seed}", Page(photo.picture), contest_puzzles(page))


def mixed_damage(number: int, quarters: int, smallest: bool) -> tuple[float, Damage]:
    """A size of cell in pixels, and every kind of damage at once, each by a random amount."""
    rng = np.random.default_rng(number)
    cell_pixels = 35 if smallest else rng.uniform(35, 70)
    return cell_pixels, Damage(
        tilt=rng.uniform(0, 40),
        rotation=90 * quarters + rng.uniform(-15, 15),
        curl=rng.uniform(0, 0.03),
        fold=rng.choice([0, rng.uniform(0, 15)]),
        shadow=rng.uniform(0, 0.55),
        glare=rng.uniform(0, 0.45),
        blur=rng.uniform(0.012, 0.03) * cell_pixels,
        noise=rng.uniform(1, 6),
        contrast=rng.uniform(0.6, 0.95),
        show_through=rng.uniform(0, 0.1),
        jpeg_quality=int(rng.integers(65, 95)),
    )


def mixed_photo(page: int, seed: int, quarters: int) -> Case:
    """Every third seed has the smallest cells."""
    number = (page * 100 + seed) * 4 + quarters
    return simulated(page, number, *mixed_damage(number, quarters, smallest=seed % 3 == 0))


def mixed_photos(seeds: range) -> Iterator[Case]:
    for seed in seeds:
        for page in CONTEST_PAGES:
            for quarters in range(4):
                yield mixed_photo(page, seed, quarters)
