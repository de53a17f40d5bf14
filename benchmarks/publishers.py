"""What becomes of other publishers' files, with no genre given.

python -m benchmarks.publishers [PART_OF_NAME...] [--held-out]

A quarter of the publishers, chosen by a hash of the name, are held out: nobody looks at their files.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from multiprocessing import Pool

import cv2

from benchmarks.reading_cases import DATA
from puzzlelens.actions.scanning import scan_page
from puzzlelens.actions.solving import solve_found
from puzzlelens.files.sources import open_path
from solver.catalogue import all_genres, genre_of
from solver.errors import InputError

FOLDER = DATA / "publishers"
TIME_LIMIT = 20.0


def is_held_out(publisher: str) -> bool:
    return hashlib.sha256(publisher.encode()).digest()[0] % 4 == 0


def outcome(name: str) -> tuple[str, str, float]:
    """The verdict, what a user is told, and the seconds that reading took."""
    cv2.setNumThreads(1)
    family, started = name.split("/")[0], time.process_time()
    scan = scan_page(open_path(FOLDER / name), 1)
    seconds, verdicts, told = time.process_time() - started, set(), list(scan.advice)
    for found in scan.found:
        board = found.puzzle.board
        size = f"{board.height}x{board.width}"
        try:
            if found.drawn_on:
                told.append(f"{size} drawn on")
                continue
            solved = solve_found(found, TIME_LIMIT)
        except InputError as error:
            told.append(f"{size} {error}")
            continue
        missing = solved.findings.get("missing", ())
        told.append(
            f"{size} {solved.puzzle.genre} {solved.status}, {len(solved.doubts)} doubts {' '.join(missing)}"
        )
        genre = genre_of(solved.puzzle.genre)
        if family not in (genre.family, *genre.printed_as):
            verdicts.add("answered as another genre" if solved.solution else "no solution as another genre")
        elif solved.status in ("unique", "solved") and not missing:
            verdicts.add("solved")
        else:
            verdicts.add("several solutions" if solved.status == "multiple" else "not solved")
    return min(verdicts, default="refused"), " | ".join(told), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART_OF_NAME", default=[""])
    parser.add_argument("--held-out", action="store_true", help="these alone, and only their totals")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    names = [
        entry["file"]
        for entry in json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))
        if is_held_out(entry["from"]) == options.held_out
        and any(part in entry["file"] for part in options.parts)
    ]
    offered = {genre.family for genre in all_genres()}
    tallies: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    with Pool(options.jobs) as pool:
        for name, (verdict, told, seconds) in zip(names, pool.imap(outcome, names), strict=True):
            tallies[name.split("/")[0] in offered][verdict] += 1
            if not options.held_out:
                print(f"{name}: {verdict} ({seconds:.1f} s): {told}", flush=True)
    for is_offered, tally in tallies.items():
        print(f"{tally.total()} files of genres {'offered' if is_offered else 'not offered'}: {dict(tally)}")


if __name__ == "__main__":
    main()
