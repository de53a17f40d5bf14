"""Solves 600 published puzzles beside puzzlekit, and CSPLib's Battleships: python -m benchmarks.corpora

Needs the `bench` extra. Exits with 1 if an answer is wrong or a speed target is missed.
"""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import puzzlekit

from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.engine.results import Result
from solver.engine.solving import solve
from solver.explain.judge import judge, own_work
from solver.files.puzzle_file import loads
from solver.puzzle.atoms import atoms_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Grid, Puzzle

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "data" / "corpora"
WANTED_SPEED_UP = 2.0
MOST_COUNTED = 50

Rows = list[list[str]]
PARTS = {"-": ".", "x": "water", "o": "ship-single", "m": "ship-middle"} | {e: f"ship-{e}" for e in "nesw"}
CSPLIB_PARTS = {
    "Water": "x",
    "Circle": "o",
    "Middle": "m",
    "Top": "n",
    "Right": "e",
    "Bottom": "s",
    "Left": "w",
}


def grid_of(rows: Rows, token: Callable[[str], str] = lambda text: text.upper().replace("-", ".")) -> Grid:
    return tuple(tuple(map(token, row)) for row in rows)


def battleships(head: list[str], rows: Rows) -> dict[str, object]:
    fleet = [length for length, count in enumerate(head[2:], start=1) for _ in range(int(count))]
    return {"fleet": fleet, "top": rows[0], "left": rows[1], "grid": grid_of(rows[2:], PARTS.__getitem__)}


def easy_as(head: list[str], rows: Rows) -> dict[str, object]:
    margins = dict(zip(("top", "bottom", "left", "right"), rows, strict=False))
    return {"symbols": f"a-{head[2]}", **margins, "grid": grid_of(rows[4:])}


def jigsaw(head: list[str], rows: Rows) -> dict[str, object]:
    return {"grid": grid_of(rows[: int(head[0])]), "regions": rows[int(head[0]) :]}


def kakuro(_: list[str], rows: Rows) -> dict[str, object]:
    return {"grid": grid_of(rows, lambda text: {"-": "#", "0": "."}.get(text, text.replace(",", "/")))}


def nonogram(head: list[str], rows: Rows) -> dict[str, object]:
    return {"top": rows[: int(head[1])], "left": rows[int(head[1]) :]}


def written(cells: dict[tuple[int, int], str]) -> Marks:
    return Marks(written=tuple((*cell, text.upper()) for cell, text in cells.items() if text.isalnum()))


def shaded(cells: dict[tuple[int, int], str]) -> Marks:
    return Marks(shaded=tuple(cell for cell, text in cells.items() if text != "-"))


def walls(cells: dict[tuple[int, int], str]) -> Marks:
    pairs = (((r, c), near) for r, c in cells for near in ((r, c + 1), (r + 1, c)) if near in cells)
    return Marks(walls=tuple((cell, near) for cell, near in pairs if cells[cell] != cells[near]))


class Corpus(NamedTuple):
    genre: str
    puzzlekit_name: str
    keys: Callable[[list[str], Rows], dict[str, object]]
    marks: Callable[[dict[tuple[int, int], str]], Marks]


NOTATIONS = {
    "battleships": Corpus("battleships", "battleship", battleships, shaded),
    "dominoes": Corpus("dominoes", "dominos", lambda _, rows: {"grid": rows}, walls),
    "easy-as": Corpus("easy-as", "abc_end_view", easy_as, written),
    "jigsaw-sudoku": Corpus("sudoku", "jigsaw_sudoku", jigsaw, written),
    "kakuro": Corpus("kakuro", "kakuro", kakuro, written),
    "nonogram": Corpus("nonogram", "nonogram", nonogram, shaded),
}


def typed(genre: str, keys: dict[str, object]) -> Puzzle:
    """By way of a puzzle file. Lists of text are written in TOML as they are in JSON."""
    return loads("".join(f"{key} = {json.dumps(value)}\n" for key, value in {"genre": genre, **keys}.items()))


def published(name: str) -> Iterator[tuple[str, str, Puzzle, Marks]]:
    """Each puzzle's title, its text in puzzlekit's notation, the puzzle, and the published solution."""
    corpus = NOTATIONS[name]
    for title, record in json.loads((CORPORA / f"{name}.json").read_text()).items():
        (head, *rows), (_, *answer) = (
            [line.split() for line in record[key].strip().splitlines()] for key in ("problem", "solution")
        )
        cells = {(r, c): text for r, row in enumerate(answer) for c, text in enumerate(row)}
        yield title, record["problem"], typed(corpus.genre, corpus.keys(head, rows)), corpus.marks(cells)


