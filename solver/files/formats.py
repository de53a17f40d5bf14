"""Tells the formats apart by their content."""

import re

from solver.errors import InputError
from solver.files import cwd, links, non, sudoku_text
from solver.files.limits import check_length
from solver.files.links import is_link
from solver.files.puzzle_file import loads
from solver.puzzle.puzzle import Puzzle

__all__ = ["is_link", "puzzles_in"]

UNKNOWN = (
    "not a puzzle file: text can be our TOML, a Sudoku (81 cells, .sdk, .ss, .sdm or a link), "
    "a nonogram (.non, .cwd or webpbn XML) or a puzz.link address"
)
_OUR_KEYS = re.compile(
    r"(?im)^[^\w\n#]*+(?:genre(?:[^\w\n=]*+=|[ \t]*+:)|format[ \t]*+=[ \t]*+[0-9]"
    r"""|(?:grid|top|left|words|silhouette)[ \t]*+=[ \t]*+["'\[])"""
)


def puzzles_in(text: str, *, unfinished: bool = False) -> tuple[Puzzle, ...]:
    """At least one, or else InputError."""
    check_length(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("<") and re.search(r"(?i)<puzzle(?:set)?[\s>]", text):
        from solver.files import webpbn  # The XML parser is slow to import.

        return webpbn.puzzles_in(text)
    if _OUR_KEYS.search(text):
        return (loads(text, unfinished=unfinished),)
    for module in (links, non, cwd, sudoku_text):
        if module.recognises(text):
            puzzles: tuple[Puzzle, ...] = module.puzzles_in(text)
            return puzzles
    raise InputError(UNKNOWN)
