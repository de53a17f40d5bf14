"""Times the generator on 8x8 boards at the sparsest setting: python -m benchmarks.generating"""

import argparse
import time
from statistics import median

from solver.catalogue import genres_named
from solver.engine.generator import generate
from solver.engine.solving import solve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)
    print(
        f"{'median of ' + str(len(seeds)):20}{'wall':>7}{'worst':>7}{'CPU':>7}{'worst':>7}  clues  polygons"
    )
    for genre in genres_named("shapelink"):
        rows = []
        for seed in seeds:
            wall, cpu = time.monotonic(), time.process_time()
            puzzle, solution = generate(genre.id, seed=seed)
            seconds = (time.monotonic() - wall, time.process_time() - cpu)
            rows.append((*seconds, len(puzzle.clues), len(solution.polygons)))
            if solve(puzzle).status != "unique":
                raise SystemExit(f"{genre.id}, seed {seed}: not unique")
        walls, cpus, clues, polygons = zip(*rows, strict=True)
        times = "".join(f"{median(each):7.1f}{max(each):7.1f}" for each in (walls, cpus))
        print(f"{genre.id:20}{times}{median(clues):7.0f}{median(polygons):10.0f}", flush=True)


if __name__ == "__main__":
    main()
