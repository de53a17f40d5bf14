"""Checks simulated photos of published puzzles that are partly solved by hand, with no genre given.

python -m benchmarks.half_solved GENRE... [--sheets 20] [--first-seed 300] [--printed FOLDER] [--save FOLDER]

Every second sheet has one planted mistake, and one in five is finished. Half of the prints have no caption.
"""

import argparse
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

import puzzlelens
from benchmarks.corpora.notations import NOTATIONS, published
from benchmarks.reading_cases import DATA, mixed_damage
from benchmarks.samples import CELL_SIZE, print_of, random_style
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genre_of
from solver.clues.grids import Dots
from solver.explain.judge import own_work
from solver.puzzle.atoms import Atom, atoms_of, marks_of
from solver.puzzle.board import Cell
from solver.puzzle.bridges import channels
from solver.puzzle.fences import all_sides
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import OUTSIDE, VOID, Puzzle
from solver.puzzle.symmetry import transformed
from tools.simulate.pen import random_hand
from tools.simulate.photos import photograph
from tools.simulate.work import draw_work
from tools.training.handwriting import Hands, load_hands
from vision.arrays import Picture
from vision.draw.printing import Print, print_picture
from vision.draw.style import Style
from vision.input.files import open_document

LARGEST, PUZZLES = 15, 12
TIME_LIMIT = 20.0


@dataclass(frozen=True, eq=False)
class Sheet:
    picture: Picture
    puzzle: Puzzle
    work: frozenset[Atom]
    verdict: str


@cache
def held_out_digits() -> Hands:
    return load_hands(DATA / "handwritten-digits.zip", held_out=True)


@cache
def puzzles_of(genre: str) -> list[tuple[Puzzle, Marks]]:
    """With the one solution of each. A genre that has no corpus has its plainest sample."""
    if genre in NOTATIONS:
        cases = (case.puzzle for case in published(genre, LARGEST) if case)
    else:
        cases = iter([puzzlelens.load(min((SAMPLES / genre).glob("*.toml")))])
    small = (puzzle for puzzle in cases if genre != "killer-sudoku" or puzzle.board.width <= 9)
    solved = (puzzlelens.solve(puzzle, time_limit=2) for puzzle in islice(small, 3 * PUZZLES))
    return list(islice(((each.puzzle, each.solution) for each in solved if each.status == "unique"), PUZZLES))


def possible_marks(puzzle: Puzzle, solution: frozenset[Atom]) -> Iterator[Atom]:
    layout, board = genre_of(puzzle.genre).layout, puzzle.board
    if "written" in layout.marks:
        texts = sorted({atom.text for atom in solution})
        yield from (atom._replace(text=text) for atom in solution for text in texts)
    elif "walls" in layout.marks:
        yield from (Atom("wall", side) for side in (all_sides(board) if layout.has(Dots) else board.sides))
    elif "bridges" in layout.marks:
        yield from (Atom("bridge", ends, "1") for ends in channels(puzzle.clues))
        yield from (atom._replace(text="2") for atom in solution)
    elif layout.marks == ("shaded",):
        free = board.cells if layout.surface.full else board.cells - set(puzzle.clues)
        yield from (Atom("shaded", (cell,)) for cell in free)
    else:
        yield from (Atom("step", side) for side in board.sides)


def lines_of(puzzle: Puzzle) -> list[Sequence[Cell]]:
    return [*puzzle.board.rows, *puzzle.board.columns]


def worked_cells(rng: Generator, puzzle: Puzzle, share: float) -> set[Cell]:
    """Whole lines where the clues stand at their ends, and elsewhere the cells round a few places."""
    board = puzzle.board
    if puzzle.outside:
        lines = [line for line in lines_of(puzzle) if rng.random() < 1 - (1 - share) ** 0.5]
        return {cell for line in lines or lines_of(puzzle)[:1] for cell in line}
    cells = sorted(board.cells)
    distances = np.linalg.norm(np.array(cells)[:, None] - rng.choice(cells, 3), axis=-1).min(axis=1)
    nearest = np.argsort(distances + rng.normal(0, 0.7, len(cells)))
    return {cells[index] for index in nearest[: round(share * len(cells))]}


def worked_on(printed: Print, puzzle: Puzzle, solution: Marks, seed: int) -> Sheet:
    rng = np.random.default_rng(seed)
    is_wrong, is_finished = seed % 2 == 1, seed % 10 >= 8
    done = worked_cells(rng, puzzle, 1 if is_finished else rng.uniform(0.3, 0.7))
    whole = atoms_of(own_work(puzzle, solution))
    work = {atom for atom in whole if not done.isdisjoint(atom.cells)}
    others = sorted(
        atom for atom in set(possible_marks(puzzle, whole)) - whole if not done.isdisjoint(atom.cells)
    )
    if is_wrong:
        mistake = others.pop(rng.integers(len(others)))
        work = {atom for atom in work if atom.kind != "written" or atom.cells != mistake.cells} | {mistake}
    # Some people mark what they have ruled out, and some strike out the clues that they have used.
    ruled_out = [atom for atom in others if rng.random() < 0.7] if rng.random() < 0.7 else []
    work |= {atom._replace(kind="crossed") for atom in ruled_out if atom.kind == "shaded"}
    is_dotted = genre_of(puzzle.genre).layout.has(Dots)
    full = [line for line in lines_of(puzzle) if done.issuperset(line)] if rng.random() < 0.5 else []
    struck = [
        at for at in puzzle.outside if any(all(c[a] == at[a] for c in line) for line in full for a in (0, 1))
    ]
    marks = marks_of(work)
    picture = draw_work(
        printed.picture,
        printed.mesh,
        puzzle,
        marks,
        seed,
        random_hand(rng, pencil=rng.random() < 0.5),
        struck=struck if "shaded" in genre_of(puzzle.genre).layout.marks else (),
        crossed_sides=[atom.cells for atom in ruled_out if is_dotted and rng.random() < 0.6],
        digits=held_out_digits() if marks.written else None,
    )
    verdict = "wrong" if is_wrong else "correct" if whole <= work else "incomplete"
    return Sheet(picture, puzzle, frozenset(work), verdict)


