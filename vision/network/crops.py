"""Cuts a grid into the crops that the network reads, in training as in use."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.outputs import CELL_PIXELS, CROP_PIXELS

# No shadow leaves less of the light than this, between neighbours or across a grid: what is darker is filled.
_BESIDE_SHADOW, _ACROSS_SHADOW = 0.6, 0.3
_FAINTEST_PRINT = 0.08
# Among faint lines, show-through is the darkest thing nearby. It is still far from the grid's darkest.
_OF_DARKEST = 0.4


def cell_crops(pyramid: Pyramid, mesh: Mesh, wanted: Mask) -> Floats:
    """Each cell's darkness against its paper, scaled by nearby print, so that show-through stays faint."""
    flat = pyramid.flatten(mesh, CELL_PIXELS, (CROP_PIXELS - CELL_PIXELS) // 2)
    crops = sliding_window_view(flat, (CROP_PIXELS, CROP_PIXELS))[::CELL_PIXELS, ::CELL_PIXELS]
    ranked = np.sort(crops.reshape(*crops.shape[:2], -1), kind="stable")
    own = np.maximum(ranked[..., ranked.shape[-1] * 4 // 5], 1).astype(np.float32)
    around = np.ones((3, 3), np.uint8)
    lit = own * wanted
    paper = np.maximum(own, np.maximum(_BESIDE_SHADOW * cv2.dilate(lit, around), _ACROSS_SHADOW * lit.max()))
    darkest = np.where(wanted, 1 - ranked[..., 2] / paper, 0).astype(np.float32)
    nearby = cv2.blur(cv2.dilate(darkest, around), (3, 3))
    least = max(_FAINTEST_PRINT, _OF_DARKEST * float(np.quantile(darkest, 0.98)))
    scale = np.maximum(np.maximum(0.85 * nearby, 0.8 * darkest), least)
    return np.asarray(np.clip((1 - crops / paper[..., None, None]) / scale[..., None, None], -0.5, 1.5))
