"""Time and memory on blank and sparse boards from 6x6 to 20x20: python -m benchmarks.solving_sizes"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

from solver.catalogue import genre_of, genres_named
from solver.engine.budget import Budget
from solver.engine.outlines import blank_puzzle
from solver.engine.solving import solve
from solver.puzzle.puzzle import Puzzle

SHARE_OF_CLUES_KEPT = 0.1


def board_of(genre_id: str, side: int, kind: str) -> Puzzle:
    """A sparse board has a tenth of a random solution's clues, and a number for each of its holes."""
    random = Random(side)
    blank = blank_puzzle(genre_id, (side, side), random, ragged=False, voids=0)
    invent = genre_of(genre_id).draft
    if kind == "blank" or invent is None:
        return blank
    while (draft := invent(blank.board, random, Budget.of(3600))) is None:
        pass
    holes = blank.board.groups(cell for cell, token in draft.clues.items() if token.strip("()").isdecimal())
    kept = [*map(min, holes), *(cell for cell in draft.clues if random.random() < SHARE_OF_CLUES_KEPT)]
    return blank.with_tokens({cell: draft.clues[cell] for cell in kept})


class Cost(NamedTuple):
    status: str
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return (
            f"{self.status:9}{self.seconds:6.1f} s wall{self.cpu_seconds:6.1f} s CPU{self.megabytes:6.0f} MB"
        )


def cost_of(puzzle: Puzzle, time_limit: float) -> Cost:
    """In a process of its own, so that the peak memory is this board's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, puzzle, time_limit).result()


def _measure(puzzle: Puzzle, time_limit: float) -> Cost:
    cpu, started = time.process_time(), time.monotonic()
    status = solve(puzzle, time_limit=time_limit).status
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return Cost(status, time.monotonic() - started, time.process_time() - cpu, megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genre", default="shapelink")
    parser.add_argument("--sides", type=int, nargs="+", default=[6, 10, 14, 20])
    parser.add_argument("--kinds", nargs="+", choices=["blank", "sparse"], default=["blank", "sparse"])
    parser.add_argument("--time-limit", type=float, default=60.0)
    options = parser.parse_args()
    for side, genre, kind in product(options.sides, genres_named(options.genre), options.kinds):
        cost = cost_of(board_of(genre.id, side, kind), options.time_limit)
        print(f"{side:2}x{side:<3}{genre.id:20}{kind:7}{cost}", flush=True)


if __name__ == "__main__":
    main()