def sheet_of(
    genre: str, seed: int, folder: Path | None = None, clean: bool = False, zoom: float = 1
) -> Sheet:
    """`folder` holds another printer's prints, each beside its puzzle."""
    if folder:
        files = sorted(folder.glob(f"{genre}-*.toml"))
        typed = files[seed // 2 % len(files)]
        puzzle, data = puzzlelens.load(typed), typed.with_suffix(".png").read_bytes()
        solution, blank = puzzlelens.solve(puzzle).solution, puzzlelens.scan(data, genre=genre)[0].reading
        mesh = min(map(blank.mesh.turned, range(4)), key=lambda turned: turned.corners[0, 0].sum())
        printed = Print(open_document(data).page(1).picture, mesh)
    else:
        puzzles = puzzles_of(genre)
        puzzle, solution = puzzles[seed // 2 % len(puzzles)]
        style, captioned = random_style(seed), seed // 4 % 2 == 0
        printed = print_picture(
            puzzle, cell_size=round(zoom * CELL_SIZE), style=style, margin=1.5, captioned=captioned
        )
    sheet = worked_on(printed, puzzle, solution, seed)
    if clean:
        return sheet
    cell_pixels, damage = mixed_damage(seed, seed // 3 % 4, smallest=False)
    damage = replace(damage, scale=zoom * cell_pixels / printed.mesh.cell_size)
    return replace(sheet, picture=photograph(sheet.picture, seed, damage).picture)


def encoded(picture: Picture) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=95)
    return file.getvalue()


def _print_of(puzzle: Puzzle) -> object:
    """A white block at the edge of a board looks like no cell, and means the same."""
    return print_of(
        puzzle.with_tokens({at: OUTSIDE for at, token in puzzle.tokens.items() if token == VOID}), Style()
    )


def measured(sheet: Sheet) -> tuple[Counter[str], str]:
    """The counts for one sheet, and what was said of it."""
    tally = Counter(sheets=1, marks=len(sheet.work))
    try:
        found = puzzlelens.scan(encoded(sheet.picture), time_limit=TIME_LIMIT)
        if not found:
            return tally, "no board"
        checked = puzzlelens.check(found[0], time_limit=TIME_LIMIT)
    except puzzlelens.InputError as error:
        return tally, str(error)
    # A board of circles has no way up.
    turns = (transformed(replace(sheet.puzzle, answer=marks_of(sheet.work)), way) for way in range(4))
    exact = [each for each in turns if _print_of(each) == _print_of(checked.puzzle)]
    is_exact, drawn = bool(exact), atoms_of(exact[0].answer) if exact else sheet.work
    read = atoms_of(found[0].puzzle.answer or Marks())
    tally["exact"] += is_exact
    # A sheet is "incomplete" too when none of its work is seen, and that earns nothing.
    tally["right"] += is_exact and checked.verdict == sheet.verdict and 2 * len(read) > len(sheet.work)
    tally["passed"] += sheet.verdict == "wrong" and checked.verdict == "correct"
    tally["accused"] += sheet.verdict != "wrong" and checked.verdict == "wrong"
    tally.update(read=len(read & drawn), extra=len(read - drawn), doubts=len(found[0].work_doubts))
    clues = "" if is_exact else f", print misread as {checked.puzzle.genre}"
    errors = f"{len(drawn - read)} missed, {len(read - drawn)} extra, {tally['doubts']} in doubt"
    return tally, f"{checked.verdict}{clues}; marks: {errors}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="+", metavar="GENRE")
    parser.add_argument("--sheets", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=300, help="lower seeds are for tuning")
    parser.add_argument("--printed", type=Path, help="draw on what `tools.pzpr_prints` has printed there")
    parser.add_argument("--clean", action="store_true", help="read the drawn prints in place of photos")
    parser.add_argument("--zoom", type=float, default=1, help="scales the photos' cells of 35 to 70 pixels")
    parser.add_argument("--save", type=Path, help="keep the sheets that get no right verdict in this folder")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for genre in options.genres:
        total: Counter[str] = Counter()
        for seed in range(options.first_seed, options.first_seed + options.sheets):
            sheet = sheet_of(genre, seed, options.printed, options.clean, options.zoom)
            tally, said = measured(sheet)
            total.update(tally)
            if not tally["right"]:
                print(f"  {genre} seed {seed}, {sheet.verdict}: {said}", flush=True)
                if options.save:
                    (options.save / f"{genre}-{seed}.jpg").write_bytes(encoded(sheet.picture))
        print(
            f"{genre}: right verdict {total['right']} of {total['sheets']}, print exact {total['exact']}; "
            f"{total['passed']} mistakes called correct, {total['accused']} sound sheets called wrong; "
            f"{total['read']} of {total['marks']} marks read right, {total['extra']} misread or extra, "
            f"{total['doubts']} in doubt",
            flush=True,
        )


if __name__ == "__main__":
    main()
