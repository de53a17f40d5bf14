"""How many boards are read exactly, before and after repair: `python -m benchmarks.reading [SET...]`."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable

import cv2
import numpy as np

from benchmarks import reading_cases as cases
from solver.catalogue import all_genres
from solver.engine.choose import solve_any
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from vision.pipeline import read_page
from vision.reading import Reading

SETS: dict[str, Callable[[argparse.Namespace], Iterable[cases.Case]]] = {
    "sudoku-photos": lambda _: cases.photos("sudoku-photos"),
    "jigsaw-photos": lambda _: cases.photos("jigsaw-photos"),
    "scans": lambda _: (case for dpi in (120, 150, 300) for case in cases.scans(dpi)),
    "simulated": lambda options: cases.mixed_photos(
        range(options.first_seed, options.first_seed + options.seeds)
    ),
}
CONFIDENCE_BANDS = (0.5, 0.9, 0.98, 0.999)


def is_exact(read: Puzzle, printed: Puzzle) -> bool:
    if (read.genre, read.grid) != (printed.genre, printed.grid):
        return False
    if read.regions is None:
        return printed.genre != "sudoku"
    boxes = [[(row // 3, column // 3) for column in range(9)] for row in range(9)]
    pairs = {
        pair
        for rows in zip(read.regions, printed.regions or boxes, strict=True)
        for pair in zip(*rows, strict=True)
    }
    return len(pairs) == len(read.grid)


def nearest(readings: Iterable[Reading], printed: Puzzle) -> Reading | None:
    def alike(reading: Reading) -> int:
        tokens = reading.puzzle.tokens
        return len(tokens.items() & printed.tokens.items()) - abs(len(tokens) - len(printed.tokens))

    return max(readings, key=alike, default=None)


def score(reading: Reading | None, printed: Puzzle) -> Counter[str]:
    if reading is None or reading.problem or reading.drawn_on:
        return Counter(boards=1)
    before = is_exact(reading.puzzle, printed) and len(reading.candidates) == 1
    if before and not reading.doubts:
        # Nothing is left for solving to choose or change.
        return Counter(boards=1, before=1, after=1)
    try:
        outcome = solve_any(reading.puzzle, reading.candidates, reading.doubts, time_limit=30)
    except InputError:
        return Counter(boards=1)
    after = is_exact(outcome.puzzle, printed)
    silent = not after and outcome.result.status == "unique" and not reading.doubts
    return Counter(boards=1, before=before, after=after, silent=silent, doubted=bool(reading.doubts))


def measure(name: str, pages: Iterable[cases.Case]) -> None:
    tally: Counter[str] = Counter()
    seconds, cells = [], []
    for case in pages:
        started = time.perf_counter()
        readings = read_page(case.page, all_genres()).boards
        seconds.append(time.perf_counter() - started)
        tally["extra"] += max(len(readings) - len(case.puzzles), 0)
        for printed in case.puzzles:
            # A board that was not found is no misreading of its neighbour.
            others = [other for other in case.puzzles if other is not printed]
            free = [r for r in readings if not any(is_exact(r.puzzle, other) for other in others)]
            reading = nearest(free, printed)
            tally += (result := score(reading, printed))
            if not result["after"]:
                print(
                    f"  missed: {case.name} {printed.title or ''}{' SILENT' * result['silent']}", flush=True
                )
            elif not result["before"] and len(case.puzzles) == 1:
                print(f"  repaired: {case.name}", flush=True)
            if reading and np.shape(reading.puzzle.grid) == np.shape(printed.grid):
                right = np.equal(reading.puzzle.grid, printed.grid)
                cells += zip(np.ravel(reading.confidence), right.ravel(), strict=True)
    print(
        f"{name}: {tally['boards']} boards, exact {tally['before']} before repair, {tally['after']} after, "
        f"{tally['silent']} wrong yet unique with no doubt, {tally['doubted']} with doubts, "
        f"{tally['extra']} further boards, median {np.median(seconds):.2f} s a page"
    )
    confidence, right = np.array(cells).T
    bands = np.digitize(confidence, CONFIDENCE_BANDS)
    for band, low in enumerate((0, *CONFIDENCE_BANDS)):
        print(f"  confidence {low}+: {int(right[bands == band].sum())} of {(bands == band).sum()} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(SETS))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=50, help="lower seeds are for tuning")
    options = parser.parse_args()
    # As the command line does; more threads only spin on pictures this small.
    cv2.setNumThreads(1)
    for name in options.sets or SETS:
        measure(name, SETS[name](options))


if __name__ == "__main__":
    main()
