"""A Sudoku whose 81 cells are spelt out in an address. Nothing is fetched."""

import re
from urllib.parse import unquote

from solver.clues.validate import validate
from solver.errors import InputError
from solver.files.sudoku_grid import grids_in
from solver.files.sudoku_variants import refuse_variant
from solver.puzzle.puzzle import Puzzle

_CELLS = re.compile(r"(?<![0-9])[0-9]{81}(?![0-9]|\.[0-9.])|(?<![0-9._*])[0-9._*]{81}(?![0-9._*])")
# Any other setting may be a rule.
_HARMLESS = re.compile(
    r"(?i)utm_\w+|fbclid|gclid|ref|source|lang|hl|locale|theme|d|difficulty|level|id|date|title|name|author"
    r"|(?:type|variant|mode)=(?:classic|standard|normal|plain)"
)


def puzzle_at(link: str) -> Puzzle:
    link = unquote(link)
    refuse_variant(link, "the link")
    found = set(_CELLS.findall(link))
    if not found:
        raise InputError(
            "the link does not spell out the 81 cells of a Sudoku, and links are never fetched; "
            "save the puzzle as a picture or a PDF, and give that"
        )
    cells = found.pop()
    if found:
        raise InputError("the link has more than one grid; give the 81 cells of the Sudoku alone")
    for setting in re.split("[?&#;]", link)[1:]:
        name = setting.partition("=")[0]
        if (
            setting
            and cells not in setting
            and not (_HARMLESS.fullmatch(name) or _HARMLESS.fullmatch(setting))
        ):
            raise InputError(
                f"the link has {setting[:30]!r}, which may change the rules; "
                "if it is a plain Sudoku, give the cells alone"
            )
    puzzle = Puzzle("sudoku", grids_in([cells])[0])
    validate(puzzle)
    return puzzle
