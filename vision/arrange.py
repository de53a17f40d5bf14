"""Sorts a page's readings: which are its puzzles, in what order, and which are only mentioned."""

from collections.abc import Sequence

import numpy as np

from vision import problems
from vision.flat import box_round
from vision.mesh import project
from vision.reading import PageReading, Reading

# Beside a puzzle, a grid with cells this much smaller or so much less area is a key, a list or a logo.
MIN_CELL_SHARE, MIN_AREA_SHARE = 0.45, 0.25
# A board with more cells, or printed at a larger scale, is a puzzle in its own right.
_MOST_INSET_CELLS, _INSET_SCALE = 49, 0.7


def arranged(readings: Sequence[Reading]) -> PageReading:
    """Beside a puzzle that can be solved, a grid that is cut off or unknown is no failure."""
    readings = [reading for reading in readings if not any(_is_inset(reading, other) for other in readings)]
    sound = [reading for reading in readings if not reading.problem]
    known = [r for r in readings if not isinstance(r.problem, problems.CutOff | problems.Unnamed)]
    main = sound or known or [max(readings, key=_area)]
    large = [r for r in readings if r in main or _is_comparable(r, main)]
    kept = [reading for reading in large if reading in known or not known]
    return PageReading(in_reading_order(kept), left_out=tuple(r for r in large if r not in kept))


def _area(reading: Reading) -> float:
    return reading.mesh.height * reading.mesh.width * reading.mesh.cell_size**2


def _is_inset(reading: Reading, other: Reading) -> bool:
    """A small answer or example that nothing names shares the unknown genre of the page's main board."""
    return (
        reading.genre_source == "layout"
        and isinstance(other.problem, problems.Unnamed)
        and _area(reading) < MIN_AREA_SHARE * _area(other)
        and reading.mesh.cell_size < _INSET_SCALE * other.mesh.cell_size
        and len(reading.puzzle.clues) < len(other.puzzle.clues) + len(other.puzzle.board.voids)
        and reading.mesh.height * reading.mesh.width <= _MOST_INSET_CELLS
    )


def _is_comparable(reading: Reading, main: Sequence[Reading]) -> bool:
    has_like_cells = reading.mesh.cell_size > MIN_CELL_SHARE * min(other.mesh.cell_size for other in main)
    return has_like_cells and _area(reading) > MIN_AREA_SHARE * min(map(_area, main))


def in_reading_order(readings: Sequence[Reading]) -> tuple[Reading, ...]:
    """Row by row down the upright page, and left to right along a row."""
    largest = max(readings, key=lambda reading: reading.mesh.corners.size)
    to_page = np.linalg.inv(largest.mesh.homography)
    boxes = {reading: box_round(project(to_page, reading.mesh.outline)) for reading in readings}
    rows: list[list[Reading]] = []
    for reading in sorted(readings, key=lambda reading: boxes[reading][1]):
        _, top, _, bottom = boxes[reading]
        if rows:
            _, row_top, _, row_bottom = boxes[rows[-1][0]]
            if min(bottom, row_bottom) - top > 0.5 * min(bottom - top, row_bottom - row_top):
                rows[-1].append(reading)
                continue
        rows.append([reading])
    return tuple(reading for row in rows for reading in sorted(row, key=lambda reading: boxes[reading][0]))
