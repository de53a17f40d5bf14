"""Tells an app's entries, or a coloured pen, from the print by the colour of the ink."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.flat import groups
from vision.input.pyramid import sampling_map
from vision.mesh import Mesh

_CELL, _BELOW_LABELS = 60, np.s_[:, 22:-9, 9:-9]
# In CIELAB units: inks further apart than this differ, and one with less chroma than the second is grey.
_APART, _GREY = 16, 18
# Thin strokes look pale, so lightness counts for less than hue. In a photo it counts for nothing.
_OF_LIGHTNESS = 0.55


def in_another_ink(picture: Picture, mesh: Mesh, text: Mask, *, is_photo: bool, needs_print: bool) -> Mask:
    """The `text` that is not in the print's ink, which is the greyest and strongest.

    Unless the board `needs_print` in its cells, coloured text may be all that they hold.
    """
    other = np.zeros_like(text)
    if not text.any():
        return other
    flat = cv2.remap(picture, *sampling_map(mesh, _CELL, 0), cv2.INTER_LINEAR)
    cells = flat.reshape(mesh.height, _CELL, mesh.width, _CELL, 3).swapaxes(1, 2)[text][_BELOW_LABELS]
    inks, grounds = _colours(cells.reshape(len(cells), -1, 3).astype(np.float32), is_photo)
    chroma = np.hypot(inks[:, 1], inks[:, 2])
    weighed = inks * (0 if is_photo else _OF_LIGHTNESS, 1, 1)
    alike = groups(np.linalg.norm(weighed[:, None] - weighed, axis=-1) < _APART * (1.4 if is_photo else 1))
    strength = np.abs(inks[:, 0] - np.median(grounds[:, 0]))
    printed = max(alike, key=lambda own: np.median(strength[own] - chroma[own]) + 10 * np.log(len(own)))
    is_other = ~np.isin(np.arange(len(inks)), printed)
    other[text] = is_other | (not needs_print and np.median(chroma[printed]) > _GREY)
    return other


def _colours(cells: Floats, is_photo: bool) -> tuple[Floats, Floats]:
    """Of the ink and of the ground in each cell, as CIELAB. In a photo the paper is taken to be white."""
    grounds = np.median(cells, axis=1, keepdims=True)
    away = np.linalg.norm(cells - grounds, axis=-1, keepdims=True)
    is_ink = away >= 0.8 * np.quantile(away, 0.995, axis=1, keepdims=True)
    both = np.stack([(cells * is_ink).sum(axis=1) / is_ink.sum(axis=1), grounds[:, 0]])
    inks, grounds = cv2.cvtColor(
        (both / (both[1] + 1 if is_photo else 255)).astype(np.float32), cv2.COLOR_RGB2Lab
    )
    return inks, grounds
