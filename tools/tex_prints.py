"""Prints published puzzles with the LaTeX packages logicpuzzle and cwpuzzle. Needs TeX Live and Ghostscript.

python -m tools.tex_prints OUT_DIR [GENRE...] [--count 20] [--skip 20]

On Debian the packages are in texlive-games, and need texlive-pictures and texlive-latex-extra.
"""

import argparse
import random
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import puzzlelens
from benchmarks.corpora.notations import published
from solver.clues.codes import starters_of
from solver.puzzle.puzzle import EMPTY, VOID, Puzzle
from tools.prints import rendered, save

LARGEST = 12
GENRES = ("star-battle", "numberlink", "suguru", "binairo", "hidato", "codeword")
ENVIRONMENTS = {"star-battle": "starbattle", "numberlink": "numberlink"}
_CELL_MM = {"logicpuzzle": 10, "cwpuzzle": 7.03}
_CODEWORD = Path(__file__).parents[1] / "samples/codeword/big-tent.toml"


def _logic_puzzle(puzzle: Puzzle) -> Iterator[str]:
    height, width, name = (
        puzzle.board.height,
        puzzle.board.width,
        ENVIRONMENTS.get(puzzle.genre, "logicpuzzle"),
    )
    yield rf"\begin{{{name}}}[rows={height},columns={width},width={width + 1}cm]\framepuzzle"
    for (row, column), token in puzzle.tokens.items():
        x, y = column + 1, height - row
        if token != EMPTY:
            yield rf"\fillcell{{{x}}}{{{y}}}" if token == VOID else rf"\setcell{{{x}}}{{{y}}}{{{token}}}"
        if regions := puzzle.regions:
            if row and regions[row - 1][column] != regions[row][column]:
                yield rf"\framearea{{black}}{{({x},{y + 1})--({x + 1},{y + 1})}}"
            if column and regions[row][column - 1] != regions[row][column]:
                yield rf"\framearea{{black}}{{({x},{y})--({x},{y + 1})}}"
    yield rf"\end{{{name}}}"


def _crossword(puzzle: Puzzle) -> Iterator[str]:
    numbers = {letter: number for number, letter in starters_of(puzzle).items()}
    yield r"\PuzzleSolution[true]"
    yield rf"\begin{{Puzzle}}{{{puzzle.board.width}}}{{{puzzle.board.height}}}"
    for row in puzzle.grid:
        cells = (
            "*" if token == VOID else f"[{numbers[token]}]{token}" if token in numbers else f"[{token}]{{ }}"
            for token in row
        )
        yield "".join(f"|{cell}" for cell in cells) + "|."
    yield r"\end{Puzzle}"


def _published(genre: str) -> Iterator[Puzzle]:
    """Those with one solution. The corpus of Binairo lacks one rule, so most of it is Unruly."""
    for case in filter(None, published(genre, LARGEST)):
        strictest_first = dict.fromkeys((replace(case.puzzle, genre=genre), case.puzzle))
        yield from islice((each for each in strictest_first if puzzlelens.solve(each).status == "unique"), 1)


def _codewords() -> Iterator[Puzzle]:
    """No corpus has any, so these are our sample with its numbers shuffled."""
    puzzle = puzzlelens.load(_CODEWORD)
    for seed in count():
        numbers = [str(number) for number in range(1, 27)]
        new = dict(zip(numbers, random.Random(seed).sample(numbers, len(numbers)), strict=True))
        starters = " ".join(f"{new[number]}={letter}" for number, letter in starters_of(puzzle).items())
        grid = tuple(tuple(new.get(token, token) for token in row) for row in puzzle.grid)
        grid = tuple(zip(*grid, strict=True)) if seed % 2 else grid
        yield replace(puzzle, grid=grid, options={"starters": starters})


def typeset(puzzle: Puzzle) -> Image.Image:
    package, body = ("cwpuzzle", _crossword) if puzzle.genre == "codeword" else ("logicpuzzle", _logic_puzzle)
    head = rf"\documentclass{{article}}\usepackage{{{package}}}\pagestyle{{empty}}\begin{{document}}"
    with TemporaryDirectory() as folder:
        Path(folder, "page.tex").write_text("\n".join([head, r"\noindent", *body(puzzle), r"\end{document}"]))
        command = ["pdflatex", "-interaction=batchmode", "page.tex"]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return rendered(Path(folder, "page.pdf").read_bytes(), _CELL_MM[package])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("genres", nargs="*", metavar="GENRE", help=", ".join(GENRES))
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--skip", type=int, default=20, help="the first puzzles are for tuning")
    args = parser.parse_args()
    for genre in args.genres or GENRES:
        puzzles = _codewords() if genre == "codeword" else _published(genre)
        for number, puzzle in enumerate(islice(puzzles, args.skip, args.skip + args.count), 1):
            save(args.out, number, puzzle, typeset(puzzle))


if __name__ == "__main__":
    main()
