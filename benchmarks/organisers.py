"""Compares our solutions with those that the contests' organisers printed."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from benchmarks.contest_pages import contest_page
from benchmarks.drawn_solutions import READERS, drawn, pictures_on
from puzzlelens.results.records import Solved
from solver.catalogue import genres_named
from solver.puzzle.atoms import atoms_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from vision.pipeline import read_page

SOLUTION_PAGES = {
    "sudoku": 2,
    "battleships": 3,
    "nonogram": 3,
    "kakuro": 7,
    "numberlink": 2,
    "hidato": 3,
    **dict.fromkeys(("star-battle", "masyu", "nurikabe", "akari", "slitherlink"), 6),
}
BOOKLETS = {"mit-logic2024": "mit-logic2024-solb", "mit-logic2025": "mit-logic2025-solb"}
# Pixels to a cell on those pages.
CELL_SIZES = np.arange(18, 70, 0.5)


def agrees_with_organisers(booklet: str, solved: Solved) -> bool | None:
    """None where they printed no solution, or none that can be read."""
    solutions = BOOKLETS.get(booklet.rsplit("-", 1)[0])
    genre = solved.puzzle.genre
    if solutions is None or genre not in SOLUTION_PAGES:
        return None
    if genre in READERS:
        return _is_drawn(solutions, solved)
    if solved.solution.written:
        ours = {(row, column): text for row, column, text in solved.solution.written}
        return any(ours.items() <= theirs.tokens.items() for theirs in _filled_boards(solutions, genre))
    shaded = np.zeros(np.shape(solved.puzzle.grid), np.float32)
    shaded[tuple(np.transpose(solved.solution.shaded))] = 1
    return np.array_equal(_likest_shading(solutions, genre, shaded), shaded)


def _is_drawn(solutions: str, solved: Solved) -> bool:
    """Whether one of the page's pictures has all of our marks, and no others."""
    puzzle, marks = solved.puzzle, solved.solution
    if marks.written:
        givens = ((*cell, token) for cell, token in puzzle.clues.items())
        marks = replace(marks, written=(*marks.written, *givens))
    pictures = pictures_on(solutions, SOLUTION_PAGES[puzzle.genre])
    return any(atoms_of(marks) == drawn(puzzle.genre, each, *np.shape(puzzle.grid)) for each in pictures)


@cache
def _filled_boards(solutions: str, genre: str) -> list[Puzzle]:
    page = contest_page(solutions, SOLUTION_PAGES[genre])
    boards = [board.puzzle for board in read_page(page, genres_named(genre), forced=True).boards]
    # The solution's digits have a colour of their own, so they are read as work.
    return [
        each.with_tokens({(r, c): text for r, c, text in (each.answer or Marks()).written}) for each in boards
    ]


def _likest_shading(solutions: str, genre: str, shaded: np.ndarray) -> np.ndarray:
    """The shading of the cells at the place on the page that looks most like ours."""
    dark = (contest_page(solutions, SOLUTION_PAGES[genre]).picture.max(axis=-1) < 120).astype(np.float32)
    pattern = np.kron(shaded, np.ones((8, 8), np.float32))
    found = []
    for size in CELL_SIZES:
        small = cv2.resize(dark, None, fx=8 / size, fy=8 / size, interpolation=cv2.INTER_AREA)
        distance, _, (x, y), _ = cv2.minMaxLoc(cv2.matchTemplate(small, pattern, cv2.TM_SQDIFF))
        cells = small[y : y + len(pattern), x : x + pattern.shape[1]].reshape(len(shaded), 8, -1, 8)
        found.append((distance, cells[:, 2:6, :, 2:6].mean(axis=(1, 3)) > 0.5))
    return min(found, key=lambda match: match[0])[1]
