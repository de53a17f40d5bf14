"""Recognising, reading and solving other people's pages, with no genre given.

python -m benchmarks.classics [pages] [simulated] [others] [nonograms] [--seeds 4] [--first-seed 100]
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import cv2

from benchmarks.contest_pages import OFFERED, contest_page, other_pages
from benchmarks.organisers import agrees_with_organisers
from benchmarks.reading_cases import DATA, mixed_damage
from puzzlelens.actions.solving import solve_found
from puzzlelens.results.records import Found, Solved
from solver.catalogue import genres_named
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from tools.simulate.photos import photograph
from vision.input.files import open_document
from vision.input.page import Page
from vision.pipeline import read_page

TIME_LIMIT = 30.0


def solved_on(
    page: Page, genre: str | None = None, options: Mapping[str, str] | None = None
) -> Iterator[Solved]:
    for reading in read_page(page, genres_named(genre), forced=genre is not None).boards:
        try:
            if not reading.drawn_on:
                puzzle = replace(reading.puzzle, options={**reading.puzzle.options, **(options or {})})
                yield solve_found(Found(puzzle, reading=reading), TIME_LIMIT)
        except InputError:
            continue


@cache
def from_pdf(booklet: str, number: int) -> list[Solved]:
    """The puzzles of a page that come out unique under the right genre."""
    genre, _ = OFFERED[booklet, number]
    found = solved_on(contest_page(booklet, number))
    return [solved for solved in found if (solved.puzzle.genre, solved.status) == (genre, "unique")]


def pages(_: argparse.Namespace) -> None:
    tally: Counter[str] = Counter()
    for (booklet, number), (genre, count) in OFFERED.items():
        found = from_pdf(booklet, number)
        agreed = [agrees_with_organisers(booklet, solved) for solved in found]
        tally.update(
            printed=count, unique=len(found), agreed=agreed.count(True), differed=agreed.count(False)
        )
        if len(found) != count or False in agreed:
            print(f"  {booklet} page {number}: {len(found)} of {count} {genre}, agreement {agreed}")
    print(
        f"contest pages, real: {tally['unique']} of {tally['printed']} recognised and uniquely solved; "
        f"{tally['agreed']} agree with the organisers' solution and {tally['differed']} do not"
    )


def photo_of(booklet: str, number: int, seed: int, cell_size: float) -> Page:
    """`cell_size` is that of the page's smallest cells, in its own pixels."""
    code = seed * 1000 + sum(booklet.encode()) % 90 * 10 + number
    cell_pixels, damage = mixed_damage(code, seed % 4, smallest=code % 3 == 0)
    picture = contest_page(booklet, number).picture
    return Page(photograph(picture, code, replace(damage, scale=cell_pixels / cell_size)).picture)


def _print_of(puzzle: Puzzle) -> tuple[object, ...]:
    return puzzle.genre, puzzle.grid, puzzle.outside


def simulated(options: argparse.Namespace) -> None:
    """The truth is the reading of the PDF itself."""
    right: Counter[str] = Counter()
    boards: Counter[str] = Counter()
    silent = 0
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        for (booklet, number), (genre, count) in OFFERED.items():
            if options.genre not in (None, genre):
                continue
            truths = from_pdf(booklet, number)
            cell_size = min(truth.found.reading.mesh.cell_size for truth in truths)
            found = [s for s in solved_on(photo_of(booklet, number, seed, cell_size)) if s.status == "unique"]
            answers = [(_print_of(truth.puzzle), truth.solution) for truth in truths]
            exact = sum((_print_of(solved.puzzle), solved.solution) in answers for solved in found)
            wrong = [s for s in found if s.solution not in [truth.solution for truth in truths]]
            silent += sum(not solved.doubts for solved in wrong)
            right[genre] += exact
            boards[genre] += count
            if exact < count or wrong:
                print(
                    f"  {booklet} page {number} seed {seed}: {exact} of {count}, {len(wrong)} wrong",
                    flush=True,
                )
    print(f"contest pages, simulated: {right.total()} of {boards.total()} exact and unique after repair")
    print("  " + ", ".join(f"{genre} {right[genre]} of {boards[genre]}" for genre in boards))
    print(f"  {silent} wrong answers shown as unique with no doubt")


def others(options: argparse.Namespace) -> None:
    chosen = list(other_pages())
    # These pages' cells are about this share of their width.
    photos = [photo_of(*key, options.first_seed, contest_page(*key).picture.shape[1] / 20) for key in chosen]
    for name, pictures in (("real", [contest_page(*key) for key in chosen]), ("simulated", photos)):
        solved = 0
        for key, page in zip(chosen, pictures, strict=True):
            for result in solved_on(page):
                if result.solution:
                    solved += 1
                    print(f"  {key}: {result.puzzle.genre}, {result.status}")
        print(f"other genres, {name}: {solved} boards given a solution on {len(chosen)} pages")


def nonograms(_: argparse.Namespace) -> None:
    folder = DATA / "nonogram-photos"
    labels = json.loads((folder / "labels.json").read_text())
    before = after = 0
    for name, label in labels.items():
        truth = {side: tuple(tuple(map(str, line)) for line in label[side]) for side in ("top", "left")}
        for solved in solved_on(open_document((folder / name).read_bytes()).page(1)):
            before += solved.found.puzzle.margins == truth
            after += solved.puzzle.margins == truth
            print(f"  {name}: {solved.puzzle.genre}, {solved.status}, {solved.seconds:.1f} s to solve")
    print(f"nonogram photos, real: of {len(labels)}, exact {before} before repair and {after} after")


def main() -> None:
    sets = {measure.__name__: measure for measure in (pages, simulated, others, nonograms)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(sets))
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--first-seed", type=int, default=100, help="seeds below 100 are for tuning")
    parser.add_argument("--genre", help="simulate only the pages of this genre")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name in options.sets or sets:
        sets[name](options)


if __name__ == "__main__":
    main()
