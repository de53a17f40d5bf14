"""Makes a loose proposal exact by linear programming: no overlap, true contact, and the closest hull."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from solver.silhouettes.hulls.frames import Frame
from solver.silhouettes.hulls.kit import Ints, Placements
from solver.silhouettes.hulls.plane import Floats, normals, overhang, unit_vectors

Pair = tuple[int, int]

# The worst misfit costs 1. These are for the mean misfit, a unit of stretch, and any move.
_MEAN_COST, _STRETCH_COST, _MOVE_COST = 1.0, 0.3, 0.002
# The programme is linear only near the proposal, so nothing may move by more than this many slacks.
_MOST_MOVE = 3
# A change of the frame is a sum of these: scale, rotation, and the two stretches.
_CHANGES = np.array([[[1, 0], [0, 1]], [[0, -1], [1, 0]], [[1, 0], [0, -1]], [[0, 1], [1, 0]]], float)


@dataclass(frozen=True, eq=False)
class Layout:
    frame: Frame
    placements: Placements

    @property
    def misfit(self) -> float:
        """The greatest distance between the hull and the figure, in tolerances."""
        points = self.placements.corners.reshape(-1, 2)
        hull, outline = points[ConvexHull(points).vertices], self.frame.outline
        return max(overhang(hull, outline), overhang(outline, hull)) / self.frame.tolerance


def settled(layout: Layout, contacts: Sequence[Pair], pins: Floats) -> Layout | None:
    """The pairs in `contacts` will touch. The first pieces stay near the `pins`, points of the picture."""
    programme = _Programme(layout)
    programme.keep_apart(contacts)
    programme.stay_inside()
    programme.reach_corners()
    programme.pin(pins)
    return programme.solved()


class _Programme:
    """The unknowns are a move for each piece, then the amounts of the four changes to the frame."""

    def __init__(self, layout: Layout) -> None:
        self._frame, self._placements = layout.frame, layout.placements
        self._outline = layout.frame.outline
        self._corners = layout.placements.corners
        self._count = len(layout.placements)
        # Each says: rows @ unknowns + now <= the misfit of that number, or <= 0 for the number -1.
        self._limits: list[tuple[Floats, Floats, Ints]] = []
        self._misfits = 0

    def keep_apart(self, contacts: Sequence[Pair]) -> None:
        directions = self._frame.kit.directions
        gaps = self._placements.gaps_along(self._placements)
        first, second = np.triu_indices(self._count, 1)
        widest = gaps[first, second].argmax(axis=1)
        rows = self._moves(first, directions[widest]) - self._moves(second, directions[widest])
        self._limits.append((rows, -gaps[first, second, widest], np.full(len(rows), -1)))
        for one, other in contacts:
            rows = self._moves(other, directions) - self._moves(one, directions)
            self._limits.append((rows, gaps[one, other], np.full(len(rows), -1)))

    def stay_inside(self) -> None:
        """Each corner of a piece against the figure's sides, and against cuts across its corners."""
        sides = normals(self._outline)
        outward = np.vstack([sides, unit_vectors(sides + np.roll(sides, 1, axis=0))])
        starts = np.vstack([self._outline] * 2)
        beyond = self._corners @ outward.T - (starts * outward).sum(axis=1)
        piece, corner, wall = np.nonzero(beyond > -_MOST_MOVE * self._frame.slack)
        now = beyond[piece, corner, wall]
        feet = self._corners[piece, corner] - now[:, None] * outward[wall]
        self._add(self._moves(piece, outward[wall]) - self._changes(feet, outward[wall]), now, wall)

    def reach_corners(self) -> None:
        """Each corner of the figure against the hull's sides, and the piece that reaches furthest in."""
        points = self._corners.reshape(-1, 2)
        on_hull = ConvexHull(points).vertices
        hull, owners = points[on_hull], on_hull // self._corners.shape[1]
        outward, runs = normals(hull), np.roll(hull, -1, axis=0) - hull
        beyond = self._outline @ outward.T - (hull * outward).sum(axis=1)
        share = ((self._outline[:, None] - hull) * runs).sum(axis=-1) / (runs**2).sum(axis=1)
        corner, side = np.nonzero((beyond > -self._frame.slack) & (share > 0) & (share < 1))
        along = share[corner, side, None]
        rows = self._changes(self._outline[corner], outward[side])
        rows -= (1 - along) * self._moves(owners[side], outward[side])
        rows -= along * self._moves(np.roll(owners, -1)[side], outward[side])
        self._add(rows, beyond[corner, side], corner)
        after = normals(self._outline)
        before = np.roll(after, 1, axis=0)
        for inward in (unit_vectors(share * before + (1 - share) * after) for share in (0.1, 0.5, 0.9)):
            reach = hull @ inward.T
            rows = self._changes(self._outline, inward) - self._moves(owners[reach.argmax(axis=0)], inward)
            self._add(rows, (self._outline * inward).sum(axis=1) - reach.max(axis=0), np.arange(len(rows)))

    def pin(self, pins: Floats) -> None:
        axes = np.vstack([np.eye(2), -np.eye(2)])
        for piece, point in enumerate(pins @ self._frame.linear.T):
            rows = self._moves(piece, axes) - self._changes(np.tile(point, (4, 1)), axes)
            self._add(rows, axes @ (self._placements.at[piece] - point), np.zeros(4, int))

    def solved(self) -> Layout | None:
        frame, target = self._frame, self._frame.target
        rows, now, numbers = (np.concatenate(part) for part in zip(*self._limits, strict=True))
        size, misfits = rows.shape[1], self._misfits
        # Columns: each unknown forwards and backwards, so that its size can have a cost; misfits; the worst.
        own = -(numbers[:, None] == np.arange(misfits + 1)).astype(float)
        under_worst = np.hstack([np.zeros((misfits, 2 * size)), np.eye(misfits), -np.ones((misfits, 1))])
        costs = np.append(np.full(size - 2, _MOVE_COST), [_STRETCH_COST] * 2)
        move = _MOST_MOVE * frame.slack
        change = 2 * move / (target.size * frame.scale)
        most = np.append(
            np.full(size - 4, move), [change, change * (not target.upright), *[target.stretch] * 2]
        )
        result = linprog(
            np.concatenate([costs, costs, np.full(misfits, _MEAN_COST / misfits), [1]]),
            np.vstack([np.hstack([rows, -rows, own]), under_worst]),
            np.append(-now, np.zeros(misfits)),
            bounds=np.column_stack(
                [np.zeros(2 * size + misfits + 1), np.concatenate([most, most, np.full(misfits + 1, np.inf)])]
            ),
        )
        if not result.success:
            return None
        values = result.x[:size] - result.x[size : 2 * size]
        linear = (np.eye(2) + np.tensordot(values[-4:], _CHANGES, 1)) @ frame.linear
        at = self._placements.at + values[:-4].reshape(-1, 2)
        return Layout(replace(frame, linear=target.allowed(linear)), replace(self._placements, at=at))

    def _add(self, rows: Floats, now: Floats, groups: Ints) -> None:
        distinct, numbers = np.unique(groups, return_inverse=True)
        self._limits.append((rows, now, self._misfits + numbers))
        self._misfits += len(distinct)

    def _moves(self, pieces: Ints | int, directions: Floats) -> Floats:
        """Rows for how far the pieces move along the directions."""
        rows = np.zeros((len(directions), self._count + 2, 2))
        rows[np.arange(len(directions)), pieces] = directions
        return rows.reshape(len(directions), 2 * self._count + 4)

    def _changes(self, points: Floats, directions: Floats) -> Floats:
        """Rows for how far points of the figure move along the directions."""
        rows = np.zeros((len(directions), 2 * self._count + 4))
        rows[:, -4:] = np.einsum("ri,cij,rj->rc", directions, _CHANGES, points)
        return rows
