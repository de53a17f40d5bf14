"""Where reading breaks down, by kind of simulated damage: `python -m benchmarks.reading_limits`."""

from dataclasses import replace

from benchmarks import reading_cases as cases
from solver.catalogue import all_genres
from tools.simulate.photos import Damage
from vision.pipeline import read_page

PAGES = (10, 14, 16)
CELL_PIXELS = 45
SWEEPS = {
    "tilt": (40, 50, 60, 70),
    "blur": (1.5, 2.0, 2.5, 3.0),
    "cell": (28, 22, 18, 14),
}


def main() -> None:
    print(f"Simulated photos of pages {PAGES}; {CELL_PIXELS} px cells and ordinary damage unless varied.")
    for kind, amounts in SWEEPS.items():
        for amount in amounts:
            damage = Damage() if kind == "cell" else replace(Damage(), **{kind: amount})
            boards = exact = silent = 0
            for page in PAGES:
                case = cases.simulated(page, page, amount if kind == "cell" else CELL_PIXELS, damage)
                readings = read_page(case.page, all_genres()).boards
                for printed in case.puzzles:
                    boards += 1
                    exact += any(reading.puzzle.grid == printed.grid for reading in readings)
                grids = [printed.grid for printed in case.puzzles]
                silent += sum(
                    not (r.puzzle.grid in grids or r.doubts or r.problem or r.drawn_on) for r in readings
                )
            print(
                f"{kind} {amount}: {exact} of {boards} grids exact, {silent} wrong with no doubt", flush=True
            )


if __name__ == "__main__":
    main()
