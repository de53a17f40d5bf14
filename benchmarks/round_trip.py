"""Generates puzzles, prints them as PDF sheets and as PNGs, and scans them back.

python -m benchmarks.round_trip [--count 50]
"""

import argparse
import tempfile
import time
from pathlib import Path

import puzzlelens
from solver.catalogue import all_genres

SIZES = ((6, 6), (7, 7), (8, 8), (6, 9), (8, 6), (5, 7), (7, 8))
SPARSENESSES = ("easy", "medium", "sparse")


def varied_puzzles(count: int) -> list[puzzlelens.Puzzle]:
    genres = [genre.id for genre in all_genres() if genre.family == "shapelink"]
    return [
        puzzlelens.generate(
            genres[seed % len(genres)],
            size=SIZES[seed % len(SIZES)],
            seed=seed,
            ragged=seed % 2 == 1,
            voids=seed // 2 % 3,
            sparseness=SPARSENESSES[seed % len(SPARSENESSES)],
        )
        for seed in range(count)
    ]


def since(wall: float, cpu: float) -> str:
    """Tesseract runs as another process, so its CPU time is left out."""
    return f"wall {time.perf_counter() - wall:.0f} s, CPU {time.process_time() - cpu:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=50)
    wall, cpu = time.perf_counter(), time.process_time()
    puzzles = varied_puzzles(parser.parse_args().count)
    print(f"generated {len(puzzles)}: {since(wall, cpu)}")
    for suffix in (".pdf", ".png"):
        wall, cpu = time.perf_counter(), time.process_time()
        with tempfile.TemporaryDirectory() as folder:
            paths = puzzlelens.save(puzzles, Path(folder, f"printed{suffix}"))
            found = [board for path in paths for board in puzzlelens.scan(path)]
        read = {
            (board.candidates, board.puzzle.grid)
            for board in found
            if not board.problem and not board.drawn_on
        }
        missed = [puzzle.title for puzzle in puzzles if ((puzzle.genre,), puzzle.grid) not in read]
        print(
            f"{suffix}: {len(puzzles) - len(missed)} of {len(puzzles)} read back exactly with their variant, "
            f"from {len(found)} boards found, {sum(bool(board.doubts) for board in found)} with doubts; "
            f"{since(wall, cpu)}"
        )
        if missed:
            print("  missed:", ", ".join(map(str, missed)))


if __name__ == "__main__":
    main()
