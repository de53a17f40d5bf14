"""Proposes which pieces make the figure's corners and arcs, at each scale that the figure allows.

A piece that holds two corners is fixed by them, and so is a circle by its arc. A piece that holds one corner
can still swing about it, so it is proposed at a few angles, and refining finds the rest.
"""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.random import Generator

from solver.engine.budget import Budget
from solver.silhouettes.hulls.free.goal import Goal
from solver.silhouettes.hulls.free.poses import (
    Points,
    Poses,
    Stock,
    along,
    as_pairs,
    as_points,
    joined,
    outward,
)
from solver.silhouettes.hulls.free.refining import Layouts
from solver.silhouettes.hulls.kit import Bools
from solver.silhouettes.hulls.plane import Floats, area

# From one scale to the next. Refining finds those between.
_SCALE_STEP = 1.02
# Pieces that meet only in pairs may span this many times as much as all in a row.
_MOST_SPREAD = 1.5
# Proposals are judged loosely: by this many tolerances, or this many widths plus what a stretch does.
_SLACK_PER_TOLERANCE, _LEAST_SLACK, _STRETCHED_LENGTH = 2.5, 0.04, 1.5
# With more slack than this, pieces are too small for the picture to say where they lie.
_MOST_SLACK = 0.45
# Of the way from lying along one side of a corner to lying along the other.
_SWINGS = np.linspace(0, 1, 9)
# Swinging can part two pieces whose inscribed circles overlap by this many widths.
_MOST_CLASH = 0.2
# A piece that holds one more corner than another is chosen e to this power times as often.
_GREED = 1.5
_MOST_OPTIONS = 1500


def scales_for(stock: Stock, goal: Goal) -> Floats:
    """From that at which the pieces fill the figure, downwards."""
    largest = (area(as_pairs(goal.outline)) / stock.area) ** 0.5
    smallest = max(1 / (_MOST_SPREAD * stock.span), _SLACK_PER_TOLERANCE * goal.tolerance / _MOST_SLACK)
    return np.exp(np.arange(np.log(largest), np.log(smallest), -np.log(_SCALE_STEP)))


@dataclass(frozen=True, eq=False)
class Anchors:
    """The poses that hold a corner of the figure at one scale."""

    goal: Goal
    scale: float
    placed: Poses
    options: Poses
    holds: Bools
    """For each option, the corners that it holds and no placed piece does."""
    bare: Bools
    """The corners that no placed piece holds."""

    @property
    def spare(self) -> int:
        return len(self.placed.stock.kind_of_piece) - len(self.placed)

    @property
    def fewest_pieces(self) -> float:
        """No fewer can hold all the corners."""
        shares = (self.holds * self.holds.sum(axis=1, keepdims=True)).max(axis=0, initial=0)[self.bare]
        return float((1 / shares).sum()) if shares.all() else np.inf

    def skeletons(self, draws: int, rng: Generator) -> list[Layouts]:
        """Random sets of pieces that hold every corner, by their number. Each begins with those placed."""
        stock, options = self.placed.stock, self.options
        if not self.bare.any():
            return [self._layouts(options[np.zeros((1, 0), int)])]
        kinds = np.bincount(stock.kind_of_piece)
        left = np.tile(kinds - np.bincount(self.placed.kinds, minlength=len(kinds)), (draws, 1))
        bare, chosen = np.tile(self.bare, (draws, 1)), np.zeros((draws, 0), int)
        usable = np.tile(~self._clashes(self.placed).any(axis=0), (draws, 1))
        holds, found = self.holds.astype(np.float32), []
        for _ in range(self.spare):
            usable &= left[:, options.kinds] > 0
            hardest = np.where(bare, usable @ holds, np.inf).argmin(axis=1)
            able = usable & self.holds.T[hardest]
            choice = np.where(able, _GREED * (bare @ holds.T) + rng.gumbel(size=able.shape), -np.inf).argmax(
                1
            )
            chosen, bare = np.column_stack([chosen, choice]), bare & ~self.holds[choice]
            usable &= ~self._clashes(options[choice])
            left[np.arange(len(left)), options.kinds[choice]] -= 1
            done, going = able.any(axis=1) & ~bare.any(axis=1), able.any(axis=1) & bare.any(axis=1)
            if done.any():
                found.append(self._layouts(options[np.unique(np.sort(chosen[done]), axis=0)]))
            if not going.any():
                break
            chosen, bare, usable, left = chosen[going], bare[going], usable[going], left[going]
        return found

    def _clashes(self, poses: Poses) -> Bools:
        inradii = poses.stock.inradii
        room = inradii[poses.faces, None] + inradii[self.options.faces] - _MOST_CLASH
        return np.asarray(np.abs(poses.at[:, None] - self.options.at) < room)

    def _layouts(self, chosen: Poses) -> Layouts:
        """Where pieces turn by steps, the first polygon says how a picture is turned."""
        placed = self.placed[np.tile(np.arange(len(self.placed)), (len(chosen), 1))]
        poses, stock = joined([placed, chosen], axis=1), chosen.stock
        turn: Floats = np.zeros((len(poses), 1))
        if stock.is_stepped and not self.goal.target.upright:
            turn = np.take_along_axis(poses.angles, (poses.radii == 0).argmax(axis=1)[:, None], axis=1)
        angles = stock.snapped(poses.faces, poses.angles - turn)
        turned = Poses(stock, poses.faces, poses.at * np.exp(-1j * turn), angles)
        return Layouts(turned, self.scale * np.exp(1j * turn[:, 0]), np.zeros(len(poses), complex))


