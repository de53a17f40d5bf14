"""Tells the empty frames from the other shapes of a page."""

from collections.abc import Sequence

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.loose.outlines import Ink, Outline
from vision.find.loose.patches import Patch
from vision.find.ruled.lattice import grow
from vision.find.ruled.seeds import Seed
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

FEWEST_CELLS = 6
# A shape with less than this share of the cells of the largest frame is a piece.
_OF_LARGEST = 0.4
_SEEDS_TO_TRY = 3
# As a logarithm: perspective makes cells of one size differ by less than this.
_LIKE_SIZE = 0.45
# How dark print and black cells are at least. A frame may have some, as a crossword has black cells.
_PRINT, _VOID, _MOST_PRINTED = 0.17, 0.25, 0.35
# In cells: how far the outer edge of a frame may lie from the sides of its cells.
_STRAY = 0.3


def find_frames(
    pyramid: Pyramid, ink: Ink, outlines: Sequence[Outline], seeds: Sequence[Seed]
) -> list[Patch]:
    """The largest first, and all facing one way."""
    centres, frames = np.array([seed.centre for seed in seeds]), list[Patch]()
    for outline in outlines:
        fewest = max([FEWEST_CELLS, *(_OF_LARGEST * frame.count for frame in frames)])
        own = [seeds[index] for index in np.flatnonzero(outline.holds(centres))[:_SEEDS_TO_TRY]]
        for seed in (seed for seed in own if outline.area > fewest * seed.size**2):
            lattice = grow(pyramid, seed, lambda centres: False)
            patch = Patch.inside(outline, lattice.mesh) if lattice else None
            if patch and _fills_outline(patch):
                if patch.count >= fewest and printed_in(patch, ink).mean() < _MOST_PRINTED:
                    frames.append(patch)
                break
    rightward = frames[0].facing(np.array([1, 0])).steps[0] if frames else np.zeros(2)
    return sorted((frame.facing(rightward) for frame in frames), key=lambda frame: -frame.count)


def plane_of(frames: Sequence[Patch]) -> Mesh:
    """A flat mesh round the frames, square to them all. One small frame shows the perspective poorly."""
    main = frames[0]
    like = [frame for frame in frames if abs(np.log(frame.mesh.cell_size / main.mesh.cell_size)) < _LIKE_SIZE]
    if len(like) == 1:
        return main.mesh
    places = [np.argwhere(frame.cells) for frame in like]
    origin, size = main.outline.middle, main.mesh.cell_size
    points = [(frame.mesh.to_pixels(own) - origin) / size for frame, own in zip(like, places, strict=True)]

    def flattened(values: Floats, each: Floats) -> Floats:
        return project(np.array([[*values[:2], 0], [*values[2:4], 0], [*values[4:], 1]]), each)

    def errors(values: Floats) -> Floats:
        shifts = (flattened(values, each) - own[:, ::-1] for each, own in zip(points, places, strict=True))
        return np.concatenate([shift - shift.mean(axis=0) for shift in shifts]).ravel()

    start = np.append(np.linalg.inv(main.steps.T / size), (0, 0))
    values = scipy.optimize.least_squares(errors, start).x
    flat = flattened(values, np.concatenate(points))
    width, height = np.ptp(flat, axis=0).round().astype(int) + 1
    back = cv2.findHomography(flat - flat.min(axis=0), np.concatenate(points) * size + origin)[0]
    return main.mesh if back is None else Mesh(project(back, corner_lattice(height, width)))


def printed_in(frame: Patch, ink: Ink) -> Mask:
    return np.asarray(voids_in(frame, ink) | (frame.strokes(ink) > _PRINT))


def voids_in(frame: Patch, ink: Ink) -> Mask:
    return np.asarray(frame.grounds(ink) > _VOID)


def _fills_outline(patch: Patch) -> bool:
    """A lattice that stopped short, or is not this shape's, leaves some of the outline far from its own."""
    edge = np.zeros((0, 2))
    padded = np.pad(patch.cells, 1)
    along = np.linspace(-0.5, 0.5, 7)[:, None]
    for step in np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]):
        outer = np.argwhere(padded & ~np.roll(padded, -step, (0, 1))) - 1
        edge = np.vstack([edge, (outer[:, None] + step / 2 + along * step[::-1]).reshape(-1, 2)])
    apart = np.linalg.norm(patch.outline.points[::4, None] - patch.mesh.to_pixels(edge), axis=-1)
    is_whole = cv2.connectedComponents(patch.cells.astype(np.uint8), connectivity=4)[0] == 2
    strays = max(np.quantile(apart.min(axis=axis), 0.98) for axis in (0, 1))
    return bool(is_whole and strays < _STRAY * patch.mesh.cell_size)
