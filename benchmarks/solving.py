"""Times the 15 contest puzzles under all 8 turns and mirrors: python -m benchmarks.solving"""

import json
import resource
import time
from importlib import import_module
from pathlib import Path
from statistics import median

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.genres.shapelink.shapes import shape_table, shapes_within
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symmetry import SYMMETRIES, transformed, transformed_marks

CONTEST = Path(__file__).resolve().parents[2] / "shared" / "data" / "shapelink" / "contest.json"

Timing = tuple[float, float]
"""Wall and CPU seconds."""


def timed_solve(title: str, puzzle: Puzzle, official: Marks, symmetry: tuple[int, bool]) -> Timing:
    turned = transformed(puzzle, *symmetry)
    expected = transformed_marks(official, (puzzle.board.height, puzzle.board.width), *symmetry)
    cpu = time.process_time()
    result = solve(turned)
    cpu = time.process_time() - cpu
    essence = genre_of(puzzle.genre).essence
    if result.status != "unique" or essence(result.solution or Marks()) != essence(expected):
        raise SystemExit(f"{title} under {symmetry}: {result.status}, not the official answer alone")
    return result.seconds, cpu


def report(title: str, timings: list[Timing]) -> None:
    columns = (f"{median(seconds):8.2f}{max(seconds):8.2f}" for seconds in zip(*timings, strict=True))
    print(f"{title:12}{''.join(columns)}")


def main() -> None:
    import_module("solver.engine.cpsat")  # Start-up is not the first puzzle's cost.
    timings: dict[str, list[Timing]] = {}
    for symmetry in SYMMETRIES:
        # Each round pays for its shape tables, as a fresh process would.
        shapes_within.cache_clear()
        shape_table.cache_clear()
        for record in json.loads(CONTEST.read_text()):
            rows = (row.split() if isinstance(row, str) else row for row in record["grid"])
            puzzle = Puzzle(record["genre"], tuple(map(tuple, rows)))
            official = Marks(tuple(tuple((r, c) for r, c in corners) for corners in record["polygons"]))
            title = record["title"]
            timings.setdefault(title, []).append(timed_solve(title, puzzle, official, symmetry))
    print(f"{'seconds':12}{'wall':>8}{'worst':>8}{'CPU':>8}{'worst':>8}   (median of 8 symmetries)")
    for title, each in timings.items():
        report(title, each)
    rounds = zip(*timings.values(), strict=True)
    report("All 15", [(sum(wall for wall, _ in each), sum(cpu for _, cpu in each)) for each in rounds])
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
