"""Other people's contest booklets: which pages hold which of our genres."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from benchmarks.reading_cases import DATA
from vision.input.files import open_document
from vision.input.page import Page

FOLDER = DATA / "contest-pages"
OFFERED: dict[tuple[str, int], tuple[str, int]] = {
    ("mit-logic2024-div1b", 6): ("battleships", 3),
    ("mit-logic2026-div1b", 6): ("battleships", 3),
    ("mit-logic2024-div3b", 6): ("kakuro", 2),
    ("mit-logic2024-div3b", 7): ("kakuro", 1),
    ("mit-logic2025-div3b", 6): ("kakuro", 3),
    ("bmmt-2013", 4): ("kakuro", 1),
    ("mit-logic2025-div1b", 6): ("nonogram", 2),
    ("mit-logic2025-div1b", 7): ("nonogram", 1),
    ("mit-logic2026-div3b", 5): ("easy-as", 3),
    ("mit-logic2024-div1b", 2): ("sudoku", 3),
    ("mit-logic2025-div1b", 2): ("sudoku", 3),
    ("mit-logic2026-div1b", 2): ("sudoku", 3),
    ("mit-logic2026-div1b", 4): ("dominoes", 3),
    ("mit-sudoku2024-variants-i", 4): ("sudoku", 2),
    ("mit-logic2024-div1b", 3): ("scrabble", 2),
    ("mit-logic2024-div1b", 4): ("scrabble", 1),
    ("mit-logic2026-div1b", 5): ("kenken", 3),
    ("mit-logic2024-div1b", 5): ("numberlink", 3),
    ("mit-logic2025-div1b", 3): ("numberlink", 3),
    ("mit-logic2026-div1b", 3): ("numberlink", 3),
    ("mit-logic2025-div1b", 5): ("hidato", 3),
    ("mit-logic2024-div3b", 2): ("star-battle", 3),
    ("mit-logic2024-div3b", 3): ("masyu", 3),
    ("mit-logic2025-div3b", 2): ("nurikabe", 3),
    ("mit-logic2025-div3b", 3): ("akari", 3),
    ("mit-logic2025-div3b", 4): ("slitherlink", 3),
    ("mit-logic2026-div2b", 3): ("skyscrapers", 3),
    ("bmmt-2013", 1): ("kenken", 1),
    ("bmmt-2013", 2): ("kenken", 2),
    ("mit-sudoku2024-variants-i", 2): ("sudoku", 2),
    ("mit-sudoku2024-variants-i", 3): ("sudoku", 2),
    ("mit-sudoku2024-variants-i", 5): ("killer-sudoku", 2),
    ("mit-sudoku2024-variants-i", 7): ("sudoku", 2),
    ("mit-sudoku2024-variants-ii", 8): ("sudoku", 2),
}
"""The genre and the number of blank puzzles, by booklet and page."""


@cache
def contest_page(booklet: str, number: int) -> Page:
    return open_document((FOLDER / f"{booklet}.pdf").read_bytes()).page(number)


def other_pages() -> Iterator[tuple[str, int]]:
    """Pages of genres that are not offered."""
    for path in sorted(FOLDER.glob("*.pdf")):
        if not path.stem.endswith("solb"):
            numbers = np.arange(open_document(path.read_bytes()).page_count) + 1
            yield from ((path.stem, n) for n in numbers.tolist() if (path.stem, n) not in OFFERED)
