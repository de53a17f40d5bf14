"""Reads water and parts of ships in cells, with a small perceptron that `tools/train_parts.py` trains."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver.puzzle.puzzle import EMPTY
from solver.puzzle.symbols import SHIP_PARTS, WATER
from vision.arrays import Floats
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

TOKENS = (EMPTY, WATER, *SHIP_PARTS)
DOT, OTHER = len(TOKENS), len(TOKENS) + 1
"""The model's further outputs: a dot, which may be water or a guide, and anything else."""
CELL_PIXELS, CROP_PIXELS = 22, 26
WEIGHTS = "ship_parts.npz"
# Real print is less like the training set than the training set is, so certainty is softened.
TEMPERATURE = 1.2
# No shadow takes more light than this between neighbours, or across a board: what is darker is filled in.
_NEIGHBOUR_SHADE, _BOARD_SHADE = 0.7, 0.35
# Faint marks are stretched to full contrast, but not those as faint as noise.
_NOISE_DARKNESS = 0.06
_INSIDE = slice(5, CROP_PIXELS - 5)


def part_chances(pyramid: Pyramid, mesh: Mesh) -> dict[str, Floats]:
    """Each token's chance in each cell. What they lack of 1 is the chance of some other print."""
    crops = crops_of(pyramid, mesh)
    own = paper_of(crops)
    nearby = cv2.dilate(own, np.ones((3, 3), np.uint8))
    paper = np.maximum(own, np.maximum(_NEIGHBOUR_SHADE * nearby, _BOARD_SHADE * own.max()))
    chances = perceived(WEIGHTS, crops, paper)
    return {token: chances[..., index] for index, token in enumerate(TOKENS)}


def crops_of(pyramid: Pyramid, mesh: Mesh) -> Floats:
    flat = pyramid.flatten(mesh, CELL_PIXELS, (CROP_PIXELS - CELL_PIXELS) // 2)
    return np.asarray(sliding_window_view(flat, (CROP_PIXELS, CROP_PIXELS))[::CELL_PIXELS, ::CELL_PIXELS])


def perceived(weights: str, crops: Floats, paper: Floats) -> Floats:
    """The chance, in each cell, of each output of the perceptron in the file `weights`."""
    inputs = features(crops.reshape(-1, CROP_PIXELS, CROP_PIXELS), paper.ravel())
    scores = activations(_layers(weights), inputs)[-1] / TEMPERATURE
    odds = np.exp(scores - scores.max(axis=1, keepdims=True)).astype(float)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True)).reshape(*paper.shape, -1)


def paper_of(crops: Floats) -> Floats:
    ranked = np.sort(crops.reshape(*crops.shape[:-2], -1), kind="stable")
    return np.asarray(np.maximum(ranked[..., ranked.shape[-1] * 9 // 10], 1), np.float32)


def features(crops: Floats, paper: Floats) -> Floats:
    """Each crop's darkness, stretched so that grey and black print look alike, and how dark it was."""
    darkness = 1 - crops / paper[:, None, None]
    darkest = np.maximum(darkness[:, _INSIDE, _INSIDE].max(axis=(1, 2)), 0) + _NOISE_DARKNESS
    stretched = np.clip(darkness / darkest[:, None, None], -0.3, 1.2).reshape(len(crops), -1)
    return np.column_stack([stretched - 0.25, 2 * np.log(darkest / 0.3)]).astype(np.float32)


def activations(layers: Sequence[Floats], inputs: Floats) -> list[Floats]:
    """The inputs, each hidden layer and the scores. A layer's last row is its bias."""
    values = [inputs]
    for number, layer in enumerate(layers, 1):
        summed = values[-1] @ layer[:-1] + layer[-1]
        values.append(summed if number == len(layers) else np.maximum(summed, 0))
    return values


@cache
def _layers(weights: str) -> list[Floats]:
    with resources.files("vision.read").joinpath(weights).open("rb") as file:
        return [layer.astype(np.float32) for layer in np.load(file).values()]
