"""The parts of a puzzle file that are pictures in text: the grid, and the walls in it."""

from itertools import pairwise
from typing import get_args
from unicodedata import normalize

from solver.clues.arithmetic import Claims
from solver.clues.grids import Hexagons
from solver.clues.in_cells import SignedNumbers, SplitCells
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.files import typed
from solver.puzzle.board import Cell
from solver.puzzle.letters import is_mark
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Grid, Puzzle
from solver.puzzle.tiling import TilingName
from solver.puzzle.tokens import ARROWS, SIGNS

_WALL_STEPS = {"_": (1, 0), "|": (0, 1)}


def grid(rows: Grid, layout: Layout) -> Grid:
    for number, row in enumerate(rows, start=1):
        if any("," in text for text in row):
            raise InputError(f"row {number}: separate the cells with spaces, not commas")
    has_long_tokens = layout.has(SplitCells, SignedNumbers, Claims) or any(
        len(name) > 1 and name not in SIGNS | ARROWS for name in layout.symbols
    )
    if not has_long_tokens and all(len(row) == 1 for row in rows) and any(len(row[0]) > 2 for row in rows):
        # Typed with no spaces between the cells.
        rows = tuple(_characters(row[0]) for row in rows)
    rows = tuple(tuple(typed.cell_token(text, layout) for text in row) for row in rows)
    return _from_centred(rows) if layout.has(Hexagons) and len(set(map(len, rows))) > 1 else rows


def _characters(text: str) -> tuple[str, ...]:
    """Each with its accents."""
    cells: list[str] = []
    for character in normalize("NFC", text):
        # Half-width kana have their voicing marks as characters of their own.
        if cells and is_mark(normalize("NFKC", character)[0]):
            cells[-1] += character
        else:
            cells.append(character)
    return tuple(cells)


def _from_centred(rows: Grid) -> Grid:
    """Rows of hexagons that are typed as they look, each centred under the one above."""
    for number, (above, row) in enumerate(pairwise(rows), start=2):
        if (len(row) - len(above)) % 2 == 0:
            raise InputError(
                f"row {number} has {len(row)} cells, so it cannot be centred under a row of {len(above)}; "
                "make it one longer or shorter with a -"
            )
    starts = [(len(rows[0]) - len(row) - number) // 2 for number, row in enumerate(rows)]
    cells = {(r, starts[r] + c): token for r, row in enumerate(rows) for c, token in enumerate(row)}
    columns = [column for (_, column), token in cells.items() if token != OUTSIDE] or [0]
    span = range(min(columns), max(columns) + 1)
    return tuple(tuple(cells.get((r, c), OUTSIDE) for c in span) for r in range(len(rows)))


def grid_text(rows: Grid, layout: Layout) -> str:
    if not layout.has(Hexagons):
        return aligned([[SIGNS.get(token, token) for token in row] for row in rows])
    half = max(len(token) for row in rows for token in row) // 2 + 1
    lines = (" " * half * r + "".join(token.ljust(2 * half) for token in row) for r, row in enumerate(rows))
    return "".join(f"{line.rstrip()}\n" for line in lines)


def aligned(rows: Grid | list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join(" ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def tiling(value: object) -> TilingName:
    names: tuple[TilingName, ...] = get_args(TilingName)[1:]
    for name in names:
        if "-".join(str(value).lower().replace("_", " ").split()) == name:
            return name
    raise InputError(f"tiling must be {' or '.join(map(repr, names))}")


def walls(rows: Grid, cells: Grid) -> tuple[tuple[Cell, Cell], ...]:
    """Each cell has `|` for a wall on its right and `_` for one below. The outline needs no drawing."""
    if list(map(len, rows)) != list(map(len, cells)):
        raise InputError("walls needs a token for each cell of the grid: . or | or _ or _|")
    found = set()
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            if not set(text) <= {EMPTY, *_WALL_STEPS}:
                raise InputError(f"walls, row {r + 1}, column {c + 1}: {text!r} is not . or | or _ or _|")
            for down, right in (step for sign, step in _WALL_STEPS.items() if sign in text):
                if r + down < len(rows) and c + right < len(row):
                    found.add(((r, c), (r + down, c + right)))
    return tuple(sorted(found))


def walls_text(puzzle: Puzzle) -> str:
    standing = set(puzzle.walls)

    def drawn(r: int, c: int) -> str:
        steps = _WALL_STEPS.items()
        return "".join(sign for sign, (y, x) in steps if ((r, c), (r + y, c + x)) in standing) or EMPTY

    return aligned([[drawn(r, c) for c in range(puzzle.board.width)] for r in range(puzzle.board.height)])
