"""Solves published puzzles of the popular number genres: python -m benchmarks.corpora_numbers

The puzzles are from SmilingWayne/puzzlekit-dataset. Exits with 1 if an answer is wrong or a proof is slow.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from solver.engine.results import Result
from solver.engine.solving import solve
from solver.explain.judge import judge, own_work
from solver.files.puzzle_file import loads
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "data" / "corpora"
WANTED_SECONDS = 5.0

Rows = list[list[str]]
Keys = dict[str, object]
BINARY = {"1": "0", "2": "1"}


def grid_of(rows: Rows) -> Rows:
    return [["." if text == "-" else text for text in row] for row in rows]


def caged(head: list[str], rows: Rows) -> Keys:
    side = int(head[0])
    cages = [
        [name if label == "." else f"{name}:{label}" for label, name in zip(labels, names, strict=True)]
        for labels, names in zip(grid_of(rows[:side]), rows[side:], strict=True)
    ]
    return {"cages": cages}


def skyscrapers(head: list[str], rows: Rows) -> Keys | None:
    """None for rules that are not offered: two blanks in a line, or no repeats on the diagonals."""
    blanks = int(head[0]) - int(head[2])
    if blanks > 1 or "D" in head:
        return None
    margins = dict(zip(("top", "bottom", "left", "right"), rows, strict=False))
    return {**margins, "grid": grid_of(rows[4:]), "blank": bool(blanks)}


def suguru(head: list[str], rows: Rows) -> Keys:
    return {"grid": grid_of(rows[: int(head[0])]), "regions": rows[int(head[0]) :]}


def binairo(_: list[str], rows: Rows) -> Keys:
    """Most of the published solutions repeat a line, so they are solved as Unruly."""
    return {"genre": "unruly", "grid": [[BINARY.get(text, ".") for text in row] for row in rows]}


NOTATIONS: dict[str, Callable[[list[str], Rows], Keys | None]] = {
    "kenken": caged,
    "killer-sudoku": caged,
    "skyscrapers": skyscrapers,
    "suguru": suguru,
    "binairo": binairo,
    "hidato": lambda _, rows: {"grid": grid_of(rows)},
}


def published(genre: str) -> Iterator[tuple[str, Puzzle, Marks]]:
    """The title, puzzle and published solution of each puzzle that follows rules on offer."""
    spelling = BINARY if genre == "binairo" else {}
    for title, record in json.loads((CORPORA / f"{genre}.json").read_text()).items():
        (head, *rows), (_, *answer) = (
            [line.split() for line in record[key].strip().splitlines()] for key in ("problem", "solution")
        )
        if (keys := NOTATIONS[genre](head, rows)) is not None:
            # Lists of text are written in TOML as they are in JSON.
            lines = (f"{key} = {json.dumps(value)}\n" for key, value in {"genre": genre, **keys}.items())
            written = (
                (r, c, spelling.get(text, text)) for r, row in enumerate(answer) for c, text in enumerate(row)
            )
            yield title, loads("".join(lines)), Marks(written=tuple(written))


def agreement(puzzle: Puzzle, result: Result, solution: Marks) -> str:
    if result.status == "multiple" and judge(puzzle, solution).verdict == "correct":
        return "several"
    ours, theirs = (set(own_work(puzzle, marks).written) for marks in (result.solution or Marks(), solution))
    return "agree" if result.status == "unique" and ours == theirs else "WRONG"


def measure(genre: str, count: int, clock: Callable[[], float]) -> bool:
    """Prints a row. Returns whether every answer was right and soon proved."""
    cases = list(published(genre))[:count]
    # The first search pays for importing OR-Tools.
    solve(cases[-1][1])
    outcomes: Counter[str] = Counter()
    seconds = []
    for title, puzzle, solution in cases:
        started = clock()
        result = solve(puzzle)
        seconds.append(clock() - started)
        outcomes[outcome := agreement(puzzle, result, solution)] += 1
        if outcome != "agree":
            print(f"{genre} {title}: {result.status}, {outcome}")
    print(
        f"{genre:14}{len(cases):8}{outcomes['agree']:7}{outcomes['several']:9}"
        f"{median(seconds):10.3f}{max(seconds):9.3f}",
        flush=True,
    )
    return not outcomes["WRONG"] and max(seconds) <= WANTED_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(NOTATIONS), default=list(NOTATIONS))
    parser.add_argument("--count", type=int, default=100, help="puzzles of each genre")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine; else wall time")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    print(f"{'':14} puzzles  agree  several  median s  worst s")
    passed = [measure(genre, options.count, clock) for genre in options.only]
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
