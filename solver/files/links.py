"""Addresses with a puzzle in them. They are decoded, and nothing is fetched."""

import re

from solver.errors import InputError
from solver.files.limits import each_puzzle
from solver.puzzle.puzzle import Puzzle

LONGEST = 30_000
# One character of a link can stand for twenty cells, so the length of the text is no bound.
MOST_CELLS = 1_000_000
_PUZZ_LINK = r"(?i)https?://(?:www\.)?(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app|pzplus\.tck\.mn)(?:[/?#]|$)"


def is_link(text: str) -> bool:
    return re.fullmatch(r"(?i)https?://\S+", text.strip()) is not None


def recognises(text: str) -> bool:
    return bool(text.strip()) and all(is_link(line) for line in text.split("\n") if line.strip())


def puzzles_in(text: str) -> tuple[Puzzle, ...]:
    cells = 0

    def counted(link: str) -> Puzzle:
        nonlocal cells
        puzzle = _puzzle(link)
        cells += len(puzzle.tokens)
        if cells > MOST_CELLS:
            raise InputError(
                f"the links of one file may have {MOST_CELLS:,} cells in all; split the file here"
            )
        return puzzle

    return each_puzzle(text.split(), counted)


def _puzzle(link: str) -> Puzzle:
    if len(link) > LONGEST:
        raise InputError(f"the link is too long; the limit is {LONGEST:,} characters")
    # Every file passes through this module, and few are links, so the decoders load late.
    if re.match(_PUZZ_LINK, link):
        from solver.files import puzzlink

        return puzzlink.puzzle_at(link)
    from solver.files import sudoku_link

    return sudoku_link.puzzle_at(link)
