"""Takes grey print for odd and even cells and thermometers, if all of it makes sense as those."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from solver.puzzle.board import Cell
from solver.puzzle.places import Marking
from vision.read.extras.grey import GreyPrint

# A measure this far from a half is right three times in four.
_SPREAD = 0.055
# Blur greys the gap between two shapes, so only this much of it joins them.
_JOINED = 0.8


def markings_in(grey: GreyPrint) -> dict[Marking, float]:
    """Each with its chance. None at all if some of the print is of another rule, or is decoration."""
    blobs = {(row, column) for row, column in np.argwhere(grey.blobs > 0.5).tolist()}
    near: dict[Cell, list[Cell]] = defaultdict(list)
    for (first, second), tube in grey.tubes.items():
        if first in blobs and second in blobs:
            if tube > _JOINED:
                return {}
        elif tube > 0.5:
            near[first].append(second)
            near[second].append(first)
    found: dict[Marking, float] = {}
    for blob in sorted(blobs):
        is_square = grey.squares[blob] > 0.5
        if blob not in near:
            tubes = (
                min(tube, 0.5) for cells, tube in grey.tubes.items() if blob in cells if set(cells) - blobs
            )
            shape = Marking("even" if is_square else "odd", (blob,))
            found[shape] = _chance(grey.blobs[blob], grey.squares[blob], *tubes)
            continue
        paths = _paths_from(blob, near)
        if not paths or any(cell in blobs for path in paths for cell in path[1:]):
            return {}
        for path in paths:
            steps = (grey.tubes[min(step), max(step)] for step in pairwise(path))
            found[Marking("thermometer", path)] = _chance(grey.blobs[blob], *steps)
    return found if near.keys() <= {cell for marking in found for cell in marking.cells} else {}


def _paths_from(bulb: Cell, near: Mapping[Cell, list[Cell]]) -> list[tuple[Cell, ...]]:
    """To each end of a tube that may fork. None if it runs into itself."""
    paths: list[tuple[Cell, ...]] = [(bulb,)]
    whole, reached = [], {bulb}
    for path in paths:
        onward = [cell for cell in near[path[-1]] if cell not in path[-2:]]
        if not reached.isdisjoint(onward):
            return []
        reached.update(onward)
        paths += [(*path, cell) for cell in onward]
        whole += [path] * (not onward)
    return whole


def _chance(*measures: float) -> float:
    """That the least clear of them was taken the right way."""
    return float(1 / (1 + np.exp(-min(abs(measure - 0.5) for measure in measures) / _SPREAD)))