def anchors_at(scale: float, goal: Goal, placed: Poses, budget: Budget) -> Anchors:
    stock, count = placed.stock, len(goal.corners)
    noise = _SLACK_PER_TOLERANCE * goal.tolerance / scale
    slack = max(noise, _LEAST_SLACK + _STRETCHED_LENGTH * goal.target.stretch)
    limits = goal.reach / scale
    bare = ~(placed.reach(goal.directions[:count]) >= limits[:count] - slack).any(axis=0)
    inside, held = [], []
    for face, radius in enumerate(stock.radii):
        budget.check()
        if radius:
            options = _in_arcs(stock, face, goal.outline / scale, goal.directions[:count], slack)
        else:
            options = _in_corners(stock, face, goal.corners / scale, slack)
        # A piece of many corners has thousands of proposals, so they are measured a few at a time.
        starts = range(0, len(options) + 1, _MOST_OPTIONS)
        beyond = (
            np.vstack([options[at : at + _MOST_OPTIONS].reach(goal.directions) for at in starts]) - limits
        )
        holds = (beyond[:, :count] >= -slack) & bare
        useful = np.flatnonzero((beyond <= slack).all(axis=1) & holds.any(axis=1))
        # Proposals that end up in much the same place are one.
        middles = np.round(as_pairs(options.at[useful]) / (3 if radius else 1) / slack)
        useful = useful[np.unique(np.column_stack([middles, holds[useful]]), axis=0, return_index=True)[1]]
        inside.append(options[useful])
        held.append(holds[useful])
    holds = np.vstack(held)
    best = np.argsort(-holds.sum(axis=1), kind="stable")[:_MOST_OPTIONS]
    return Anchors(goal, scale, placed, joined(inside)[best], holds[best], np.asarray(bare))


def _in_arcs(stock: Stock, face: int, outline: Points, directions: Points, slack: float) -> Poses:
    """A circle rolled as far as it will go in each direction."""
    room = shapely.Polygon(as_pairs(outline)).buffer(slack / 4 - stock.radii[face])
    if room.is_empty:
        room = shapely.Polygon(as_pairs(outline)).buffer(slack - stock.radii[face])
    centres = as_points(shapely.get_coordinates(room))
    at = centres[along(centres[:, None], directions).argmax(axis=0)] if len(centres) else centres
    return Poses(stock, np.full(len(at), face), at, np.zeros(len(at)))


def _in_corners(stock: Stock, face: int, corners: Points, slack: float) -> Poses:
    """A chord of the piece between two corners of the figure, or one corner of it in one of the figure."""
    core = stock.core(face)
    distinct = len(core) // stock.symmetry[face]
    first, second = np.triu_indices(len(corners), 1)
    spans, chords = corners[second] - corners[first], core - core[:distinct, None]
    start, end, span = np.nonzero(
        (np.abs(np.abs(chords)[..., None] - np.abs(spans)) < slack) & (chords != 0)[..., None]
    )
    bridging = np.angle(spans[span] / chords[start, end])
    middles = (corners[first] + spans / 2)[span] - (core[start] + core[end]) / 2 * np.exp(1j * bridging)
    own, walls = outward(core), outward(corners)
    along_next = np.angle(walls[:, None] / own[:distinct])
    play = np.angle(own / np.roll(own, 1))[:distinct] - np.angle(walls / np.roll(walls, 1))[:, None]
    swinging = along_next[..., None] + play[..., None] * _SWINGS
    swung = corners[:, None, None] - core[:distinct, None] * np.exp(1j * swinging)
    at = np.append(middles, swung)
    return Poses(stock, np.full(len(at), face), at, np.append(bridging, swinging))