def agreement(puzzle: Puzzle, result: Result, solution: Marks) -> str:
    if result.status == "multiple" and judge(puzzle, solution).verdict == "correct":
        return "several"
    ours, theirs = (atoms_of(own_work(puzzle, marks)) for marks in (result.solution or Marks(), solution))
    return "agree" if result.status == "unique" and ours == theirs else "WRONG"


def timed_solve(puzzle: Puzzle, clock: Callable[[], float]) -> tuple[Result, float, float]:
    """With the seconds until the first solution was handed over, and until uniqueness was settled."""
    # A copy, so that nothing that loading worked out is kept.
    puzzle, moments = replace(puzzle), [clock()]
    result = solve(puzzle, on_first=lambda _: moments.append(clock()))
    moments.append(clock())
    return result, moments[1] - moments[0], moments[-1] - moments[0]


def race(name: str, count: int, clock: Callable[[], float], workers: int) -> tuple[float, bool]:
    """Prints a row. Returns the speed-up of the medians, and whether every answer was right."""
    outcomes: Counter[str] = Counter()
    timings = []
    cases = list(published(name))[:count]
    # Neither side pays for its imports.
    puzzlekit.solve(cases[0][1], NOTATIONS[name].puzzlekit_name)
    solve(cases[-1][2])
    for title, text, puzzle, solution in cases:
        started = clock()
        puzzlekit.solve(text, NOTATIONS[name].puzzlekit_name, {"num_workers": workers})
        rival = clock() - started
        result, first, proof = timed_solve(puzzle, clock)
        timings.append((rival, first, proof))
        outcomes[outcome := agreement(puzzle, result, solution)] += 1
        if outcome == "WRONG":
            print(f"{name} {title}: {result.status}, which is not what was published")
    rival, first, proof = (1000 * median(column) for column in zip(*timings, strict=True))
    worst_rival, _, worst = (1000 * max(column) for column in zip(*timings, strict=True))
    print(
        f"{name:14}{outcomes['agree']:6}{outcomes['several']:8}{rival:11.1f}{first:8.1f}{rival / first:9.1f}x"
        f"{proof:12.1f}{worst_rival:17.0f}{worst:6.0f}",
        flush=True,
    )
    return rival / first, not outcomes["WRONG"]


def csplib_boards() -> Iterator[tuple[Puzzle, int]]:
    """Each with its published number of solutions."""
    for board in (CORPORA / "csplib-battleships.txt").read_text().split("Board ID:")[1:]:
        grid = [["-"] * 10 for _ in range(10)]
        for row, column, part in re.findall(r"Hint: (\d) (\d) (\w+)", board):
            grid[int(row)][int(column)] = CSPLIB_PARTS[part]
        left, top = (line.split() for line in re.findall(r"tallies:(.*)", board))
        solutions = int(re.findall(r"Solutions: (\d+)", board)[0])
        yield typed("battleships", battleships(["10", "10", *"4321"], [top, left, *grid])), solutions


def csplib() -> bool:
    """The published counts are for the tallies alone. Each board's hints leave one solution."""
    boards = list(csplib_boards())
    bare = [(puzzle.with_tokens(dict.fromkeys(puzzle.clues, ".")), count) for puzzle, count in boards]
    statuses = Counter((solve(puzzle).status, count == 1) for puzzle, count in bare)
    unique, multiple = statuses["unique", True], statuses["multiple", False]
    hinted = sum(solve(puzzle).status == "unique" for puzzle, _ in boards)
    counted = [
        len(find_answers(puzzle, Budget.of(60), limit=count + 1).found) == count
        for puzzle, count in bare
        if count <= MOST_COUNTED
    ]
    print(f"CSPLib, {len(boards)} boards: {unique} rightly called unique, {multiple} rightly called multiple")
    print(f"  with their hints, unique: {hinted}")
    print(f"  of the {len(counted)} with up to {MOST_COUNTED} solutions, counted exactly: {sum(counted)}")
    return unique + multiple == hinted == len(boards) and all(counted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*NOTATIONS, "csplib"], default=[*NOTATIONS, "csplib"])
    parser.add_argument("--count", type=int, default=100, help="puzzles of each genre")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine; else wall time")
    parser.add_argument("--workers", type=int, default=0, help="puzzlekit's; 0, its default, is every core")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    print(f"{'median ms':14} agree several  puzzlekit   first  speed-up  with proof  worst: puzzlekit  ours")
    races = [race(name, options.count, clock, options.workers) for name in NOTATIONS if name in options.only]
    passed = all(right and speed_up >= 1 for speed_up, right in races)
    if races:
        overall = geometric_mean(speed_up for speed_up, _ in races)
        print(f"Geometric mean speed-up: {overall:.1f}x (wanted: {WANTED_SPEED_UP:.0f}x, and none below 1x)")
        passed &= overall >= WANTED_SPEED_UP
    if "csplib" in options.only:
        passed &= csplib()
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
