"""A genre is one passive record. The engine, the readers and the page work from it alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver.layout import Layout
from solver.marks import Marks
from solver.puzzle import Puzzle
from solver.results import Broken

if TYPE_CHECKING:
    from solver.model import Model


@dataclass(frozen=True)
class Genre:
    id: str
    name: str
    family: str
    """The id that stands for any of a group of variants; a genre with no variants uses its own."""
    printed_as: tuple[str, ...]
    """Lower-case words or phrases that name it in a caption or heading."""
    rules: tuple[str, ...]
    layout: Layout
    build: Callable[[Puzzle, "Model"], None]
    check: Callable[[Puzzle, Marks], list[Broken]]
    """Judges a finished answer in plain Python that shares no code with `build`."""
