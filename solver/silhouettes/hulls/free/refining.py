"""Moves, turns and scales many rough layouts at once, by damped Gauss-Newton steps, until they are exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from solver.engine.budget import Budget
from solver.silhouettes.hulls.free.goal import Goal
from solver.silhouettes.hulls.free.poses import Points, Poses, along, joined, separation, unit
from solver.silhouettes.hulls.kit import Bools, Ints
from solver.silhouettes.hulls.plane import Floats

# Steps are damped in proportion to what is still wrong, so that they are cautious only far from an answer.
_DAMPING, _LEAST_DAMPING = 0.5, 1e-9
# What a stretch costs beside a misfit, so that a photo is stretched only for a reason.
_STIFFNESS = 0.2


@dataclass(frozen=True, eq=False)
class Layouts:
    """A row of poses for each. A point z of theirs lies at `scale * z + stretch * conj(z)` in the goal."""

    poses: Poses
    scale: Points
    stretch: Points

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, which: Any) -> "Layouts":
        return Layouts(self.poses[which], self.scale[which], self.stretch[which])

    @property
    def pieces(self) -> int:
        return int(self.poses.faces.shape[1])

    def drawn(self, points: Points) -> Points:
        """A row of points for each layout, in the goal's units."""
        return np.asarray(self.scale[:, None] * points + self.stretch[:, None] * points.conj())


def stacked(parts: Sequence[Layouts]) -> Layouts:
    return Layouts(
        joined([part.poses for part in parts]),
        np.concatenate([part.scale for part in parts]),
        np.concatenate([part.stretch for part in parts]),
    )


@dataclass(frozen=True, eq=False)
class Demands:
    goal: Goal
    pins: Points
    """For each of the first pieces, where its centre and the first corner of its core must stay."""
    contact: bool = False
    """Each piece meets another..."""
    whole: bool = False
    """...and all hang together."""


def refined(
    layouts: Layouts, demands: Demands, weights: Sequence[float], budget: Budget
) -> tuple[Layouts, Floats]:
    """One step for each weight, which is that of the hull's fit beside overlap and contact.

    Also gives each layout's worst fault of any kind, in tolerances.
    """
    for weight in weights:
        budget.check()
        faults = _Faults(layouts, demands)
        layouts = faults.stepped(weight)
    worst = np.abs(np.hstack([sizes for sizes, _ in _Faults(layouts, demands).parts(1)])).max(axis=1)
    return layouts, worst * np.abs(layouts.scale) / demands.goal.tolerance


