"""Adds a board's heavy lines to its fit: as walls, or as the areas that they mark off."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Grid
from vision.doubts import DOUBT_BELOW
from vision.evidence import Evidence
from vision.fit import Fit
from vision.read.walls import Wall, wall_chances

WALL_WORTH, MOST_WALLS_COUNTED = 1.5, 8
# A wall with one area on both sides is no wall, or else the rest of it was missed.
LOOSE_WALL = 0.5


def with_walls(fit: Fit, evidence: Evidence) -> Fit:
    chances = wall_chances(evidence.pyramid, fit.mesh)
    walls = tuple(wall for wall, chance in chances.items() if chance > 0.5)
    if fit.layout.areas:
        areas = _areas(fit, chances)
        chances |= {(a, b): LOOSE_WALL for a, b in walls if areas[a[0]][a[1]] == areas[b[0]][b[1]]}
        fit = replace(fit, regions=areas, misfit=fit.misfit if walls else "no heavy lines mark off its areas")
    else:
        fit = replace(fit, walls=walls)
    plain = sum(chance > DOUBT_BELOW for chance in chances.values())
    return replace(
        fit,
        unsure=(*fit.unsure, *_doubts(fit, chances)),
        score=fit.score + WALL_WORTH * min(plain, MOST_WALLS_COUNTED),
        distinctive=fit.distinctive or plain > 1,
    )


def _areas(fit: Fit, chances: Mapping[Wall, float]) -> Grid:
    """Labelled from 1, in reading order."""
    cells = list(np.ndindex(fit.mesh.height, fit.mesh.width))
    joined = DisjointSet(cells)
    for wall, chance in chances.items():
        if chance <= 0.5:
            joined.merge(*wall)
    labels = {root: str(number) for number, root in enumerate(dict.fromkeys(joined[at] for at in cells), 1)}
    return tuple(tuple(labels[joined[r, c]] for c in range(fit.mesh.width)) for r in range(fit.mesh.height))


def _doubts(fit: Fit, chances: Mapping[Wall, float]) -> list[Doubt]:
    """One to a cell, for the less sure of the walls below it and to its right."""
    sureness = sorted(((max(chance, 1 - chance), wall[0]) for wall, chance in chances.items()), reverse=True)
    unsure = {cell: sure for sure, cell in sureness if sure < DOUBT_BELOW}
    return [
        Doubt(cell, fit.grid[cell[0]][cell[1]], sure, of_walls=True) for cell, sure in sorted(unsure.items())
    ]
