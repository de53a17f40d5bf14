"""A tiny puzzle of each classic genre, with its answer worked out on paper."""

from itertools import groupby
from pathlib import Path

from solver.files.puzzle_file import loads
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

ROOT = Path(__file__).resolve().parents[2]


def typed(genre, grid=None, **keys):
    """Rows of the grid are parted by `|`."""
    text = f'genre = "{genre}"\n' + "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    return loads(text + (f"grid = {grid.split('|')!r}" if grid else ""))


def cells_in(picture):
    return {
        (r, c): mark for r, row in enumerate(picture.split()) for c, mark in enumerate(row) if mark != "."
    }


def written(picture):
    return Marks(written=tuple((*cell, text) for cell, text in cells_in(picture).items()))


def shaded(picture):
    return Marks(shaded=tuple(cells_in(picture)))


def walls(picture):
    """Between cells with different labels."""
    labels = cells_in(picture)
    pairs = (((r, c), near) for r, c in labels for near in ((r, c + 1), (r + 1, c)) if near in labels)
    return Marks(walls=tuple((cell, near) for cell, near in pairs if labels[cell] != labels[near]))


def runs_puzzle(genre, rows):
    """The clues of a picture whose rows are lists of truth values."""
    top, left = (
        tuple(tuple(str(len(list(run))) for dark, run in groupby(line) if dark) for line in lines)
        for lines in (zip(*rows, strict=True), rows)
    )
    return Puzzle(genre, ((".",) * len(top),) * len(left), top=top, left=left)


def sample(genre):
    return loads(min((ROOT / "samples" / genre).glob("*.toml")).read_text(encoding="utf-8"))


TINY = {
    "easy-as": (
        typed("easy-as", symbols="A-B", top="A B .", left=". . B", right=". A A"),
        written("A.B .BA BA."),
    ),
    "kakuro": (typed("kakuro", "# 4/ 3/|/3 . .|/4 . ."), written("... .12 .31")),
    "battleships": (
        typed("battleships", "ship-n . water|. . .|. . .", fleet=[2, 1], top="2 . 1", left="1 1 1"),
        shaded("x.. x.. ..x"),
    ),
    "nonogram": (typed("nonogram", top="3|1|1 1", left="3|1|1 1"), shaded("xxx x.. x.x")),
    "closed-order": (typed("closed-order", top="2|1|0|1", left="1 2|1"), shaded("xx.x x...")),
    "dominoes": (typed("dominoes", "0 0 1|1 1 0"), walls("aac bbc")),
    "word-search": (
        typed("word-search", "OAK|XYZ|MLE", words="oak, elm"),
        Marks(paths=(((0, 0), (0, 2)), ((2, 2), (2, 0)))),
    ),
    "crisscross": (typed("crisscross", ". . .|# . #|# . #", words="oak, ash"), written("OAK .S. .H.")),
}