class _Faults:
    """Each is a length that should be 0, with its slopes by the unknowns.

    Those are a move and a turn for each piece, then changes to the scale and the stretch, two numbers each.
    """

    def __init__(self, layouts: Layouts, demands: Demands) -> None:
        self._layouts, self._poses, self._demands = layouts, layouts.poses, demands
        self._size = np.abs(layouts.scale)[:, None]
        self._each = np.arange(len(layouts))[:, None]

    def parts(self, weight: float) -> list[tuple[Floats, Floats]]:
        fits = [self._of_hull(), *([self._of_pins()] if len(self._demands.pins) else [])]
        weighted = [(sizes * weight, slopes * weight) for sizes, slopes in fits]
        return [*weighted, *([self._of_pairs()] if self._layouts.pieces > 1 else [])]

    def stepped(self, weight: float) -> Layouts:
        layouts, poses, target = self._layouts, self._poses, self._demands.goal.target
        sizes, slopes = (np.concatenate(part, axis=1) for part in zip(*self.parts(weight), strict=True))
        slopes *= self._unlocked()[:, None]
        normal, downhill = slopes.mT @ slopes, -(sizes[:, None] @ slopes)[:, 0]
        damping = _DAMPING * np.linalg.norm(sizes, axis=1) + _LEAST_DAMPING
        normal += damping[:, None, None] * np.eye(normal.shape[1])
        stiffness, stretch = (_STIFFNESS * weight) ** 2, layouts.stretch / self._size[:, 0]
        normal[:, -2:, -2:] += stiffness * np.eye(2)
        downhill[:, -2:] -= stiffness * np.column_stack([stretch.real, stretch.imag])
        step = np.linalg.solve(normal, downhill[..., None])[..., 0]
        down, across, turns = step[:, :-4].reshape(len(layouts), -1, 3).transpose(2, 0, 1)
        scale = layouts.scale * np.exp(step[:, -4] + 1j * step[:, -3])
        stretch = stretch + step[:, -2] + 1j * step[:, -1]
        allowed = unit(stretch) * np.minimum(np.abs(stretch), target.stretch)
        moved = Poses(poses.stock, poses.faces, poses.at + down + 1j * across, poses.angles + turns)
        return Layouts(moved, scale, allowed * np.abs(scale))

    def _unlocked(self) -> Bools:
        """Pieces that turn by steps keep their angles, and only a picture's whole layout turns."""
        stock, target = self._poses.stock, self._demands.goal.target
        unlocked = np.ones((len(self._layouts), 3 * self._layouts.pieces + 4), bool)
        unlocked[:, 2:-4:3] = (self._poses.radii == 0) & (not stock.is_stepped)
        unlocked[:, -3] = stock.is_stepped and not target.upright
        unlocked[:, -2:] = target.stretch > 0
        return unlocked

    def _of_hull(self) -> tuple[Floats, Floats]:
        """In each direction, the furthest corner reaches as far as the figure, and the next no further."""
        goal, poses = self._demands.goal, self._poses
        corners = poses.cores.shape[-1]
        points, radii = poses.cores.reshape(len(poses), -1), np.repeat(poses.radii, corners, axis=1)
        is_repeat = (np.arange(corners) >= poses.stock.sides[poses.faces][..., None]).reshape(points.shape)
        directions = self._undrawn(goal.directions)
        heights = np.stack([directions.real, directions.imag, np.abs(directions)], axis=-1) @ np.stack(
            [points.real, points.imag, np.where(is_repeat, -1e9, radii)], axis=1
        )
        furthest = heights.argmax(axis=-1)
        np.put_along_axis(heights, furthest[..., None], -np.inf, axis=-1)
        chosen = np.hstack([furthest, heights.argmax(axis=-1)])
        tips = points[self._each, chosen] + radii[self._each, chosen] * np.tile(unit(directions), 2)
        sizes, slopes = self._beyond(
            chosen // corners, tips, np.tile(goal.directions, 2), np.tile(goal.reach, 2)
        )
        counts = (sizes > 0) | (np.arange(sizes.shape[1]) < len(goal.reach))
        return sizes * counts, slopes * counts[..., None]

    def _of_pins(self) -> tuple[Floats, Floats]:
        pins = self._demands.pins
        held = self._poses[:, : len(pins)]
        points = np.stack([held.at, held.cores[..., 0]], axis=-1).reshape(len(held), -1).repeat(2, axis=1)
        pieces = np.broadcast_to(np.arange(len(pins)).repeat(4), points.shape)
        axes = np.tile([1, 1j], pins.size)
        return self._beyond(pieces, points, axes, along(pins.repeat(2), axes))

    def _of_pairs(self) -> tuple[Floats, Floats]:
        """No pair overlaps, and those that are nearest to meeting meet."""
        first, second = np.triu_indices(self._layouts.pieces, 1)
        apart = separation(self._poses[:, first], self._poses[:, second])
        counts = apart.gaps < 0
        if self._demands.contact:
            distances = np.full((len(self._layouts), *[self._layouts.pieces] * 2), np.inf)
            distances[:, first, second] = distances[:, second, first] = apart.gaps[..., 0]
            links = _links(distances, whole=self._demands.whole)
            counts[..., 0] |= links[:, first, second] | links[:, second, first]
        each = counts.shape[-1]
        corners, counts = apart.corners.reshape(len(counts), -1), counts.reshape(len(counts), -1)
        directions = apart.direction.repeat(each, axis=1) * counts
        slopes = self._slopes(second.repeat(each)[None], corners, directions)
        slopes -= self._slopes(first.repeat(each)[None], corners, directions)
        return apart.gaps.reshape(counts.shape) * counts, slopes

    def _undrawn(self, directions: Points) -> Points:
        """Directions of the goal as the pieces see them."""
        scale, stretch = self._layouts.scale[:, None], self._layouts.stretch[:, None]
        return np.asarray((scale.conj() * directions + stretch * directions.conj()) / self._size)

    def _beyond(
        self, pieces: Ints, points: Points, directions: Points, limits: Floats
    ) -> tuple[Floats, Floats]:
        """How far points of the pieces are drawn beyond limits in the goal."""
        undrawn = self._undrawn(directions)
        slopes = self._slopes(pieces, points, undrawn)
        by_scale = directions * (self._layouts.scale[:, None] / self._size * points).conj()
        by_stretch = directions * points
        for column, slope in enumerate((by_scale.real, by_scale.imag, by_stretch.real, by_stretch.imag), -4):
            slopes[..., column] = slope
        return along(points, undrawn) - limits / self._size, slopes

    def _slopes(self, pieces: Ints, points: Points, directions: Points) -> Floats:
        """How far points of the pieces go along the directions as the pieces move and turn."""
        slopes = np.zeros((*points.shape, 3 * self._layouts.pieces + 4))
        by_turn = along(1j * (points - self._poses.at[self._each, pieces]), directions)
        for column, slope in enumerate((directions.real, directions.imag, by_turn)):
            slopes[self._each, np.arange(points.shape[1]), 3 * pieces + column] = slope
        return slopes


def _links(distances: Floats, *, whole: bool) -> Bools:
    """Each piece to its nearest, or if `whole`, the shortest tree through all of them, by Prim's method."""
    count, pieces, _ = distances.shape
    if not whole:
        return np.asarray(distances.argmin(axis=2)[..., None] == np.arange(pieces))
    links, reached, each = np.zeros(distances.shape, bool), np.zeros((count, pieces), bool), np.arange(count)
    reached[:, 0] = True
    for _ in range(pieces - 1):
        onward = np.where(reached[:, :, None] & ~reached[:, None], distances, np.inf)
        start, end = np.divmod(onward.reshape(count, -1).argmin(axis=1), pieces)
        links[each, start, end] = reached[each, end] = True
    return links
