"""Looks at handwriting again, as the network reads best: dark, upright, full size and alone."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.network import outputs as out
from vision.network.model import Glyphs, read_crops
from vision.network.patches import ink_box, without_rules
from vision.read.cells.hands import lone_ink

# Pale writing is made this dark, and the longer side of a number this many cells.
_DARKNESS, _SIZE = 0.8, 0.72
# Of a hand's slant, the share that is taken out. A 7 leans by nature.
_STRAIGHTENED, _STEEPEST = 0.7, 0.6


def looked_at_again(glyphs: Glyphs, written: Mask) -> Glyphs:
    """The two looks err apart, so their geometric mean is far surer than either."""
    if not written.any():
        return glyphs
    gain = np.maximum(_DARKNESS / np.maximum(glyphs.darkness, 0.1), 1)
    darker, alone = np.clip(glyphs.crops * gain[..., None, None], -0.5, 1.3), glyphs.crops.copy()
    alone[written] = list(map(_straightened, without_rules(glyphs.crops[written])))
    first, second = (read_crops(crops, written, carefully=False) for crops in (darker, alone))
    heads = {}
    for name in out.CHOICES:
        both = np.sqrt(getattr(first, name) * getattr(second, name)) + 1e-12
        heads[name] = np.where(written[..., None], both / both.sum(-1, keepdims=True), getattr(glyphs, name))
    return replace(glyphs, **heads)


def _straightened(crop: Floats) -> Floats:
    ink, _ = lone_ink(crop)
    ink = np.clip(ink / max(float(ink.max()), 0.05), 0, 1)
    moments = cv2.moments(ink**2)
    slant = _STRAIGHTENED * np.clip(moments["mu11"] / (moments["mu02"] + 1e-6), -_STEEPEST, _STEEPEST)
    left, top, right, bottom = ink_box(ink)
    change = np.array([[1, -slant], [0, 1]]) * out.CELL_PIXELS * _SIZE / max(bottom - top, right - left, 8)
    middle = np.array([left + right - 1, top + bottom - 1]) / 2
    move = np.c_[change, (out.CROP_PIXELS - 1) / 2 - change @ middle]
    return cv2.warpAffine(ink, move, ink.shape, flags=cv2.INTER_CUBIC)
