"""Nonograms as .cwd: the height, the width, the runs of each row, a blank line, those of each column."""

import re

from solver.errors import InputError
from solver.files.nonogram_clues import lines_of, nonogram
from solver.puzzle.puzzle import Puzzle

_SIZE = re.compile(r"\s*+([0-9]{1,3})[^\S\n]*+\n\s*+([0-9]{1,3})[^\S\n]*+\n")
_FEWEST_SUDOKU_TABS = 6


def recognises(text: str) -> bool:
    """Tabs round the first two numbers are the empty cells of a Sudoku from a spreadsheet."""
    size = _SIZE.match(text)
    return size is not None and size[0].count("\t") < _FEWEST_SUDOKU_TABS


def puzzles_in(text: str) -> tuple[Puzzle, ...]:
    size = _SIZE.match(text)
    assert size is not None
    height, width = int(size[1]), int(size[2])
    lines = text[size.end() :].split("\n")
    written = [line for line in lines if line.strip()]
    if len(written) == height + width:
        rows, columns = written[:height], written[height:]
    elif len(written) < height + width < len(lines) and not lines[height].strip():
        rows, columns = lines[:height], lines[height + 1 :]
    else:
        raise InputError(
            f"a .cwd nonogram of {height} rows and {width} columns has {height + width} lines of runs, "
            f"but this has {len(written)}; write 0 for an empty line"
        )
    return (nonogram(lines_of(rows, height, "row"), lines_of(columns, width, "column"), None, {}),)
