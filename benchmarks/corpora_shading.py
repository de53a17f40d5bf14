"""Solves published shading, loop and region puzzles: python -m benchmarks.corpora_shading

Exits with 1 if an answer is wrong. The puzzles are from SmilingWayne/puzzlekit-dataset.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.judge import own_work
from solver.files.puzzle_file import loads
from solver.puzzle.atoms import atoms_of
from solver.puzzle.board import Cell
from solver.puzzle.fences import sides_round
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import marks_from_steps

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "data" / "corpora"
Rows = list[list[str]]
Cells = dict[Cell, str]


def grid(**tokens: str) -> Callable[[Rows], dict[str, object]]:
    spelling = {"-": ".", **tokens}
    return lambda rows: {"grid": [[spelling.get(text, text) for text in row] for row in rows]}


def star_battle(rows: Rows) -> dict[str, object]:
    """Without the number of stars, which a print may not give either."""
    return {"grid": [["."] * len(row) for row in rows], "regions": rows}


def tents(rows: Rows) -> dict[str, object]:
    top, left = ([text.replace("-", ".") for text in row] for row in rows[:2])
    return {"top": top, "left": left, **grid(x="tree")(rows[2:])}


def shaded(mark: str) -> Callable[[Cells], Marks]:
    return lambda cells: Marks(shaded=tuple(cell for cell, text in cells.items() if text == mark))


def lines(cells: Cells) -> Marks:
    ways = {"e": (0, 1), "s": (1, 0)}
    return marks_from_steps(
        ((r, c), (r + down, c + right))
        for (r, c), text in cells.items()
        for way, (down, right) in ways.items()
        if way in text
    )


def walls(cells: Cells) -> Marks:
    pairs = (((r, c), near) for r, c in cells for near in ((r, c + 1), (r + 1, c)) if near in cells)
    return Marks(walls=tuple((cell, near) for cell, near in pairs if cells[cell] != cells[near]))


def fenced(cells: Cells) -> Marks:
    sides = Counter(side for cell, text in cells.items() if text == "x" for side in sides_round(cell))
    return Marks(walls=tuple(side for side, count in sides.items() if count == 1))


def bridges(cells: Cells) -> Marks:
    """Digits count the bridges that run across a cell, and letters those that run down."""
    found = []
    for (r, c), text in cells.items():
        down, right = (0, 1) if text.isdecimal() else (1, 0)
        if text != "-" and cells[r - down, c - right] != text:
            length = next(n for n in range(len(cells)) if cells[r + n * down, c + n * right] != text)
            found.append(((r - down, c - right), (r + length * down, c + length * right), 1 + (text in "2b")))
    return Marks(bridges=tuple(found))


def written(cells: Cells) -> Marks:
    return Marks(written=tuple((*cell, text) for cell, text in cells.items()))


class Notation(NamedTuple):
    keys: Callable[[Rows], dict[str, object]]
    marks: Callable[[Cells], Marks]


NOTATIONS = {
    "star-battle": Notation(star_battle, shaded("x")),
    "akari": Notation(grid(x="#"), shaded("o")),
    "nurikabe": Notation(grid(), shaded("x")),
    "hitori": Notation(grid(), shaded("x")),
    "tents": Notation(tents, shaded("o")),
    "masyu": Notation(grid(w="circle", b="spot", **{"1": "circle", "2": "spot"}), lines),
    "shikaku": Notation(grid(), walls),
    "fillomino": Notation(grid(), written),
    "numberlink": Notation(grid(), lines),
    "slitherlink": Notation(grid(), fenced),
    "hashi": Notation(grid(), bridges),
}


def published(genre: str, largest: int) -> Iterator[tuple[str, Puzzle | None, Marks]]:
    """Each title, puzzle and solution. The puzzle is None if it or its solution follows other rules."""
    notation = NOTATIONS[genre]
    for title, record in json.loads((CORPORA / f"{genre}.json").read_text()).items():
        (head, *rows), (_, *answer) = (
            [line.split() for line in record[key].strip().splitlines()] for key in ("problem", "solution")
        )
        if max(map(int, head[:2])) > largest:
            continue
        cells = {(r, c): text for r, row in enumerate(answer[: int(head[0])]) for c, text in enumerate(row)}
        table = {"genre": genre, **notation.keys(rows)}
        try:
            puzzle = loads("".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items()))
        except InputError:
            yield title, None, Marks()
            continue
        solution = own_work(puzzle, notation.marks(cells))
        # On a copy, so that nothing that the checker worked out is kept.
        yield (
            title,
            None if genre_of(genre).check(replace(puzzle, title=title), solution) else puzzle,
            solution,
        )


def outcome_of(puzzle: Puzzle, solution: Marks, seconds: float) -> str:
    result = solve(puzzle, time_limit=seconds)
    if result.status in ("multiple", "timeout"):
        return result.status
    if result.solution is None or atoms_of(own_work(puzzle, result.solution)) != atoms_of(solution):
        return "unproved" if result.status == "solved" else "WRONG"
    return "proved" if result.status == "unique" else "agrees"


def measure(genre: str, count: int, largest: int, seconds: float) -> bool:
    """Prints a row, and returns whether no answer was wrong."""
    outcomes: Counter[str] = Counter()
    timings = []
    for title, puzzle, solution in islice(published(genre, largest), count):
        outcome = "other rules"
        if puzzle:
            started = time.process_time()
            outcome = outcome_of(puzzle, solution, seconds)
            timings.append(time.process_time() - started)
        outcomes[outcome] += 1
        if outcome != "proved":
            print(f"  {title}: {outcome}", flush=True)
    counts = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common())
    print(
        f"{genre}: {counts}; CPU seconds: median {median(timings):.2f}, worst {max(timings):.2f}", flush=True
    )
    return not outcomes["WRONG"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=NOTATIONS, default=list(NOTATIONS))
    parser.add_argument("--count", type=int, default=25, help="puzzles of each genre")
    parser.add_argument("--largest", type=int, default=20, help="the longest side of a board")
    parser.add_argument("--seconds", type=float, default=5.0, help="the time limit for each puzzle")
    options = parser.parse_args()
    # The first puzzle should not pay for this import.
    import_module("solver.engine.cpsat")
    passed = [measure(genre, options.count, options.largest, options.seconds) for genre in options.only]
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
