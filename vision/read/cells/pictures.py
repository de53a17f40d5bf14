"""Finds the cells that hold a picture. Every publisher draws its own tree, so any picture will do."""

from dataclasses import replace

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.network import outputs as out
from vision.network.model import Glyphs

# As shares of how far the pictured cells differ from the usual cell.
_UNLIKE = (0.4, 0.6)
_FAINTEST = 0.08
# The edge of a shadow correlates with the board's picture by less than this.
_ALIKE = (0.2, 0.5)


def as_pictures(glyphs: Glyphs) -> Glyphs:
    """Each cell as blank, or as a star for any picture. Text that varies is no picture, and stays."""
    middles = glyphs.crops[..., 8:-8, 8:-8]
    unlike = np.abs(middles - np.median(middles, axis=(0, 1))).mean(axis=(2, 3))
    pictured = np.interp(unlike / max(np.quantile(unlike, 0.95), _FAINTEST), _UNLIKE, (0, 1))
    if (pictured > 0.5).any():
        pictured *= np.interp(_likeness(middles, pictured > 0.5), _ALIKE, (0, 1))
    is_text = glyphs.chance(out.TEXT) > 0.9
    if len(set(glyphs.units.argmax(axis=-1)[is_text & (glyphs.units.max(axis=-1) > 0.9)])) > 2:
        return glyphs
    blank = replace(glyphs, kind=np.broadcast_to(np.equal(out.KINDS, out.BLANK), glyphs.kind.shape))
    return blank.mixed(out.STAR, pictured)


def _likeness(crops: Floats, pictured: Mask) -> Floats:
    """Each cell's correlation with the usual picture."""
    shapes = scipy.ndimage.gaussian_filter(crops, 1, axes=(2, 3)).reshape(*pictured.shape, -1)
    shapes -= shapes.mean(axis=-1, keepdims=True)
    usual = np.median(shapes[pictured], axis=0)
    return np.asarray(shapes @ usual / (np.linalg.norm(shapes, axis=-1) * np.linalg.norm(usual) + 1e-9))
