"""Solves published puzzles up to 20x20, beside puzzlekit: python -m benchmarks.corpora [GENRE...]

Needs the `bench` extra. Exits with 1 if an answer is wrong or a speed target is missed.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from statistics import geometric_mean, median

import puzzlekit

from benchmarks.corpora.notations import NOTATIONS, Published, published
from solver.engine.results import Result
from solver.engine.solving import solve
from solver.explain.judge import own_work
from solver.puzzle.atoms import atoms_of

SECONDS, LARGEST = 5.0, 20
WANTED_SPEED_UP = 3.0


def outcome_of(case: Published, result: Result) -> str:
    if result.status in ("multiple", "timeout"):
        return result.status
    if result.solution and atoms_of(own_work(case.puzzle, result.solution)) == atoms_of(case.solution):
        return "proved" if result.status == "unique" else "agrees"
    return "unproved" if result.status == "solved" else "WRONG"


def race(name: str, options: argparse.Namespace) -> tuple[float | None, bool]:
    """Prints a row. Returns the speed-up of the medians, and whether no answer was wrong."""
    clock, rival = time.process_time if options.cpu else time.perf_counter, NOTATIONS[name].puzzlekit_name
    listed = list(published(name, LARGEST))[: options.count]
    cases, ours, theirs = list(filter(None, listed)), [], []
    outcomes = Counter({"of other rules": len(listed) - len(cases)})
    for index, case in enumerate(cases):
        started = clock()
        # A copy, so that nothing that loading worked out is kept.
        result = solve(replace(case.puzzle), time_limit=SECONDS)
        ours.append(clock() - started)
        outcomes[outcome_of(case, result)] += 1
        if rival and index < options.raced:
            started = clock()
            puzzlekit.solve(case.text, rival, {"num_workers": options.workers, "time_limit_sec": SECONDS})
            theirs.append(clock() - started)
    speed_up = median(theirs) / median(ours[: len(theirs)]) if theirs else None
    counts = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common() if number)
    beside = f"; puzzlekit {1000 * median(theirs):.0f} ms, {speed_up:.1f}x" if theirs else ""
    print(
        f"{name}: {counts}; median {1000 * median(ours):.0f} ms, worst {max(ours):.2f} s{beside}", flush=True
    )
    return speed_up, not outcomes["WRONG"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE", help=", ".join(NOTATIONS))
    parser.add_argument("--count", type=int, default=100, help="puzzles of each genre")
    parser.add_argument("--raced", type=int, default=100, help="how many of them puzzlekit solves too")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine; else wall time")
    parser.add_argument("--workers", type=int, default=0, help="puzzlekit's; 0, its default, is every core")
    options = parser.parse_args()
    races = [race(name, options) for name in options.genres or NOTATIONS]
    speed_ups = [speed_up for speed_up, _ in races if speed_up]
    passed = all(right for _, right in races)
    if speed_ups:
        overall = geometric_mean(speed_ups)
        print(f"Geometric mean speed-up: {overall:.1f}x (wanted: {WANTED_SPEED_UP:.0f}x, and none below 1x)")
        passed &= overall >= WANTED_SPEED_UP and min(speed_ups) >= 1
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
