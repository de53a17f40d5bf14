"""Word searches through the whole pipeline, with no genre given.

python -m benchmarks.word_searches [real] [drawn] [simulated] [--seeds 20] [--first-seed 100]

The real worksheets are from Lyksok/spe-ocr, alex-24/WordSearch and SuchLuukie/OCR-Word-Search-Puzzle-Solver.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2

from benchmarks.classics import solved_on
from benchmarks.reading_cases import DATA, mixed_damage
from benchmarks.word_sheets import Sheet, random_style, worksheet
from tools.simulate.photos import photograph
from vision.input.files import open_document
from vision.input.page import Page

LISTED = {
    "level_1_image_1.png": "APPLE LEMON BANANA LIME ORANGE WATERMELON GRAPE KIWI STRAWBERRY PAPAYA BLUEBERRY "
    "BLACKBERRY RASPBERRY",
    "level_2_image_1.png": "APPLE BREAD EGGS JUICE MEAT MILK ORANGE PEAR PEAS YOGURT",
    "level_3_image_2.png": "FLAMINGO KIWI TURKEY CARDINAL PARROT TOUCAN PELICAN PEACOCK PIGEON SEAGULL SWAN "
    "EAGLE",
    "level_4_image_1.png": "BARN CAT COWS DOG EGGS FARM FARMERS FOOD GOAT GRASS HAY HEN PIG PLOW SEEDS SHEEP",
    "puzzle0.jpg": "PERFUME HAIRSTYLE CURLINGIRON MOUSTACHE BEARD EYESHADOW SAUNA STYLIST BRUSH PERMANENT "
    "SHAMPOO WAXING GOATEE BLOWDRYER MAKEUP TRIM RAZOR HAIRCUT COMB SPA",
    "word_search_4.png": "SOFTWARE WIRELESS BINARY HYPERLINK MODEM KEYWORDS GOOGLECHROME WIRES COMPUTER "
    "BROWSER FIREFOX NETWORK CONNECT WIFI SERVER",
    "word_search_6.png": "LETTUCE TOMATO CARROT ONION POTATO CUCUMBER ZUCCHINI PEAS PEPPERS BROCCOLI "
    "ASPARAGUS CORN CABBAGE CELERY RADISH OKRA SPINACH BEETS GARLIC",
}
"""The words printed on each worksheet; model-labelled."""

Case = tuple[str, Page, list[str]]


def real(_: range) -> Iterator[Case]:
    for name, words in LISTED.items():
        yield name, open_document((DATA / "word-searches" / name).read_bytes()).page(1), words.split()


def drawn(seeds: range) -> Iterator[Case]:
    for seed in seeds:
        sheet = worksheet(seed, random_style(seed))
        yield f"seed {seed}", Page(sheet.picture), sheet.words


def simulated(seeds: range) -> Iterator[Case]:
    for seed in seeds:
        sheet = worksheet(seed, random_style(seed))
        yield f"seed {seed}", photo_of(sheet, seed), sheet.words


def photo_of(sheet: Sheet, seed: int) -> Page:
    cell_pixels, damage = mixed_damage(seed, seed % 4, smallest=False)
    damage = replace(damage, scale=cell_pixels / sheet.cell_size)
    return Page(photograph(sheet.picture, seed, damage).picture)


def words_on(page: Page) -> tuple[set[str], set[str]]:
    """The words that were read in the list, and those of them that the solution's lines spell."""
    read, found = set(), set()
    for solved in solved_on(page):
        if solved.puzzle.genre != "word-search":
            continue
        read.update(solved.puzzle.banks["words"])
        for (row, column), (last_row, last_column) in solved.solution.paths if solved.solution else ():
            steps = max(abs(last_row - row), abs(last_column - column))
            down, right = (last_row - row) // steps, (last_column - column) // steps
            text = "".join(solved.puzzle.grid[row + n * down][column + n * right] for n in range(steps + 1))
            found |= {text, text[::-1]}
    return read, read & found


def measure(kind: str, cases: Iterable[Case]) -> None:
    tally: Counter[str] = Counter()
    for name, page, listed in cases:
        read, found = words_on(page)
        missed, extra = sorted(set(listed) - found), sorted(read - set(listed))
        tally.update(sheets=1, listed=len(listed), found=len(listed) - len(missed), extra=len(extra))
        if missed or extra:
            print(f"  {name}: missed {missed}, read but not listed {extra}", flush=True)
    print(
        f"word searches, {kind}: {tally['found']} of {tally['listed']} listed words found "
        f"({tally['found'] / tally['listed']:.1%}) on {tally['sheets']} sheets; "
        f"{tally['extra']} words read that are not listed"
    )


def main() -> None:
    sets = {cases.__name__: cases for cases in (real, drawn, simulated)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(sets))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=100, help="seeds below 100 are for tuning")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name in options.sets or sets:
        measure(name, sets[name](range(options.first_seed, options.first_seed + options.seeds)))


if __name__ == "__main__":
    main()
