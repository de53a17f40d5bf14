"""Tells the formats apart by their content."""

import re

from solver.puzzle import Puzzle
from solver.puzzle_file import loads


def is_link(text: str) -> bool:
    """Links are decoded, never fetched."""
    return re.fullmatch(r"(?i)https?://\S+", text.strip()) is not None


def puzzles_in(text: str) -> tuple[Puzzle, ...]:
    """At least one, or else InputError."""
    return (loads(text),)
