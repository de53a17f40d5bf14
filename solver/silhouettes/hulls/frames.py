"""Guesses at the figure's scale and rotation: maps from the picture to the pieces' own units and axes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from solver.engine.budget import Budget
from solver.silhouettes.hulls.kit import Bools, Kit, Placements
from solver.silhouettes.hulls.plane import Floats, area, diameter, normals, rotation, turn_of
from solver.silhouettes.hulls.target import Target

# Proposals are judged loosely, and made exact later. Their slack is this many tolerances...
_SLACK_PER_TOLERANCE = 2.5
# ...and in widths of the smallest piece, at least this, plus what a stretch does over this length.
_LEAST_SLACK = 0.03
_STRETCHED_LENGTH = 1.5
# With more slack than this, pieces are too small for the picture to say where they lie.
_MOST_SLACK = 0.45
# From one scale to the next, where no side of the figure gives it away.
_SCALE_STEP = 1.015
# Weighs a stretch against the misfit of a chord, in piece widths.
_STIFFNESS = 0.3


@dataclass(frozen=True, eq=False)
class Frame:
    kit: Kit
    target: Target
    linear: Floats

    @property
    def scale(self) -> float:
        """Piece units to a unit of the picture."""
        (a, b), (c, d) = self.linear
        return float(np.sqrt(a * d - b * c))

    @property
    def outline(self) -> Floats:
        return self.target.outline @ self.linear.T

    @property
    def corners(self) -> Floats:
        return self.target.corners @ self.linear.T

    @property
    def tolerance(self) -> float:
        return self.target.tolerance_for(self.kit.unit / self.scale) * self.scale

    @property
    def slack(self) -> float:
        noise = _SLACK_PER_TOLERANCE * self.target.tolerance * self.scale
        return max(noise, (_LEAST_SLACK + _STRETCHED_LENGTH * self.target.stretch) * self.kit.unit)

    def placements_of(self, rings: list[Floats]) -> Placements:
        """The poses and places nearest to rings of the picture."""
        poses, places = [], []
        for ring in (ring @ self.linear.T for ring in rings):
            places.append(ring.mean(axis=0))
            apart = np.linalg.norm(self.kit.corners[:, :, None] - (ring - places[-1]), axis=-1)
            poses.append((apart.min(axis=1).max(axis=1) + apart.min(axis=2).max(axis=1)).argmin())
        return Placements(self.kit, np.array(poses, int), np.array(places).reshape(-1, 2))

    def holds(self, placements: Placements) -> Bools:
        outward = normals(self.outline)
        limits = (self.outline * outward).sum(axis=1) + self.slack
        return np.asarray((placements.reach(outward) <= limits).all(axis=1))

    def covered_by(self, placements: Placements) -> Bools:
        """For each placement and each corner of the figure, whether it has a corner there."""
        between = placements.corners.view(complex) - self.corners.view(complex).T
        return np.asarray(np.abs(between).min(axis=1) <= self.slack)

    def anchored(self) -> Placements:
        """Every way to put a corner of a piece in a corner of the figure."""
        kit, corners = self.kit, self.corners
        at = corners[None, None] - kit.corners[:, :, None]
        poses = np.repeat(np.arange(len(at)), at.shape[1] * at.shape[2])
        every = Placements(kit, poses, at.reshape(-1, 2))
        inside = every[self.holds(every)]
        # A piece that fills several corners was proposed from each, and goes between those proposals.
        alike = np.column_stack([inside.poses, self.covered_by(inside)])
        groups: dict[bytes, list[int]] = {}
        for index, row in enumerate(alike):
            same_corner = np.abs(inside.at[groups.get(row.tobytes(), [index])[0]] - inside.at[index]).max()
            key = row.tobytes() if same_corner <= 2 * self.slack else row.tobytes() + str(index).encode()
            groups.setdefault(key, []).append(index)
        places = np.array([inside.at[group].mean(axis=0) for group in groups.values()]).reshape(-1, 2)
        return Placements(kit, inside.poses[[group[0] for group in groups.values()]], places)


def frames(kit: Kit, target: Target, budget: Budget) -> list[Frame]:
    """The frames in which the pieces could reach every corner, best supported first."""
    ranked: list[tuple[tuple[float, float], Frame]] = []
    tried = _Tried()
    for linear in chain(_from_chords(kit, target), _from_sides(kit, target)):
        budget.check()
        linear = rotation(-kit.step * round(turn_of(linear) / kit.step)) @ linear
        frame = Frame(kit, target, target.allowed(linear))
        if target.upright and abs(turn_of(linear)) * kit.unit > frame.slack:
            continue
        for _ in range(2):
            if not (_has_room(frame) and tried.is_new(frame)):
                break
            anchored = frame.anchored()
            covered = frame.covered_by(anchored)
            best_share = (covered * covered.sum(axis=1, keepdims=True)).max(axis=0, initial=0)
            if best_share.all() and (needed := (1 / best_share).sum()) <= len(kit.kind_of_piece) + 1e-9:
                ranked.append(((round(needed, 6), frame.scale), frame))
            frame = _refined(frame, anchored, covered)
    return [frame for _, frame in sorted(ranked, key=lambda entry: entry[0])]


class _Tried:
    """Frames that move no corner by a quarter of the slack are one."""

    def __init__(self) -> None:
        self._seen = np.empty((0, 2, 2))

    def is_new(self, frame: Frame) -> bool:
        moved = np.abs(self._seen - frame.linear).max(axis=(1, 2)) * frame.target.size / 2
        if (moved < frame.slack / 4).any():
            return False
        self._seen = np.vstack([self._seen, frame.linear[None]])
        return True


def _has_room(frame: Frame) -> bool:
    kit = frame.kit
    room = area(frame.outline) + 2 * frame.slack * frame.target.size * frame.scale
    return room >= kit.area and frame.slack <= _MOST_SLACK * kit.unit


def _from_chords(kit: Kit, target: Target) -> Iterator[Floats]:
    """With more corners than pieces, some piece has two of them: a chord of the figure is one of its own."""
    chords: dict[tuple[float, float], complex] = {}
    for pose in range(len(kit.corners)):
        for start, end in combinations(kit.ring(pose).view(complex)[:, 0], 2):
            for chord in (end - start, start - end):
                turn = round(float(np.angle(chord)) / kit.step % 1, 3) % 1
                chords.setdefault((round(abs(chord), 3), turn), chord)
    spans = [end - start for start, end in combinations(target.corners.copy().view(complex)[:, 0], 2)]
    # The longer the span, the less its noise tells.
    for span in sorted(spans, key=abs, reverse=True):
        for chord in chords.values():
            yield abs(chord / span) * rotation(float(np.angle(chord / span)))


def _from_sides(kit: Kit, target: Target) -> Iterator[Floats]:
    """Otherwise a piece may lie along one of the sides, or upright, at any scale that lets pieces meet."""
    if len(target.corners) > len(kit.kind_of_piece):
        return
    bearings = [np.arctan2(*vectors.T[::-1]) for vectors in (kit.directions, normals(target.corners))]
    turns = np.append(np.subtract.outer(*bearings), 0.0) % kit.step
    in_a_row = sum(diameter(kit.corners[kit.kind_of_pose == kind][0]) for kind in kit.kind_of_piece)
    scale = (kit.area / area(target.outline)) ** 0.5
    while scale * target.size <= in_a_row:
        yield from (scale * rotation(turn) for turn in np.unique(turns.round(3)))
        scale *= _SCALE_STEP


def _refined(frame: Frame, anchored: Placements, covered: Bools) -> Frame:
    """Fit the frame, stretch and all, to every piece that seems to fill two corners or more."""
    stiffness = _STIFFNESS * frame.kit.unit / frame.scale
    rows = [np.array([[1, 0, 0, -1], [0, 1, 1, 0]]) * stiffness]
    wanted = [np.zeros(2)]
    for own, reached in zip(anchored.corners, covered, strict=True):
        if reached.sum() > 1:
            nearest = own[np.linalg.norm(own - frame.corners[reached, None], axis=-1).argmin(axis=1)]
            seen = frame.target.corners[reached]
            rows += [np.kron(np.eye(2), point) for point in seen - seen.mean(axis=0)]
            wanted += list(nearest - nearest.mean(axis=0))
    linear = np.linalg.lstsq(np.vstack(rows), np.concatenate(wanted))[0].reshape(2, 2)
    if np.linalg.det(linear) < frame.scale**2 / 2:
        return frame
    return Frame(frame.kit, frame.target, frame.target.allowed(linear))
