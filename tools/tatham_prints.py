"""Makes and prints puzzles with Simon Tatham's collection. Needs Debian's sgt-puzzles and Ghostscript.

python -m tools.tatham_prints OUT_DIR [GENRE...] [--count 20] [--first-seed 300]
"""

import argparse
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from solver.puzzle.board import Board
from solver.puzzle.places import Cage, Edge
from solver.puzzle.puzzle import EMPTY, Grid, Puzzle
from tools.prints import rendered, save

_SIGNS = {"a": "+", "s": "-", "m": "x", "d": "/"}
_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def _grid(tokens: list[str], side: int) -> Grid:
    return tuple(tuple(tokens[start : start + side]) for start in range(0, side * side, side))


def _run(letter: str) -> int:
    return 0 if letter == "_" else ord(letter) - ord("a") + 1


def _numbers(text: str, side: int, number: str = r"\d") -> Grid:
    """A letter stands for a run of empty cells."""
    parts = re.findall(f"{number}|[a-z]", text)
    return _grid(
        [each for part in parts for each in ([EMPTY] * _run(part) if part.isalpha() else [part])], side
    )


def _marked(text: str) -> list[bool]:
    """A letter stands for a run of bare places and then a marked one, and a number repeats it."""
    letters = "".join(letter * int(times or 1) for letter, times in re.findall(r"(\D)(\d*)", text))
    return [
        mark for each in letters for mark in ([False] * 25 if each == "z" else [False] * _run(each) + [True])
    ]


def _cages(text: str, side: int) -> list[Cage]:
    across = [((r, c), (r, c + 1)) for r in range(side) for c in range(side - 1)]
    sides = across + [(first[::-1], second[::-1]) for first, second in across]
    board = Board(side, side, frozenset((r, c) for r in range(side) for c in range(side)))
    walls = [wall for wall, is_wall in zip(sides, _marked(text), strict=False) if is_wall]
    return sorted(map(Cage, board.groups(board.cells, walls)), key=lambda cage: cage.cells)


def _keen(text: str, side: int) -> Puzzle:
    walls, labels = text.split(",")
    texts = [number + _SIGNS[sign] for sign, number in re.findall(r"(\D)(\d+)", labels)]
    cages = dict(zip(_cages(walls, side), texts, strict=True))
    return Puzzle("kenken", _grid([EMPTY] * side**2, side), cages=cages)


def _killer(text: str, side: int) -> Puzzle:
    givens, walls, labels = text.split(",")
    sums = _numbers(labels, side, r"\d+")
    cages = {cage: max(sums[r][c] for r, c in cage.cells) for cage in _cages(walls, side)}
    return Puzzle("killer-sudoku", _numbers(givens, side), cages=cages)


def _unequal(text: str, side: int) -> Puzzle:
    cells, edges = re.findall(r"(\d+)([UDLR]*)", text), {}
    for index, (_, ways) in enumerate(cells):
        larger = divmod(index, side)
        for down, right in map(_STEPS.__getitem__, ways):
            smaller = (larger[0] + down, larger[1] + right)
            edges[Edge(*sorted((larger, smaller)))] = ">" if larger < smaller else "<"
    return Puzzle("futoshiki", _grid([EMPTY if n == "0" else n for n, _ in cells], side), edges=edges)


def _tents(text: str, side: int) -> Puzzle:
    trees, *counts = text.split(",")
    ends = tuple((count,) for count in counts)
    puzzle = Puzzle("tents", _grid(["tree" if is_tree else EMPTY for is_tree in _marked(trees)], side))
    return replace(puzzle, bottom=ends[:side], right=ends[side:])


class Game(NamedTuple):
    name: str
    settings: str
    """With `{0}` for the side."""
    sides: tuple[int, ...]
    cell_mm: float
    decode: Callable[[str, int], Puzzle]


GAMES = {
    # Keen's printer aborts on some boards of 4x4.
    "kenken": Game("keen", "{0}dn", (5, 6, 7), 9, _keen),
    "killer-sudoku": Game("solo", "3x3k", (9,), 9, _killer),
    "futoshiki": Game("unequal", "{0}dk", (4, 5, 6, 7), 10, _unequal),
    "tents": Game("tents", "{0}x{0}dt", (8, 10, 12), 6, _tents),
    "slitherlink": Game(
        "loopy", "{0}x{0}t0de", (5, 7, 10), 7, lambda *id_: Puzzle("slitherlink", _numbers(*id_))
    ),
    "hashi": Game("bridges", "{0}x{0}m2", (7, 10), 10, lambda *id_: Puzzle("hashi", _numbers(*id_))),
}


def _ask(game: Game, *arguments: str) -> bytes:
    program = f"sgt-{game.name}"
    found = shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    return subprocess.run([found or program, *arguments], stdout=subprocess.PIPE, check=True).stdout


def generated(game: Game, side: int, seed: int) -> tuple[Puzzle, Image.Image]:
    described = _ask(game, "--generate", "1", f"{game.settings.format(side)}#{seed}").decode().strip()
    page = _ask(game, "--generate", "1", "--print", "1x1", described)
    return game.decode(described.split(":")[1], side), rendered(page, game.cell_mm)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("genres", nargs="*", metavar="GENRE", help=", ".join(GAMES))
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=300, help="lower seeds are for tuning")
    args = parser.parse_args()
    for game in map(GAMES.__getitem__, args.genres or GAMES):
        for index in range(args.count):
            side = game.sides[index % len(game.sides)]
            save(args.out, index + 1, *generated(game, side, args.first_seed + index))


if __name__ == "__main__":
    main()
