"""Times a whole command in this checkout and in another, such as an export of a release, in turn.

python -m benchmarks.start_up OTHER_CHECKOUT [--runs 15] [-- solve photo.jpg --out /tmp/solved]
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TYPED_SUDOKU = ["solve", str(ROOT / "samples" / "sudoku" / "morning.toml")]


def run_once(checkout: Path, command: list[str]) -> tuple[float, float]:
    """Wall seconds, and peak megabytes on Linux."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "puzzlelens", *command],
        cwd=checkout,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"the command failed in {checkout}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("command", nargs="*", default=TYPED_SUDOKU)
    arguments = parser.parse_intermixed_args()
    checkouts = (ROOT, arguments.other)
    for checkout in checkouts:
        for package in ("puzzlelens", "solver", "vision"):
            compileall.compile_dir(checkout / package, quiet=1)
        run_once(checkout, arguments.command)
    pairs = [[run_once(each, arguments.command) for each in checkouts] for _ in range(arguments.runs)]
    for name, runs in zip(("this checkout", "the other"), zip(*pairs, strict=True), strict=True):
        walls, peaks = zip(*runs, strict=True)
        print(
            f"{name}: median {statistics.median(walls):.2f} s, worst {max(walls):.2f} s, {max(peaks):.0f} MB"
        )
    print(f"median ratio: {statistics.median(ours / theirs for (ours, _), (theirs, _) in pairs):.2f}")


if __name__ == "__main__":
    main()
