"""Marks simulated grey photos of hand-like answers to the contest puzzles, given the blank booklet.

python -m benchmarks.marking [--first-seed 1000] [--seeds 6] [--save DIR]
"""

import argparse
import io
import json
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image

import puzzlelens
from benchmarks.reading_cases import CONTEST_PAGES, DATA, PRINT_DPI, contest_picture
from puzzlelens.results.records import Checked, Found
from solver.explain.judge import judge
from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, closed, is_straight, marks_from_steps, step_between, steps_of
from tools.simulate.pen import draw_answer, random_hand
from tools.simulate.photos import Damage, photograph
from vision.arrays import Floats
from vision.mesh import Mesh

MISTAKES = ("corner moved", "polygon moved", "triangle added", "step added", "step left out")
CELL_PIXELS = (35, 70)
TIME_LIMIT = 20.0


@dataclass(frozen=True, eq=False)
class Board:
    puzzle: Puzzle
    drawn: Marks
    mistake: str | None
    verdict: str
    """What the rules say of the lines as they were drawn."""
    centre: Floats
    """Its (x, y) in the photo."""


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    jpeg: bytes
    boards: tuple[Board, ...]
    pencil: bool
    shaded: bool


def _moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _changed(rng: Generator, puzzle: Puzzle, answer: Marks, mistake: str) -> Marks:
    polygons = list(answer.polygons)
    polygon = polygons.pop(rng.integers(len(polygons)))
    way = int(rng.integers(8))
    step, cell = COMPASS_STEPS[way], sorted(puzzle.board.cells)[rng.integers(len(puzzle.board.cells))]
    if mistake == "corner moved":
        corner = polygon[rng.integers(len(polygon))]
        moved = tuple(_moved(point, step) if point == corner else point for point in polygon)
        return replace(answer, polygons=(*polygons, moved))
    if mistake == "polygon moved":
        return replace(answer, polygons=(*polygons, tuple(_moved(point, step) for point in polygon)))
    if mistake == "triangle added":
        triangle = (cell, _moved(cell, step), _moved(cell, COMPASS_STEPS[way - 1]))
        return replace(answer, polygons=(*answer.polygons, triangle))
    if mistake == "step added":
        return replace(answer, paths=(*answer.paths, step_between(cell, _moved(cell, step))))
    steps = list(steps_of(answer))
    del steps[rng.integers(len(steps))]
    return marks_from_steps(steps)


def _can_be_drawn(puzzle: Puzzle, marks: Marks) -> bool:
    return all(len(set(polygon)) == len(polygon) for polygon in marks.polygons) and all(
        is_straight(*side) and puzzle.board.cells.issuperset(side)
        for stroke in (*map(closed, marks.polygons), *marks.paths)
        for side in pairwise(stroke)
    )


def planted(rng: Generator, puzzle: Puzzle, answer: Marks) -> tuple[Marks, str, str]:
    """The answer with one mistake, the kind of mistake, and the verdict that it deserves."""
    while True:
        mistake = MISTAKES[rng.integers(len(MISTAKES))]
        # Some kinds fit rarely, and on some boards never.
        for _ in range(50):
            marks = _changed(rng, puzzle, answer, mistake)
            if _can_be_drawn(puzzle, marks):
                marks = marks_from_steps(steps_of(marks))
                if (verdict := judge(puzzle, marks, time_limit=TIME_LIMIT).verdict) != "correct":
                    return marks, mistake, verdict


def sheet(page: int, seed: int) -> Sheet:
    """One page of the booklet. Each puzzle has a mistake on every other seed."""
    rng = np.random.default_rng([page, seed])
    pencil, shaded = (bool(choice) for choice in rng.integers(2, size=2))
    hand, picture = random_hand(rng, pencil), contest_picture(page)
    boards, smallest = [], np.inf
    for index, entry in enumerate(json.loads((DATA / "shapelink/contest.json").read_text())):
        if entry["page"] != page:
            continue
        puzzle = Puzzle(entry["genre"], tuple(tuple(row.split()) for row in entry["grid"]), entry["title"])
        marks = Marks(*(tuple(tuple(map(tuple, s)) for s in entry.get(k, ())) for k in ("polygons", "paths")))
        marks, mistake, verdict = (
            planted(rng, puzzle, marks) if (index + seed) % 2 else (marks, None, "correct")
        )
        left, top, right, bottom = np.array(entry["box"]) * PRINT_DPI / 72 - 0.5
        quad = [(left, top), (right, top), (right, bottom), (left, bottom)]
        mesh = Mesh.from_quad(quad, puzzle.board.height, puzzle.board.width)
        holes = puzzle.board.cells.difference(*steps_of(marks))
        inked = replace(marks, shaded=tuple(sorted(holes)) if shaded else ())
        picture = draw_answer(picture, mesh, inked, int(rng.integers(2**32)), hand)
        boards.append(Board(puzzle, marks, mistake, verdict, np.mean(quad, axis=0)))
        smallest = min(smallest, mesh.cell_size)

    cell_pixels = rng.uniform(*CELL_PIXELS)
    damage = Damage(
        scale=cell_pixels / smallest,
        tilt=rng.uniform(0, 30),
        rotation=90 * rng.integers(4) + rng.uniform(-12, 12),
        curl=rng.uniform(0, 0.025),
        shadow=rng.uniform(0, 0.45),
        glare=rng.uniform(0, 0.3),
        blur=rng.uniform(0.012, 0.025) * cell_pixels,
        noise=rng.uniform(1, 5),
        contrast=rng.uniform(0.7, 0.95),
        show_through=rng.uniform(0, 0.08),
        jpeg_quality=int(rng.integers(70, 95)),
    )
    photo = photograph(picture, int(rng.integers(2**32)), damage)
    file = io.BytesIO()
    Image.fromarray(photo.picture).convert("L").save(file, "JPEG", quality=95)
    placed = tuple(replace(board, centre=photo.to_photo(board.centre)) for board in boards)
    return Sheet(f"page-{page}-seed-{seed}", file.getvalue(), placed, pencil, shaded)


