"""Each module here has `CASES`, a list with one `Case` for each genre of a family."""

import importlib
import pkgutil
from typing import NamedTuple

from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


class Case(NamedTuple):
    puzzle: Puzzle
    """Tiny, with one answer, or one best score."""
    answer: Marks
    """Worked out without the solver."""
    wrong: list[tuple[str, Puzzle, Marks]]
    """For each of the genre's rules, its name and an answer that breaks it."""


def all_cases():
    modules = pkgutil.iter_modules(__path__, f"{__name__}.")
    return {
        case.puzzle.genre: case for module in modules for case in importlib.import_module(module.name).CASES
    }
