"""Works out which pieces some rings are, and the one scale and rotation at which they are drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment

from solver.silhouettes.arcs import is_round
from solver.silhouettes.figure import Ring
from solver.silhouettes.hulls.plane import Floats, anticlockwise, area, rotation, unit_vectors
from solver.silhouettes.hulls.rules import HullRules
from solver.silhouettes.hulls.target import Target


@dataclass(frozen=True, eq=False)
class Match:
    pieces: list[int]
    """For each ring, a piece of its own."""
    drawing: Floats
    """The linear map from the pieces' units and axes to the figure's."""
    tolerance: float
    """In the figure's units, at this scale."""
    turned_as_allowed: bool


def matches(rules: HullRules, rings: Sequence[Ring], target: Target) -> list[Match]:
    """Those turned as allowed first. A few rings may match at several scales, as tangram triangles do."""
    laid = [_centred(ring) for ring in rings]
    # The many corners of a circle say nothing of rotation, and must not outvote a polygon's few.
    weights = np.vstack([np.full((len(ring), 1), 1 / len(ring) if is_round(ring) else 1) for ring in laid])
    shapes = rules.shapes
    faces = {
        piece: shape[None] if piece.radius else _faces(shape, rules.flips)
        for piece, shape in zip(rules.pieces, shapes, strict=True)
    }
    unit = min(map(area, shapes)) ** 0.5
    found = []
    telling = max(laid, key=lambda ring: (not is_round(ring), area(ring)))
    for first in _guesses(telling, list(faces.values()), rules.turns, target):
        for turns in dict.fromkeys((rules.turns, None)):
            drawing = first
            for _ in range(2):
                nearest = [
                    {piece: _nearest(own, ring, drawing, turns) for piece, own in faces.items()}
                    for ring in laid
                ]
                misfits = np.array([[row[piece][0] for piece in rules.pieces] for row in nearest])
                rows, columns = linear_sum_assignment(np.minimum(misfits, 10 * target.size) ** 2)
                worst, used = misfits[rows, columns].max(), drawing
                if not np.isfinite(worst):
                    return []
                posed = [row[rules.pieces[column]][1] for row, column in zip(nearest, columns, strict=True)]
                drawing = target.fitted(np.vstack(posed) * weights, np.vstack(laid) * weights)
            tolerance = target.tolerance_for(unit * abs(np.linalg.det(used)) ** 0.5)
            if worst <= tolerance:
                found.append(Match(columns.tolist(), used, tolerance, turns == rules.turns))
                break
    return sorted(found, key=lambda match: not match.turned_as_allowed)


def _centred(ring: Ring) -> Floats:
    """A circle's corners may be spaced unevenly, and its sides must keep to the curve as well."""
    corners = anticlockwise(np.array(ring))
    if not is_round(ring):
        return np.asarray(corners - corners.mean(axis=0))
    middles = (corners + np.roll(corners, -1, axis=0)) / 2
    return np.asarray(np.hstack([corners, middles]).reshape(-1, 2) - shapely.Polygon(ring).centroid.coords[0])


def _faces(shape: Floats, flips: bool) -> Floats:
    """The shape from each of its corners, and its mirror image too if that is allowed."""
    sides = (shape, anticlockwise(shape * (1, -1)))[: 1 + flips]
    return np.array([np.roll(side, start, axis=0) for side in sides for start in range(len(shape))])


def _guesses(ring: Floats, faces: list[Floats], turns: int | None, target: Target) -> Iterator[Floats]:
    """A map for each way in which the ring can be a piece, with whole steps of rotation taken out."""
    seen: list[Floats] = []
    for face in (face for own in faces for face in own if _may_be(face, ring)):
        drawing = target.fitted(_posed(face, ring, turns), ring)
        if not any(np.allclose(drawing, other, atol=1e-3 * np.abs(other).max()) for other in seen):
            seen.append(drawing)
            yield drawing


def _may_be(face: Floats, ring: Floats) -> bool:
    return is_round(ring) if is_round(face) else len(face) == len(ring)


def _posed(face: Floats, ring: Floats, turns: int | None) -> Floats:
    """For each corner of the ring, the point of the face that goes there."""
    if is_round(face):
        return np.asarray(unit_vectors(ring) * np.linalg.norm(face[0]))
    return face @ rotation(_turn(face, ring, turns)).T


def _turn(face: Floats, ring: Floats, turns: int | None) -> float:
    """The allowed angle that lays the face best on the ring."""
    angle = float(np.angle(np.vdot(face @ (1, 1j), ring @ (1, 1j))))
    return angle if turns is None else round(angle * turns / (2 * np.pi)) * 2 * np.pi / turns


def _nearest(faces: Floats, ring: Floats, drawing: Floats, turns: int | None) -> tuple[float, Floats]:
    """The pose of a piece that is drawn nearest to the ring, and how far their corners stay apart."""
    if not _may_be(faces[0], ring):
        return np.inf, ring
    upright = ring @ np.linalg.inv(drawing).T
    posed = np.array([_posed(face, upright, turns) for face in faces])
    misfits = np.linalg.norm(posed @ drawing.T - ring, axis=-1).max(axis=1)
    return float(misfits.min()), posed[misfits.argmin()]
