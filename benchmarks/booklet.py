"""Times `puzzlelens solve` on the contest booklet: PDF in to solved PDF out, as a whole process.

python -m benchmarks.booklet [--runs 5]
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "shapelink"
PAGES = "10-16"


def run_once() -> tuple[float, float, int]:
    """Wall seconds, CPU seconds, and how many boards came out right and unique."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["solve", str(DATA / "problems.pdf"), "--pages", PAGES, "--out", folder, "--json"]
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "puzzlelens", *command], capture_output=True, check=False
        )
        wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        if not Path(folder, "problems-solved.pdf").exists():
            sys.exit(done.stderr.decode())
    official = json.loads((DATA / "contest.json").read_text(encoding="utf-8"))
    right = sum(
        entry["status"] == "unique"
        and entry["genre"] == truth["genre"]
        and entry["grid"] == [row.split() for row in truth["grid"]]
        and sorted(map(sorted, entry["solution"]["polygons"])) == sorted(map(sorted, truth["polygons"]))
        for entry, truth in zip(json.loads(done.stdout)["puzzles"], official, strict=False)
    )
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    walls, cpus, rights = zip(*(run_once() for _ in range(parser.parse_args().runs)), strict=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"Pages {PAGES}, {len(walls)} runs on {os.cpu_count()} cores")
    print(f"wall: median {statistics.median(walls):.1f} s, worst {max(walls):.1f} s")
    print(f"CPU: median {statistics.median(cpus):.1f} s; peak memory {peak:.0f} MB")
    print(f"exact, unique and with the official polygons: {min(rights)} of 15 in the worst run")


if __name__ == "__main__":
    main()
