"""Time and memory of the popular genres at their size limits: python -m benchmarks.solving_limits [GENRE...]

The boards have few clues or large numbers, which make the largest models. None falls to mere counting.
Exits with 1 if one runs well past the time limit or needs more than 2 GB.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from random import Random

from benchmarks.solving_sizes import cost_of
from solver.catalogue import all_genres
from solver.clues.grids import Hexagons
from solver.explain.conflict import plain_fault
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.places import Cage
from solver.puzzle.puzzle import EMPTY, VOID, Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT, TREE

MOST_MEGABYTES, MOST_OVERRUN_SECONDS = 2048, 1.0
Change = Callable[[Puzzle], Puzzle]


def unchanged(blank: Puzzle) -> Puzzle:
    return blank


def spaced(step: int, *tokens: object) -> Change:
    """One of the tokens, at random, in the middle of each block of this side."""

    def change(blank: Puzzle) -> Puzzle:
        random, lines = Random(step), range(step // 2, blank.board.height, step)
        return blank.with_tokens({cell: str(random.choice(tokens)) for cell in product(lines, lines)})

    return change


def given(tokens: dict[Cell, str]) -> Change:
    return lambda blank: blank.with_tokens(tokens)


def regions(side: int) -> Change:
    def change(blank: Puzzle) -> Puzzle:
        lines = range(blank.board.height)
        return replace(blank, regions=tuple(tuple(f"{r // side}-{c // side}" for c in lines) for r in lines))

    return change


def cages(height: int, width: int, label: str) -> Change:
    def change(blank: Puzzle) -> Puzzle:
        side = blank.board.height
        corners = product(range(0, side, height), range(0, side, width))
        blocks = (product(range(r, r + height), range(c, c + width)) for r, c in corners)
        return replace(blank, cages=dict.fromkeys(map(Cage, blocks), label))

    return change


def seeing(count: str) -> Change:
    def change(blank: Puzzle) -> Puzzle:
        margin = ((count,),) * blank.board.height
        return replace(blank, top=margin, left=margin)

    return change


def crossword(blank: Puzzle) -> Puzzle:
    random = Random(0)
    return blank.with_tokens(
        {
            (r, c): VOID if r % 2 == c % 2 == 1 or (r + c) % 8 == 7 else str(random.randint(1, 26))
            for r, c in sorted(blank.board.cells)
        }
    )


def pairs(blank: Puzzle) -> Puzzle:
    ends = Random(0).sample(sorted(blank.board.cells), 16)
    return blank.with_tokens({cell: str(index // 2 + 1) for index, cell in enumerate(ends)})


def without_repeats(blank: Puzzle) -> Puzzle:
    return blank.with_tokens({cell: str(sum(cell) % blank.board.height) for cell in blank.board.cells})


CHAINS = (unchanged, given({(0, 0): "1", (10, 10): "201"}))
BOARDS: dict[str, tuple[Change, ...]] = {
    "kenken": (cages(3, 4, "78"), cages(4, 6, "156+"), cages(2, 3, "30240x")),
    "killer-sudoku": (unchanged, cages(1, 3, "15")),
    "skyscrapers": (unchanged, seeing("3")),
    "suguru": (regions(3),),
    "hidato": CHAINS,
    "numbrix": CHAINS,
    "hex-hidato": CHAINS,
    "codeword": (crossword,),
    "star-battle": (regions(5),),
    "akari": (unchanged, spaced(4, VOID, 1, 2)),
    "nurikabe": (spaced(4, 9), spaced(6, 17), spaced(12, 99)),
    "hitori": (without_repeats, spaced(1, *range(30))),
    "tents": (spaced(3, TREE),),
    "slitherlink": (unchanged, spaced(3, 1, 2, 3)),
    "masyu": (unchanged, spaced(5, CIRCLE, SPOT)),
    "hashi": (spaced(2, 2), spaced(2, 4)),
    "numberlink": (pairs,),
    "shikaku": (given({(n, n): "40" for n in range(40)}), given({(n, n): "200" for n in range(2, 40, 5)})),
    "fillomino": (unchanged, spaced(5, 17), spaced(12, 50, 99)),
}
"""Other genres are tried blank."""


def boards_of(genre: Genre) -> Iterator[Puzzle]:
    side = genre.layout.max_size
    blank = Puzzle(genre.id, ((EMPTY,) * side,) * side)
    if genre.layout.has(Hexagons):
        blank = replace(blank, tiling="hexagons")
    for change in BOARDS.get(genre.id, (unchanged,)):
        if fault := plain_fault(puzzle := change(blank)):
            raise SystemExit(f"{genre.id}: this board would not be searched: {fault.message}")
        yield puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE")
    parser.add_argument("--time-limit", type=float, default=2.0)
    options, passed = parser.parse_args(), True
    for genre in all_genres():
        if genre.id in options.genres or (not options.genres and genre.section == "Popular"):
            for puzzle in boards_of(genre):
                cost, side = cost_of(puzzle, options.time_limit), puzzle.board.height
                print(f"{side:2}x{side:<3}{genre.id:14}{len(puzzle.clues):4} in cells  {cost}", flush=True)
                passed &= cost.megabytes <= MOST_MEGABYTES
                passed &= cost.seconds <= options.time_limit + MOST_OVERRUN_SECONDS
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
