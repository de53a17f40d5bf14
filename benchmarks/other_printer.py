"""Reads what a `tools.*_prints` has printed, and simulated photos of it, with no name and no genre given.

python -m benchmarks.other_printer FOLDER [GENRE...] [--cell 40] [--prints 20] [--photos 10]
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2

import puzzlelens
from benchmarks.classics import solved_on
from benchmarks.reading_cases import mixed_damage
from benchmarks.samples import print_of
from solver.puzzle.atoms import atoms_of
from solver.puzzle.symmetry import transformed
from tools.simulate.photos import photograph
from vision.draw.style import Style
from vision.input.files import open_document
from vision.input.page import Page


def verdict(page: Page, typed: Path) -> str:
    puzzle, results = puzzlelens.load(typed), list(solved_on(page))
    # A board of circles has no way up.
    turns = [transformed(puzzle, quarters) for quarters in range(4)]
    if any(
        print_of(solved.puzzle, Style()) == print_of(each, Style()) for solved in results for each in turns
    ):
        return "exact"
    settled = [solved.solution for solved in results if solved.status == "unique" and not solved.doubts]
    if not settled:
        return "missed"
    # Where a given is lost, the right answer has one more mark.
    truths = filter(None, (puzzlelens.solve(each).solution for each in turns))
    is_wrong = not any(atoms_of(truth) <= atoms_of(each) for truth in truths for each in settled if each)
    return "silent" if is_wrong else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("genres", nargs="*", metavar="GENRE")
    parser.add_argument("--prints", type=int, default=20)
    parser.add_argument("--photos", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=300, help="lower seeds are for tuning")
    parser.add_argument("--cell", type=int, default=40, help="pixels: 40 from pzpr, and 80 from the others")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    printed = sorted({path.stem.rpartition("-")[0] for path in options.folder.glob("*.toml")})
    for genre in options.genres or printed:
        prints, photos, missed = Counter[str](), Counter[str](), []
        for index, typed in enumerate(sorted(options.folder.glob(f"{genre}-*.toml"))):
            page = open_document(typed.with_suffix(".png").read_bytes()).page(1)
            tries = [(prints, "print", page)] * (index < options.prints)
            if index < options.photos:
                seed = options.first_seed + 1000 * sum(genre.encode()) + index
                cell_pixels, damage = mixed_damage(seed, seed % 4, smallest=False)
                photo = photograph(page.picture, seed, replace(damage, scale=cell_pixels / options.cell))
                tries.append((photos, f"seed {seed}", Page(photo.picture)))
            for tally, name, picture in tries:
                tally[outcome := verdict(picture, typed)] += 1
                missed += [f"{typed.stem} {name}"] * (outcome != "exact")
        print(
            f"{genre:12} prints {prints['exact']} of {prints.total()}, photos {photos['exact']} of "
            f"{photos.total()}, silent {prints['silent'] + photos['silent']}; missed: {missed}",
            flush=True,
        )


if __name__ == "__main__":
    main()
