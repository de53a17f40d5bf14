"""Prints each sample in other publishers' manners, and reads it back with no genre given.

python -m benchmarks.samples [GENRE...] [--seeds 10] [--first-seed 200] [--named] [--prints]
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from random import Random

import cv2

import puzzlelens
from benchmarks.classics import solved_on
from benchmarks.reading_cases import mixed_damage
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import board_genres, layout_of
from solver.clues.graphs import Graph
from solver.puzzle.boxes import regions_of
from solver.puzzle.graphs import neighbours
from solver.puzzle.puzzle import OUTSIDE, VOID, Puzzle
from tools.simulate.photos import photograph
from vision.draw.printing import print_picture
from vision.draw.style import Style
from vision.input.page import Page

FONTS = (
    "Vera.ttf",
    "VeraBd.ttf",
    "LiberationSans-Regular.ttf",
    "LiberationSerif-Regular.ttf",
    "DejaVuSerif.ttf",
)
"""The network was trained on none of these."""
CELL_SIZE = 72


def random_style(seed: int) -> Style:
    rng = Random(seed)
    return Style(
        font=FONTS[seed % len(FONTS)],
        rule_weight=rng.uniform(0.018, 0.035),
        rule_grey=rng.uniform(0, 0.5),
        border_weight=rng.uniform(0.06, 0.09),
        digit_height=rng.uniform(0.42, 0.58),
        split_cells=rng.choice(("black", "grey", "white")),
        slots=rng.random() < 0.5,
        boxed_stacks=rng.random() < 0.5,
        banks=rng.choice(("below", "beside")),
        box_gap=rng.choice((0, 0.2, 0.28)),
        bare_givens=rng.random() < 0.5,
    )


def page_of(puzzle: Puzzle, seed: int, clean: bool) -> Page:
    picture = print_picture(puzzle, cell_size=CELL_SIZE, style=random_style(seed), margin=1.5).picture
    if clean:
        return Page(picture)
    cell_pixels, damage = mixed_damage(seed, seed % 4, smallest=False)
    return Page(photograph(picture, seed, replace(damage, scale=cell_pixels / CELL_SIZE)).picture)


def print_of(puzzle: Puzzle, style: Style) -> tuple[object, ...]:
    """All that the style lets a reader see."""
    tokens = {
        cell: OUTSIDE if style.slots and token == VOID else token for cell, token in puzzle.tokens.items()
    }
    labels = [label for row in regions_of(puzzle) or () for label in row]
    banks = {key: sorted(entries) for key, entries in puzzle.banks.items()}
    if layout_of(puzzle).has(Graph):
        return puzzle.genre, banks, _shape_of_graph(puzzle)
    return (
        puzzle.genre,
        tokens,
        puzzle.outside,
        banks,
        list(map(labels.index, labels)),
        puzzle.walls,
        puzzle.cages,
        puzzle.edges,
        puzzle.corners,
        puzzle.tiling,
    )


def _shape_of_graph(puzzle: Puzzle) -> list[int]:
    """Each node with all that can be reached from it, as a photo's nodes need not keep their cells."""
    near = neighbours(puzzle)
    seen = {node: hash(puzzle.tokens[node]) for node in near}
    for _ in near:
        seen = {node: hash((seen[node], *sorted(seen[other] for other in near[node]))) for node in near}
    return sorted(seen.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=200, help="lower seeds are for tuning")
    parser.add_argument("--named", action="store_true", help="give the genre, as --genre does")
    parser.add_argument("--prints", action="store_true", help="read the clean prints in place of the photos")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    total: Counter[str] = Counter()
    for genre in options.genres or [genre.id for genre in board_genres() if not genre.typed_only]:
        puzzle = puzzlelens.load(min((SAMPLES / genre).glob("*.toml")))
        started = time.perf_counter()
        solution = puzzlelens.solve(puzzle).solution
        seconds, tally, missed = time.perf_counter() - started, Counter(tries=options.seeds), []
        # Each genre has seeds of its own, or all would meet the same few cameras.
        first = options.first_seed + 1000 * sum(genre.encode())
        for seed in range(first, first + options.seeds):
            page, style = page_of(puzzle, seed, options.prints), random_style(seed)
            results = list(solved_on(page, genre if options.named else None, puzzle.options))
            exact = any(print_of(solved.puzzle, style) == print_of(puzzle, style) for solved in results)
            settled = [solved for solved in results if solved.status in ("unique", "optimal")]
            tally["exact"] += exact
            tally["silent"] += not exact and any(s.solution != solution and not s.doubts for s in settled)
            missed += [] if exact else [seed]
        total.update(tally)
        print(f"{genre:24} solved in {seconds:.2f} s; {_counts(tally)}; missed: {missed}", flush=True)
    print(f"All, after repair: {_counts(total)}")


def _counts(tally: Counter[str]) -> str:
    return f"{tally['exact']} of {tally['tries']} exact; {tally['silent']} wrong yet settled with no doubt"


if __name__ == "__main__":
    main()
