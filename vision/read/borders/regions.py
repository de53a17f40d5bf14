"""Reads the regions of a square board from its heavy lines or its tints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Grid
from vision.arrays import Floats, Mask, Picture
from vision.find.ruled.lattice import FINAL_REACH
from vision.find.ruled.lines import measure_rules
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

# Among the very many ways to cut a board, one may fit noise a little better than the plain boxes do.
IRREGULAR_PENALTY = 0.12
# Differences of tint below this, in CIE Lab units, are lighting and noise.
TINT_FLOOR = 5.0
# Heavy lines stand clear at this difference in the square root of weight: about a quarter heavier.
_CLEAR_GAP = 0.12
# In cells: where a photo's tints are taken, along a line and to each side of it.
_ALONG, _ACROSS = np.linspace(-0.35, 0.35, 15), 0.17
# Lab's lightness plus the first is what light scales. The second is that of a usual tint in a photo.
_BLACK, _WELL_LIT, _OF_LIGHTNESS = np.array([16, 0, 0]), 60, 0.5


@dataclass(frozen=True)
class Regions:
    labels: Grid
    agreement: float
    """The correlation between the regions' borders and what is printed, up to 1."""
    regular: bool


def read_regions(picture: Picture, pyramid: Pyramid, mesh: Mesh) -> Regions | None:
    """The best way to part the board into as many regions as it has rows, each of that many cells."""
    size = mesh.height
    first, second = _pairs(size)
    rules = measure_rules(pyramid, mesh, FINAL_REACH)
    weight = np.concatenate(
        [_against_neighbours(sides.weight[1:-1]) for sides in (rules.level, rules.upright)]
    )
    colours = cell_colours(picture, mesh).reshape(-1, 3)
    tint = np.clip(np.linalg.norm(colours[first] - colours[second], axis=1) / TINT_FLOOR - 1, 0, 1)
    cues = [weight, tint * _CLEAR_GAP * 2, weight + tint * _CLEAR_GAP * 2]
    choices = [(labels, True) for labels in _boxes(size)]
    choices += [(labels, False) for cue in cues if (labels := _merged(cue, size)) is not None]
    found = []
    for labels, regular in choices:
        borders = labels[first] != labels[second]
        agreement = max(_agreement(borders, cue, _CLEAR_GAP * (1 if regular else 2)) for cue in cues)
        numbered = {label: str(number) for number, label in enumerate(dict.fromkeys(labels), 1)}
        grid = tuple(tuple(numbered[label] for label in row) for row in labels.reshape(size, size))
        found.append(Regions(grid, agreement, regular))
    return max(found, key=lambda r: r.agreement - IRREGULAR_PENALTY * (not r.regular), default=None)


def _agreement(borders: Mask, cue: Floats, clear_gap: float) -> float:
    """Rules of one weight differ by where they fall on the pixels, so a small gap counts for less."""
    if borders.all() or not borders.any() or np.ptp(cue) == 0:
        return 0.0
    gap = np.median(cue[borders]) - np.median(cue[~borders])
    return float(np.corrcoef(borders, cue)[0, 1] * np.clip(gap / clear_gap, 0, 1))


def _pairs(size: int) -> tuple[Picture, Picture]:
    """The two cells of each inner side: level sides, then upright ones, in the order of `Rules`."""
    index = np.arange(size * size).reshape(size, size)
    return np.concatenate([index[:-1], index.T[:-1]]).ravel(), np.concatenate(
        [index[1:], index.T[1:]]
    ).ravel()


def _against_neighbours(weight: Floats) -> Floats:
    """Each weight as a share of those round it, which takes out glare and uneven focus."""
    weight = np.maximum(weight, 1e-4).astype(np.float32)
    return np.asarray(np.sqrt(weight / cv2.GaussianBlur(weight, (0, 0), 2.5))).ravel()


def cell_colours(picture: Picture, mesh: Mesh) -> Floats:
    """The colour of each cell's paper, from points that a clue leaves clear."""
    ring = np.array([(r, c) for r in np.linspace(-0.33, 0.33, 5) for c in (-0.35, -0.3, 0.3, 0.35)])
    centres = np.moveaxis(np.indices((mesh.height, mesh.width)), 0, -1)
    return _usual_colours(picture, mesh.to_pixels(centres[:, :, None] + ring))


def tint_changes(page: Page, mesh: Mesh, sides: Sequence[tuple[Cell, Cell]]) -> Floats:
    """In CIE Lab, from the second cell of each side to the first."""
    first, second = np.array(sides).swapaxes(0, 1)
    if not page.is_photo:
        colours = cell_colours(page.picture, mesh)
        return np.asarray(colours[*first.T] - colours[*second.T])
    # Close to a line, both sides have nearly one light. What is left of a shadow scales a colour as a whole.
    step = (second - first)[:, None]
    line = (first + second)[:, None] / 2 + _ALONG[:, None] * step[..., ::-1]
    before, after = (
        _usual_colours(page.picture, mesh.to_pixels(line + way * _ACROSS * step)) + _BLACK for way in (-1, 1)
    )
    changes = _WELL_LIT * (before / before[:, :1] - after / after[:, :1])
    changes[:, 0] = _WELL_LIT * _OF_LIGHTNESS * np.log(before[:, 0] / after[:, 0])
    return np.asarray(changes)


def _usual_colours(picture: Picture, points: Floats) -> Floats:
    """In CIE Lab, for each row of (x, y) points."""
    x, y = np.moveaxis(np.round(points).astype(int), -1, 0)
    usual = np.median(picture[y.clip(0, len(picture) - 1), x.clip(0, picture.shape[1] - 1)], axis=-2) / 255
    return np.asarray(cv2.cvtColor(usual.reshape(1, -1, 3).astype(np.float32), cv2.COLOR_RGB2Lab)).reshape(
        usual.shape
    )


def _boxes(size: int) -> Iterator[Picture]:
    rows, columns = np.mgrid[:size, :size]
    for height in range(2, size // 2 + 1):
        if size % height == 0:
            yield (rows // height * size + columns // (size // height)).ravel()


def _merged(cue: Floats, size: int) -> Picture | None:
    """Join cells across the faintest sides first, never past a region's size."""
    first, second = _pairs(size)
    labels = np.arange(size * size)
    for side in np.argsort(cue, kind="stable"):
        joined = (labels == labels[first[side]]) | (labels == labels[second[side]])
        if joined.sum() <= size:
            labels[joined] = labels[first[side]]
    return labels if len(set(labels)) == size else None
