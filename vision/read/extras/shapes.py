"""Takes grey print for odd and even cells and thermometers, if all of it makes sense as those."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from solver.clues.extras import PARITIES
from solver.puzzle.board import Cell
from solver.puzzle.places import Marking
from solver.puzzle.puzzle import EMPTY
from vision.read.extras.grey import GreyPrint

# A measure this far from a half is right three times in four.
_SPREAD = 0.055
# Blur greys the gap between two shapes, so only this much of it joins them.
_JOINED = 0.8


def markings_in(grey: GreyPrint) -> dict[Marking, dict[str, float]]:
    """Each with the chances of its tokens. None at all if some of the print is something else."""
    blobs = {(row, column) for row, column in np.argwhere(grey.blobs > 0.5).tolist()}
    near: dict[Cell, list[Cell]] = defaultdict(list)
    for (first, second), tube in grey.tubes.items():
        if first in blobs and second in blobs:
            if tube > _JOINED:
                return {}
        elif tube > 0.5:
            near[first].append(second)
            near[second].append(first)
    found: dict[Marking, dict[str, float]] = {}
    for blob in sorted(blobs):
        is_square = grey.squares[blob] > 0.5
        if blob not in near:
            tubes = (
                min(tube, 0.5) for cells, tube in grey.tubes.items() if blob in cells if set(cells) - blobs
            )
            name, other = PARITIES[::-1] if is_square else PARITIES
            there, named = _chance(grey.blobs[blob], *tubes), _chance(grey.squares[blob])
            found[Marking(name, (blob,))] = {name: min(there, named), other: 1 - named, EMPTY: 1 - there}
            continue
        paths = _paths_from(blob, near)
        if not paths or any(cell in blobs for path in paths for cell in path[1:]):
            return {}
        for path in paths:
            steps = (grey.tubes[min(step), max(step)] for step in pairwise(path))
            there = _chance(grey.blobs[blob], *steps)
            found[Marking("thermometer", path)] = {"thermometer": there, EMPTY: 1 - there}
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
