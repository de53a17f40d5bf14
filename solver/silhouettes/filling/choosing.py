"""Lets CP-SAT choose one of the proposed placements for each piece, with none overlapping."""

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from solver.engine.budget import Budget
from solver.engine.model import Holds, Model
from solver.silhouettes.filling.proposing import Placement

# Witness points lie this many to the side of a square of the smallest piece's area, up to a limit.
_WITNESSES_A_SIDE = 9
_MOST_WITNESSES = 4000
_MOST_CHOICES = 12


def choose(
    placements: Sequence[Placement],
    counts: Sequence[int],
    free: shapely.Geometry,
    slack: float,
    budget: Budget,
    accept: Callable[[Sequence[Placement]], bool],
) -> bool:
    """Offer choices to `accept` until it takes one. False if it took none of the first few."""
    from solver.engine.cpsat import Search  # OR-Tools is slow to import.

    if any(count > sum(p.kind == kind for p in placements) for kind, count in enumerate(counts)):
        return False
    model = Model(budget, len(placements))
    used = np.array([model.new() for _ in placements])
    kinds = np.array([placement.kind for placement in placements])
    for kind, count in enumerate(counts):
        model.rule("pieces").exactly(count, used[kinds == kind].tolist())
    shapes = np.array([placement.shape for placement in placements])
    witnesses = _witnesses(free, float(shapely.area(shapes).min()))
    # A point well inside a piece is inside no other, and a point well inside the figure is near some piece.
    for rivals in _holders(shapely.buffer(shapes, -slack / 2, join_style="mitre"), witnesses, budget):
        model.rule("overlap").at_most_one(used[rivals].tolist())
    inner = witnesses[shapely.contains_xy(free.buffer(-slack), *witnesses.T)]
    for near in _holders(shapely.buffer(shapes, slack, join_style="mitre"), inner, budget):
        model.rule("cover").any_of(used[near].tolist())
    verdicts: list[bool] = []

    def visit(holds: Holds) -> bool:
        verdicts.append(
            accept([p for p, literal in zip(placements, used.tolist(), strict=True) if holds(literal)])
        )
        return not verdicts[-1] and len(verdicts) < _MOST_CHOICES

    Search(model).solutions(budget, visit)
    return any(verdicts)


def _witnesses(free: shapely.Geometry, smallest: float) -> np.ndarray:
    """A grid over each part, askew so that no edge runs between two of its rows."""
    spacing = max(smallest**0.5 / _WITNESSES_A_SIDE, (free.area / _MOST_WITNESSES) ** 0.5)
    found = []
    for part in shapely.get_parts(free):
        low, high = np.reshape(part.bounds, (2, 2))
        reach = float(np.linalg.norm(high - low)) / 2
        steps = np.arange(-reach, reach, max(spacing, reach / 300))
        grid = np.add.outer(steps, 1j * steps).ravel() * np.exp(0.3j)
        points = np.column_stack([grid.real, grid.imag]) + (low + high) / 2
        found.append(points[shapely.contains_xy(part, *points.T)])
    return np.vstack(found)


def _holders(shapes: np.ndarray, points: np.ndarray, budget: Budget) -> list[np.ndarray]:
    """Each distinct set of the shapes that hold one of the points."""
    holds = np.zeros((len(points), len(shapes)), bool)
    for index, shape in enumerate(shapes):
        budget.check()
        holds[:, index] = shapely.contains_xy(shape, *points.T)
    return list({row.tobytes(): row for row in holds}.values())
