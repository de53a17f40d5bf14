"""A loose piece as an entry of a bank: `1,./-,2` is two rows, where `.` is a bare cell and `-` is none."""

from collections.abc import Iterator, Mapping, Set

from solver.puzzle.board import Cell
from solver.puzzle.puzzle import OUTSIDE


def piece_cells(entry: str) -> dict[Cell, str]:
    """Each cell with the token that it carries."""
    rows = (row.split(",") for row in entry.split("/"))
    return {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row) if token != OUTSIDE}


def piece_entry(cells: Mapping[Cell, str]) -> str:
    """The same text wherever the piece lies."""
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*cells or [(0, 0)], strict=True))
    return "/".join(",".join(cells.get((r, c), OUTSIDE) for c in columns) for r in rows)


def places_for(piece: Mapping[Cell, str], cells: Set[Cell]) -> Iterator[dict[Cell, str]]:
    """Each way to slide the piece onto these cells, with what it brings to each."""
    top, left = min(piece)
    for row, column in sorted(cells):
        moved = {(r + row - top, c + column - left): token for (r, c), token in piece.items()}
        if moved.keys() <= cells:
            yield moved