def _covers(found: Found, point: Floats) -> bool:
    assert found.reading is not None
    outline = found.reading.mesh.outline
    return bool(((outline.min(axis=0) < point) & (point < outline.max(axis=0))).all())


def marked(photo: Sheet, blanks: list[Puzzle]) -> Iterator[tuple[Board, Checked | str]]:
    """Each board with what `check` made of it, or why it got no verdict."""
    seen = puzzlelens.scan(photo.jpeg, blanks=blanks)
    for board in photo.boards:
        result: Checked | str = "not found"
        for found in (found for found in seen if _covers(found, board.centre)):
            try:
                result = puzzlelens.check(found, blanks=blanks, time_limit=TIME_LIMIT)
                break
            except puzzlelens.InputError:
                result = "refused"
        yield board, result


def _facts(board: Board, result: Checked | str) -> dict[str, bool]:
    if isinstance(result, str):
        return {result: True}
    doubted = bool(result.doubtful_strokes or result.doubts)
    misread: set[Step] = set(steps_of(board.drawn)) ^ set(steps_of(result.answer))
    matched = (result.puzzle.genre, result.puzzle.grid) == (board.puzzle.genre, board.puzzle.grid)
    right = matched and result.verdict == board.verdict
    return {
        "right verdict": right,
        "right verdict, no doubt": right and not doubted,
        "every step read exactly": not misread,
        "has a doubt": doubted,
        "matched to another puzzle": not matched,
        "wrong verdict, with a doubt": not right and doubted,
        "wrong verdict, no doubt": not right and not doubted,
        "mistake called correct, no doubt": bool(board.mistake)
        and result.verdict == "correct"
        and not doubted,
    }


FACTS = (
    "right verdict",
    "right verdict, no doubt",
    "every step read exactly",
    "has a doubt",
    "not found",
    "refused",
    "matched to another puzzle",
    "wrong verdict, with a doubt",
    "wrong verdict, no doubt",
    "mistake called correct, no doubt",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000, help="seeds below 1000 are for tuning")
    parser.add_argument("--seeds", type=int, default=6, help="each seed is 7 photos and 15 boards")
    parser.add_argument("--save", type=Path, help="a folder for the photos that were marked wrongly")
    options = parser.parse_args()
    booklet = puzzlelens.scan(DATA / "shapelink/problems.pdf", pages=CONTEST_PAGES)
    blanks = [found.puzzle for found in booklet]
    facts: Counter[str] = Counter()
    boards: Counter[str] = Counter()
    right: Counter[str] = Counter()
    seconds = 0.0
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        for page in CONTEST_PAGES:
            photo = sheet(page, seed)
            started = time.process_time()
            results = list(marked(photo, blanks))
            seconds += time.process_time() - started
            for board, result in results:
                true = [fact for fact, holds in _facts(board, result).items() if holds]
                tool, holes = "pencil" if photo.pencil else "pen", "shaded" if photo.shaded else "unshaded"
                groups = ("all", f"{tool}, {holes}", board.mistake or "no mistake")
                facts.update(true)
                boards.update(groups)
                if "right verdict" in true:
                    right.update(groups)
                    continue
                print(f"{photo.name}, {board.puzzle.title} ({'; '.join(groups[1:])}): {true}", flush=True)
                if options.save:
                    options.save.mkdir(parents=True, exist_ok=True)
                    (options.save / f"{photo.name}.jpg").write_bytes(photo.jpeg)
    total = boards["all"]
    print(f"\n{total} simulated boards, {seconds / total:.1f} CPU seconds each")
    for fact in FACTS:
        print(f"{fact:34}{facts[fact]:5}{facts[fact] / total:8.1%}")
    print("\nRight verdicts")
    for group in sorted(boards):
        print(f"{group:34}{right[group]:5} of {boards[group]}")


if __name__ == "__main__":
    main()
