"""Draws picture puzzles by seed, photographs them, and solves them with no genre given.

python -m benchmarks.pictures [SAMPLE...] [--seeds 10] [--first-seed 200] [--named] [--prints]
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from benchmarks.classics import solved_on
from benchmarks.reading_cases import mixed_damage
from benchmarks.samples import FONTS
from puzzlelens import Solved
from tools.pictures.sheets import HOUSE_FONT, SHEETS, Sheet
from tools.simulate.photos import photograph
from vision.arrays import Floats
from vision.compare.outlines import area_of, holds
from vision.input.page import Page

LARGEST_RING = 0.15
"""A ring round more than this share of a picture points at nothing."""


def font_of(seed: int) -> str:
    """Pillow finds the system's fonts by name, and Vera ships with reportlab."""
    name = FONTS[seed % len(FONTS)]
    return HOUSE_FONT.replace("Vera.ttf", name) if name.startswith("Vera") else name


def photographed(sheet: Sheet, seed: int) -> tuple[Page, Floats]:
    """With where the answer lies. The damage is as in the other benchmarks, but blur is in pixels."""
    damage = mixed_damage(seed, seed % 4, smallest=False)[1]
    rng = Random(seed)
    photo = photograph(
        sheet.picture, seed, replace(damage, scale=rng.uniform(0.8, 1.1), blur=rng.uniform(0.6, 1.5))
    )
    return Page(photo.picture), photo.to_photo(sheet.places)


def is_exact(solved: Solved, sheet: Sheet, places: Floats) -> bool:
    """Each true place lies in an outline, each outline holds one, and the findings are the true ones."""
    if not (solved.solution and solved.found.reading):
        return False
    # The outline round the original marks no place.
    drawn = solved.solution.polygons["original" in sheet.findings :]
    outlines = [solved.found.reading.mesh.to_pixels(outline) for outline in drawn]
    inside = np.array([[holds(outline, place) for place in places] for outline in outlines])
    is_placed = len(outlines) == len(places) and inside.any(axis=0).all() and inside.any(axis=1).all()
    if solved.puzzle.genre == "ice-fishing":
        largest = max(area_of(np.array(outline)) for outline in drawn)
        is_placed = is_placed and largest < LARGEST_RING * area_of(
            np.array(solved.puzzle.pictures.outlines[0])
        )
    if "places" in solved.findings:
        is_placed = is_placed and inside.diagonal().all()
    return bool(is_placed) and all(solved.findings[key] == value for key, value in sheet.findings.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="*", metavar="SAMPLE", help=", ".join(SHEETS))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=200, help="lower seeds are for tuning")
    parser.add_argument("--named", action="store_true", help="give the genre, as --genre does")
    parser.add_argument("--prints", action="store_true", help="read the clean prints in place of the photos")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name in options.samples or SHEETS:
        (genre, draw), tally, missed, seconds = SHEETS[name], Counter[str](), [], []
        first = options.first_seed + 1000 * sum(name.encode())
        for seed in range(first, first + options.seeds):
            sheet = draw(seed, font_of(seed))
            page, places = (
                (Page(sheet.picture), np.array(sheet.places)) if options.prints else photographed(sheet, seed)
            )
            started = time.process_time()
            results = [
                each for each in solved_on(page, genre if options.named else None, {}) if each.solution
            ]
            seconds.append(time.process_time() - started)
            exact = len(results) == 1 and is_exact(results[0], sheet, places)
            doubted = any(each.doubts for each in results)
            tally.update(
                exact=exact, sure=exact and not doubted, silent=bool(results) and not (exact or doubted)
            )
            missed += [] if exact else [seed]
        print(
            f"{genre:13} {name:8} {tally['exact']} of {options.seeds} exact, "
            f"{tally['sure']} of them with no doubt; {tally['silent']} wrong with no doubt; "
            f"median {np.median(seconds):.1f} s of CPU; missed: {missed}",
            flush=True,
        )


if __name__ == "__main__":
    main()
