"""Pieces at any angle, and the gaps between them. Lengths are in widths of the smallest piece.

A piece is a convex core widened by a radius: a polygon has no radius, and a circle's core is one point.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.silhouettes.arcs import ring_round
from solver.silhouettes.hulls.kit import Ints
from solver.silhouettes.hulls.plane import Floats, area, diameter
from solver.silhouettes.hulls.rules import HullRules

Points = NDArray[np.complexfloating[Any, Any]]

# Typed corners are rounded, so shapes that agree this well are one.
_ALIKE = 1e-4


def as_points(pairs: Floats) -> Points:
    return np.asarray(pairs[..., 0] + 1j * pairs[..., 1])


def as_pairs(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


def along(points: Points, directions: Points) -> Floats:
    return np.asarray(points.real * directions.real + points.imag * directions.imag)


def unit(vectors: Points) -> Points:
    """Some direction is given even for a vector of no length."""
    return np.asarray((vectors + 1e-15) / np.abs(vectors + 1e-15))


def outward(ring: Points) -> Points:
    """Of the side from each corner to the next."""
    return unit((np.roll(ring, -1) - ring) * -1j)


def picked(values: NDArray[Any], index: Ints) -> NDArray[Any]:
    """One from each row of the last axis."""
    return np.take_along_axis(values, index[..., None], axis=-1)[..., 0]


@dataclass(frozen=True, eq=False)
class Stock:
    """A face is a kind of piece with one of its sides up."""

    kind_of_piece: Ints
    kind_of_face: Ints
    cores: Points
    """By face, anticlockwise round 0. A face with fewer corners than others begins again."""
    normals: Points
    sides: Ints
    radii: Floats
    symmetry: Ints
    """In how many turns the face looks the same."""
    steps: Floats
    """The least turn that is allowed and makes a difference, in radians, or 0 for any."""
    unit: float
    """In piece units."""
    area: float
    span: float
    """Of all the pieces in a row."""

    @property
    def inradii(self) -> Floats:
        return np.asarray(along(self.cores, self.normals).min(axis=1) + self.radii)

    @property
    def is_stepped(self) -> bool:
        return bool(self.steps.any())

    def core(self, face: int) -> Points:
        return self.cores[face, : self.sides[face]]

    def snapped(self, faces: Ints, angles: Floats) -> Floats:
        """The nearest angles that the rules allow."""
        steps = self.steps[faces]
        return np.where(steps > 0, np.round(angles / np.where(steps > 0, steps, 1)) * steps, angles)


@lru_cache(maxsize=16)
def stock_of(rules: HullRules) -> Stock:
    shapes = rules.shapes
    width = min(map(area, shapes)) ** 0.5
    faces: list[tuple[int, Points, float]] = []
    kinds: list[int] = []

    def known_kind(core: Points, radius: float) -> int | None:
        alike = (k for k, other, r in faces if r == radius and _matching_turns(core, other, rules.turns))
        return next(alike, None)

    for piece, shape in zip(rules.pieces, shapes, strict=True):
        core, radius = (
            np.zeros(1, complex) if piece.radius else as_points(shape) / width,
            piece.radius / width,
        )
        kind = known_kind(core, radius)
        kinds.append(len(set(kinds)) if kind is None else kind)
        for side in (core, core.conj()[::-1])[: 1 + rules.flips]:
            if known_kind(side, radius) is None:
                faces.append((kinds[-1], side, radius))
    cores = [core for _, core, _ in faces]
    most, symmetry = max(map(len, cores)), [_matching_turns(core, core, None) for core in cores]
    steps = [
        2 * np.pi / lcm(rules.turns, order) if rules.turns and len(core) > 1 else 0.0
        for core, order in zip(cores, symmetry, strict=True)
    ]
    return Stock(
        kind_of_piece=np.array(kinds),
        kind_of_face=np.array([kind for kind, _, _ in faces]),
        cores=np.array([np.resize(core, most) for core in cores]),
        normals=np.array([np.resize(outward(core), most) for core in cores]),
        sides=np.array([len(core) for core in cores]),
        radii=np.array([radius for _, _, radius in faces]),
        symmetry=np.array(symmetry),
        steps=np.array(steps),
        unit=width,
        area=sum(map(area, shapes)) / width**2,
        span=sum(map(diameter, shapes)) / width,
    )


def _matching_turns(core: Points, other: Points, turns: int | None) -> int:
    """How many of the allowed turns lay one core on the other."""
    if len(core) != len(other):
        return 0
    rolled = np.array([np.roll(core, start) for start in range(len(core))])
    angles = np.angle(rolled.conj() @ other)
    if turns:
        angles = np.round(angles * turns / (2 * np.pi)) * 2 * np.pi / turns
    return int((np.abs(rolled * np.exp(1j * angles)[:, None] - other).max(axis=1) < _ALIKE).sum())


@dataclass(frozen=True, eq=False)
class Poses:
    """An array, of any shape, of pieces that are laid."""

    stock: Stock
    faces: Ints
    at: Points
    angles: Floats

    def __len__(self) -> int:
        return len(self.faces)

    def __getitem__(self, which: Any) -> "Poses":
        return Poses(self.stock, self.faces[which], self.at[which], self.angles[which])

    @property
    def kinds(self) -> Ints:
        return self.stock.kind_of_face[self.faces]

    @property
    def radii(self) -> Floats:
        return self.stock.radii[self.faces]

    @cached_property
    def cores(self) -> Points:
        return np.asarray(self.stock.cores[self.faces] * self._turns + self.at[..., None])

    @cached_property
    def normals(self) -> Points:
        return np.asarray(self.stock.normals[self.faces] * self._turns)

    @cached_property
    def _turns(self) -> Points:
        return np.asarray(np.exp(1j * self.angles)[..., None])

    @property
    def rings(self) -> list[Points]:
        """Of a row of poses."""
        return [
            as_points(np.array(ring_round((at.real, at.imag, radius)))) if radius else core[:sides]
            for core, at, radius, sides in zip(
                self.cores, self.at, self.radii, self.stock.sides[self.faces], strict=True
            )
        ]

    def reach(self, directions: Points) -> Floats:
        """How far each extends along each of the directions, which are on the last axis."""
        heights = along(self.cores[..., None], directions[..., None, :])
        return np.asarray(heights.max(axis=-2) + self.radii[..., None])

    def tips(self, directions: Points) -> Points:
        """The furthest point of each along a direction of its own."""
        furthest = along(self.cores, directions[..., None]).argmax(axis=-1)
        return np.asarray(picked(self.cores, furthest) + self.radii * directions)

    def moved(self, by: Points) -> "Poses":
        return Poses(self.stock, self.faces, self.at + by, self.angles)


def joined(parts: Sequence[Poses], axis: int = 0) -> Poses:
    faces, at, angles = zip(*((part.faces, part.at, part.angles) for part in parts), strict=True)
    return Poses(
        parts[0].stock, np.concatenate(faces, axis), np.concatenate(at, axis), np.concatenate(angles, axis)
    )


@dataclass(frozen=True, eq=False)
class Separation:
    """How pairs of pieces lie, along the direction that parts each pair best."""

    direction: Points
    """From the first towards the second."""
    corners: Points
    """On the last axis, the two corners of one piece that are nearest to the side of the other."""
    gaps: Floats
    """At those corners. The first is the distance between the pieces, or minus the depth of their overlap."""


def separation(first: Poses, second: Poses) -> Separation:
    """Convex cores are furthest apart across a side of either, or along the line between two corners."""
    own, others = np.broadcast_arrays(first.cores, second.cores)
    count = own.shape[-1]
    between = (others[..., None] - own[..., None, :]).reshape(*own.shape[:-1], count**2)
    nearest = unit(picked(between, along(between, between).argmin(axis=-1)))
    sides = np.broadcast_arrays(first.normals, -second.normals)
    directions = np.concatenate([*sides, nearest[..., None]], axis=-1)
    # Corners go on the first axis, along which NumPy reduces far faster than along a short last one.
    far = along(np.moveaxis(own, -1, 0)[..., None].copy(), directions).max(axis=0)
    near = along(np.moveaxis(others, -1, 0)[..., None].copy(), directions).min(axis=0)
    best = (near - far).argmax(axis=-1)
    direction = picked(directions, best)[..., None]
    is_own_side = (best < count)[..., None]
    heights = np.where(
        is_own_side,
        along(others, direction) - picked(far, best)[..., None],
        picked(near, best)[..., None] - along(own, direction),
    )
    lowest = np.argsort(heights, axis=-1)[..., :2]
    return Separation(
        direction[..., 0],
        np.take_along_axis(np.where(is_own_side, others, own), lowest, axis=-1),
        np.take_along_axis(heights, lowest, axis=-1) - (first.radii + second.radii)[..., None],
    )


def gaps(first: Poses, second: Poses) -> Floats:
    return separation(first, second).gaps[..., 0]
