"""Divides the outline of each loose piece into cells. Black cells and blur hide the rules inside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from solver.clues.banks import LONGEST_PIECE
from vision.arrays import Floats, Mask
from vision.find.loose.outlines import Ink, Outline
from vision.find.loose.patches import Patch
from vision.mesh import Mesh, corner_lattice

# From the middle of a piece's border to the edge of its ink, in the frame's cells; and its weight in a fit.
_RIM, _RIM_TRUST = 0.05, 1.0
# This share of a piece's edge runs within this angle of the rows or the columns. Of a ring, less than half.
_STRAIGHT_SHARE, _STRAIGHT = 0.62, np.radians(20)
# In the piece's cells: how far its edge strays from the lines, usually and at most.
_USUAL_STRAY, _MOST_STRAY = 0.03, 0.12
# As logarithms: how far a cell's side is from that of the pieces nearby, usually and at most.
_USUAL_STRETCH, _MOST_STRETCH = 0.15, 0.4
_NEIGHBOURS = 4
SMALLEST_SCALE = 0.3
"""Of a piece's cells against the frame's. Smaller shapes are letters."""


@dataclass(frozen=True, eq=False)
class _Shape:
    """An outline with straight sides. Axis 0 runs across, and axis 1 down."""

    outline: Outline
    ways: Floats
    """A unit (x, y) for each axis."""
    sides: tuple[Floats, Floats]
    """For each axis, the (x, y) points of the sides that cross it, moved in to the middle of the border."""
    faces: tuple[Floats, Floats]
    """For each of those points, 1 or -1 for the way that its side faces."""

    def measured(self, axis: int, step: float) -> tuple[int, float, Floats]:
        """The likeliest number of cells of about this size, their size, and each point's place among them."""
        along = (self.sides[axis] @ np.linalg.inv(self.ways))[:, axis]
        low, high = np.quantile(along, (0.03, 0.97))
        shares, counts = (along - low) / max(high - low, 1), np.arange(1, LONGEST_PIECE + 1)
        places = counts[:, None] * shares
        strays = np.sqrt(((places - places.round()) ** 2).mean(axis=1)) / np.sqrt(counts)
        stretches = np.log(max(high - low, 1) / counts / step)
        best = int(np.argmin((strays / _USUAL_STRAY) ** 2 + (stretches / _USUAL_STRETCH) ** 2))
        return best + 1, float(max(high - low, 1) / counts[best]), places[best]


def find_pieces(ink: Ink, outlines: Sequence[Outline], frames: Sequence[Patch]) -> list[Patch]:
    """Those of the outlines that are pieces, at whatever scale lets them about fill the frames."""
    steps = np.mean([frame.steps for frame in frames], axis=0)
    sizes = np.linalg.norm(steps, axis=1)
    shapes = [shape for outline in outlines if (shape := _shape_of(outline, steps / sizes[:, None], ink))]
    if not shapes:
        return []
    areas = np.array([shape.outline.area for shape in shapes])
    rims = np.array([len(shape.outline.points) / ink.scale for shape in shapes]) * _RIM * ink.cell
    room = sum(frame.count for frame in frames) * abs(np.linalg.det(steps))
    usual = sizes * np.sqrt(np.maximum(areas - rims, 1).sum() / room)
    if (usual / sizes).min() < SMALLEST_SCALE:
        return []
    # Perspective and curl change the size from one end of a bank to the other, but slowly.
    own = np.array([[shape.measured(axis, usual[axis])[1] for axis in (0, 1)] for shape in shapes])
    is_likely = np.abs(np.log(own / usual)).max(axis=1) < 1.5 * _MOST_STRETCH
    middles = np.array([shape.outline.middle for shape in shapes])[is_likely]
    pieces = []
    for shape in shapes if is_likely.any() else ():
        nearest = np.linalg.norm(middles - shape.outline.middle, axis=1).argsort()[: _NEIGHBOURS + 1]
        pieces.append(_divided(shape, np.median(own[is_likely][nearest], axis=0)))
    return list(filter(None, pieces))


def _shape_of(outline: Outline, ways: Floats, ink: Ink) -> _Shape | None:
    """`ways` are those of the frame, which the piece's own are near."""
    if len(outline.points) < 24:
        return None
    points = cv2.GaussianBlur(np.pad(outline.points, ((6, 6), (0, 0)), "wrap"), (1, 7), 1.5)
    tangents, points = points[8:-4] - points[4:-8], points[6:-6]
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True) + 1e-9
    runs: list[Mask] = []
    for reach in (2 * _STRAIGHT, _STRAIGHT, _STRAIGHT):
        cosines = tangents @ ways.T
        nearer = np.abs(cosines).argmax(axis=1)
        runs = [(nearer == axis) & (np.abs(cosines[:, axis]) > np.cos(reach)) for axis in (0, 1)]
        if min(run.sum() for run in runs) < 6:
            return None
        ways = np.array([np.sign(cosines[run, axis]) @ tangents[run] for axis, run in enumerate(runs)])
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    if np.mean(runs[0] | runs[1]) < _STRAIGHT_SHARE or np.linalg.det(ways) < 0.5:
        return None
    # OpenCV follows an outer edge anticlockwise.
    inner = points + tangents[:, ::-1] * (1, -1) * _RIM * ink.cell
    faces = np.sign(tangents @ ways.T)
    return _Shape(outline, ways, (inner[runs[1]], inner[runs[0]]), (faces[runs[1], 1], faces[runs[0], 0]))


def _divided(shape: _Shape, sizes: Floats) -> Patch | None:
    counts, to_lines = [], []
    for axis, points in enumerate(shape.sides):
        count, size, places = shape.measured(axis, sizes[axis])
        # A border of another weight would skew a bent piece, whose sides show how much it differs.
        known = np.c_[points, np.ones(len(points)), shape.faces[axis]]
        fit = np.linalg.lstsq(np.vstack([known, (0, 0, 0, _RIM_TRUST)]), np.append(places.round(), 0))[0]
        stray = np.sqrt(((known @ fit - places.round()) ** 2).mean())
        if stray > _MOST_STRAY or abs(np.log(size / sizes[axis])) > _MOST_STRETCH:
            return None
        counts.append(count)
        to_lines.append(fit[:3])
    to_pixels = np.linalg.pinv([*to_lines, (0, 0, 1)])[:2]
    corners = (corner_lattice(counts[1], counts[0]) + 0.5) @ to_pixels[:, :2].T + to_pixels[:, 2]
    patch = Patch.inside(shape.outline, Mesh(corners))
    is_whole = patch and cv2.connectedComponents(patch.cells.astype(np.uint8), connectivity=4)[0] == 2
    return patch if is_whole else None
