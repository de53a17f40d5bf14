"""Reads clues that are colours: pairs of coloured discs, and light and dark tiles on a middling ground."""

from dataclasses import replace
from string import ascii_uppercase

import cv2
import numpy as np

from solver.clues.in_cells import Letters
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import CIRCLE, SPOT
from vision.arrays import Floats, Picture
from vision.mesh import Mesh
from vision.read.candidate import Candidate

# In cells from the centre: within a disc or a tile, and in the corners that a disc leaves bare.
_WITHIN = np.array([(r, c) for r in np.linspace(-0.2, 0.2, 5) for c in np.linspace(-0.2, 0.2, 5)])
_CORNERS = np.array([(r, c) for r in (-0.39, 0.39) for c in (-0.39, 0.39)])
# In CIE Lab units: a paint stands this far from its ground, and a grey has less chroma than the second.
_PAINTED, _COLOURED = 15.0, 20.0
# A disc's distance from its pair, as a share of that from any other: from plain to a guess.
_PAIRED = (0.5, 1.0)
_FEWEST = 3


def with_painted_clues(read: Candidate, picture: Picture) -> Candidate:
    """Unchanged unless the layout's clues may be printed so, and all of the board bears that out."""
    layout = read.layout
    if layout.has(Letters) and "paths" in layout.marks and not layout.surface.full:
        chances = _pairs(picture, read.mesh, read.alphabet)
    elif {CIRCLE, SPOT} == set(layout.symbols) and "written" in layout.marks:
        chances = _tiles(picture, read.mesh, read.alphabet)
    else:
        return read
    if chances is None:
        return read
    return replace(read, chances=chances, foreign=np.zeros_like(read.foreign), is_painted=True)


def colours_at(picture: Picture, mesh: Mesh, offsets: Floats) -> Floats:
    """In CIE Lab, at these places in each cell; shape (height, width, place, 3)."""
    centres = np.moveaxis(np.indices((mesh.height, mesh.width)), 0, -1)
    x, y = np.moveaxis(np.round(mesh.to_pixels(centres[:, :, None] + offsets)).astype(int), -1, 0)
    samples = picture[y.clip(0, len(picture) - 1), x.clip(0, picture.shape[1] - 1)]
    lab = cv2.cvtColor((samples.reshape(1, -1, 3) / 255).astype(np.float32), cv2.COLOR_RGB2Lab)
    return np.asarray(lab.reshape(samples.shape))


def _pairs(picture: Picture, mesh: Mesh, alphabet: tuple[str, ...]) -> Floats | None:
    """Each colour becomes a letter, in reading order."""
    middles, grounds = (np.median(colours_at(picture, mesh, at), axis=2) for at in (_WITHIN, _CORNERS))
    is_disc = np.linalg.norm(middles - grounds, axis=-1) > _PAINTED
    paints = middles[is_disc]
    is_coloured = np.linalg.norm(paints[:, 1:], axis=1) > _COLOURED
    if not _FEWEST <= len(paints) / 2 <= len(ascii_uppercase) or is_coloured.mean() < 0.5:
        return None
    apart = np.linalg.norm(paints[:, None] - paints, axis=-1) + np.diag(np.full(len(paints), np.inf))
    own, (pair, rival) = np.arange(len(paints)), np.argsort(apart, axis=1)[:, :2].T
    if (pair[pair] != own).any():
        return None
    letters = np.unique(np.minimum(own, pair), return_inverse=True)[1]
    tokens = np.array([alphabet.index(ascii_uppercase[letter]) for letter in letters])
    doubt = np.interp((apart[own, pair] + 1) / (apart[own, rival] + 1), _PAIRED, (0, 0.49))
    chances: Floats = (~is_disc[..., None] * np.equal(alphabet, EMPTY)).astype(float)
    rows, columns = np.nonzero(is_disc)
    chances[rows, columns, tokens], chances[rows, columns, tokens[rival]] = 1 - doubt, doubt
    return chances


def _tiles(picture: Picture, mesh: Mesh, alphabet: tuple[str, ...]) -> Floats | None:
    """Most cells are bare. Round tiles are read in the same way."""
    light = np.median(colours_at(picture, mesh, _WITHIN)[..., 0], axis=2)
    step = light - np.median(light)
    sides = {CIRCLE: step, SPOT: -step}
    if min((side > _PAINTED).sum() for side in sides.values()) < _FEWEST:
        return None
    chances = np.zeros((*light.shape, len(alphabet)))
    for token, side in sides.items():
        share = side / np.median(side[side > _PAINTED])
        chances[..., alphabet.index(token)] = np.interp(share, (0.3, 0.7), (0, 1))
    chances[..., alphabet.index(EMPTY)] = 1 - chances.sum(axis=-1)
    # Light that changes across a photo leaves cells at every level between.
    return chances if (chances.max(axis=-1) < 1).sum() < _FEWEST else None
