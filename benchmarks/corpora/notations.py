"""Reads the puzzles and solutions of SmilingWayne/puzzlekit-dataset."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from solver.catalogue import genre_of
from solver.errors import InputError
from solver.explain.judge import own_work
from solver.files.puzzle_file import loads
from solver.puzzle.board import Cell
from solver.puzzle.fences import sides_round
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import marks_from_steps

CORPORA = Path(__file__).resolve().parents[3] / "shared" / "data" / "corpora"
Rows = list[list[str]]
Cells = dict[Cell, str]
Keys = dict[str, object]
PARTS = {"x": "water", "o": "ship-single", "m": "ship-middle"} | {end: f"ship-{end}" for end in "nesw"}
BINARY = {"1": "0", "2": "1"}


def spelt(rows: Rows, **tokens: str) -> Rows:
    return [[{"-": ".", **tokens}.get(text, text) for text in row] for row in rows]


def grid(**tokens: str) -> Callable[[list[str], Rows], Keys]:
    return lambda _, rows: {"grid": spelt(rows, **tokens)}


def with_ends(rows: Rows, sides: str, **tokens: str) -> Keys:
    margins = dict(zip(sides.split(), spelt(rows), strict=False))
    return {**margins, "grid": spelt(rows[len(margins) :], **tokens)}


def with_regions(head: list[str], rows: Rows) -> Keys:
    return {"grid": spelt(rows[: int(head[0])]), "regions": rows[int(head[0]) :]}


def battleships(head: list[str], rows: Rows) -> Keys:
    fleet = [length for length, count in enumerate(head[2:], start=1) for _ in range(int(count))]
    return {"fleet": fleet, **with_ends(rows, "top left", **PARTS)}


def easy_as(head: list[str], rows: Rows) -> Keys:
    return {"symbols": f"a-{head[2]}", **with_ends(rows, "top bottom left right")}


def kakuro(_: list[str], rows: Rows) -> Keys:
    return {"grid": spelt([[text.replace(",", "/") for text in row] for row in rows], **{"-": "#", "0": "."})}


def nonogram(head: list[str], rows: Rows) -> Keys:
    return {"top": rows[: int(head[1])], "left": rows[int(head[1]) :]}


def caged(head: list[str], rows: Rows) -> Keys:
    side = int(head[0])
    cages = [
        [name if label == "." else f"{name}:{label}" for label, name in zip(labels, names, strict=True)]
        for labels, names in zip(spelt(rows[:side]), rows[side:], strict=True)
    ]
    return {"cages": cages}


def skyscrapers(head: list[str], rows: Rows) -> Keys:
    if "D" in head:
        raise InputError("its diagonals have no repeats")
    return {**with_ends(rows, "top bottom left right"), "blank": head[0] != head[2]}


def star_battle(_: list[str], rows: Rows) -> Keys:
    """Without the number of stars, which a print may not give either."""
    return {"grid": [["."] * len(row) for row in rows], "regions": rows}


def shaded(mark: str = "") -> Callable[[Cells], Marks]:
    """The cells that have this mark, or any."""
    return lambda cells: Marks(
        shaded=tuple(c for c, text in cells.items() if text != "-" and mark in ("", text))
    )


def heights(cells: Cells) -> Marks:
    """The dataset writes a 0 where no building stands."""
    return written()({cell: text for cell, text in cells.items() if text != "0"})


def written(**tokens: str) -> Callable[[Cells], Marks]:
    return lambda cells: Marks(
        written=tuple(
            (*cell, tokens.get(text, text.upper())) for cell, text in cells.items() if text.isalnum()
        )
    )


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


class Notation(NamedTuple):
    keys: Callable[[list[str], Rows], Keys]
    marks: Callable[[Cells], Marks]
    puzzlekit_name: str | None = None
    """None where puzzlekit lacks the genre."""
    genre: str | None = None
    """Where it is not the file's name."""


CLASSICS = {
    "battleships": Notation(battleships, shaded(), "battleship"),
    "dominoes": Notation(grid(), walls, "dominos"),
    "easy-as": Notation(easy_as, written(), "abc_end_view"),
    "jigsaw-sudoku": Notation(with_regions, written(), "jigsaw_sudoku", "sudoku"),
    "kakuro": Notation(kakuro, written(), "kakuro"),
    "nonogram": Notation(nonogram, shaded(), "nonogram"),
}
POPULAR = {
    "kenken": Notation(caged, written(), "ken_ken"),
    "killer-sudoku": Notation(caged, written(), "killer_sudoku"),
    "skyscrapers": Notation(skyscrapers, heights, "skyscraper"),
    "suguru": Notation(with_regions, written(), "suguru"),
    # Most of the published solutions repeat a line.
    "binairo": Notation(grid(**BINARY), written(**BINARY), "binairo", "unruly"),
    "hidato": Notation(grid(), written(), "hidoku"),
    "star-battle": Notation(star_battle, shaded("x"), "starbattle"),
    "akari": Notation(grid(x="#"), shaded("o"), "akari"),
    "nurikabe": Notation(grid(), shaded("x"), "nurikabe"),
    "hitori": Notation(grid(), shaded("x"), "hitori"),
    "tents": Notation(lambda _, rows: with_ends(rows, "top left", x="tree"), shaded("o"), "tent"),
    "slitherlink": Notation(grid(), fenced, "slitherlink"),
    "masyu": Notation(grid(w="circle", b="spot", **{"1": "circle", "2": "spot"}), lines, "masyu"),
    "hashi": Notation(grid(), bridges),
    "numberlink": Notation(grid(), lines),
    "shikaku": Notation(grid(), walls, "shikaku"),
    "fillomino": Notation(grid(), written()),
}
NOTATIONS = CLASSICS | POPULAR


class Published(NamedTuple):
    title: str
    text: str
    """In puzzlekit's notation."""
    puzzle: Puzzle
    solution: Marks


def typed(genre: str, keys: Keys) -> Puzzle:
    """By way of a puzzle file. Lists of text are written in TOML as they are in JSON."""
    return loads("".join(f"{key} = {json.dumps(value)}\n" for key, value in {"genre": genre, **keys}.items()))


def published(name: str, largest: int) -> Iterator[Published | None]:
    """None for each puzzle that our format, or whose solution our checker, does not take."""
    notation = NOTATIONS[name]
    for title, record in json.loads((CORPORA / f"{name}.json").read_text()).items():
        (head, *rows), (_, *answer) = (
            [line.split() for line in record[key].strip().splitlines()] for key in ("problem", "solution")
        )
        if max(map(int, head[:2])) > largest:
            continue
        cells = {(r, c): text for r, row in enumerate(answer[: int(head[0])]) for c, text in enumerate(row)}
        try:
            puzzle = typed(notation.genre or name, notation.keys(head, rows))
        except InputError:
            yield None
            continue
        solution = own_work(puzzle, notation.marks(cells))
        # On a copy, so that nothing that the checker worked out is kept.
        faults = genre_of(puzzle.genre).check(replace(puzzle, title=title), solution)
        yield None if faults else Published(title, record["problem"], puzzle, solution)
