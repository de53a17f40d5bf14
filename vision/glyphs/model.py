"""Runs the glyph model over the cells of a board."""

import threading
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Mask
from vision.glyphs.outputs import (
    BLANK,
    CELL_PIXELS,
    CROP_PIXELS,
    KINDS,
    LAST_CHARACTERS,
    NOT_A_GLYPH,
    TEXT,
    head_slices,
)
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

# The network keeps its working memory between calls, so calls take turns and batches stay small and alike.
_LOCK = threading.Lock()
_BATCH = 16
# Real print is less like the training set than the training set is, so certainty is softened.
TEMPERATURE = 1.15
# A cell whose kind or characters are less sure than this is looked at again, slightly moved.
_SECOND_LOOK_BELOW = 0.998
_NUDGES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_MIN_PRINT_DARKNESS = 0.08
# Among faint rules, show-through is the darkest thing nearby. It is still far from the board's darkest.
_OF_DARKEST = 0.4
# On a board with more cells than this, those whose middle is lighter than this are not shown to the model.
_MANY_CELLS, _BARE = 400, 0.3
# As shares of the print nearby: below the first a mark is on the back, and above the second on the front.
_SHOW_THROUGH = (0.55, 0.75)
_LOOKALIKES = {"0": "O", "1": "I", "2": "Z", "5": "S", "6": "G", "8": "B"}


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Probabilities for each cell, named as in `outputs.HEADS`; shape (height, width, choices)."""

    kind: Floats
    units: Floats
    tens: Floats
    hundreds: Floats
    turn: Floats
    strokes: Floats
    crops: Floats
    """What the model saw: 0 is paper and 1 is full print."""

    def as_text(self) -> "Glyphs":
        """For print that can only be text. What looked unlike text stays a little in doubt."""
        kind = np.zeros_like(self.kind)
        kind[..., KINDS.index(TEXT)] = 0.9 + 0.1 * self.kind[..., KINDS.index(TEXT)]
        kind[..., KINDS.index(NOT_A_GLYPH)] = 1 - kind.sum(axis=-1)
        return replace(self, kind=kind)

    def without_show_through(self) -> "Glyphs":
        """For a board that is mostly blank, where text on the back of the sheet is all that a cell shows."""
        front = np.interp(self.crops[..., 8:-8, 8:-8].max(axis=(-2, -1)), _SHOW_THROUGH, (0, 1))[..., None]
        return replace(self, kind=front * self.kind + (1 - front) * np.equal(KINDS, BLANK))

    def as_letters(self) -> "Glyphs":
        """Where most glyphs are letters, a 0 is an O: many fonts draw them alike."""
        index = LAST_CHARACTERS.index
        is_text = self.kind[..., KINDS.index(TEXT)]
        if (self.units[..., index("A") : index("Z") + 1].sum(axis=-1) * is_text).sum() <= is_text.sum() / 2:
            return self
        units = self.units.copy()
        for digit, letter in _LOOKALIKES.items():
            units[..., index(letter)] += units[..., index(digit)]
            units[..., index(digit)] = 0
        return replace(self, units=units)


def read_glyphs(pyramid: Pyramid, mesh: Mesh, wanted: Mask, carefully: bool = True) -> Glyphs:
    return read_crops(cell_crops(pyramid, mesh, wanted), wanted, carefully)


def read_crops(crops: Floats, wanted: Mask, carefully: bool = True) -> Glyphs:
    slices = head_slices()
    bare = wanted & _is_bare(crops) if wanted.sum() > _MANY_CELLS else np.zeros_like(wanted)
    wanted = wanted & ~bare
    chances = _chances(crops[wanted])
    if carefully:
        sureness = {name: chances[:, head].max(axis=1) for name, head in slices.items()}
        blank, dot, _, text, circled = chances[:, :5].T
        spelling = sureness["units"] * sureness["tens"] * sureness["hundreds"]
        sure = np.maximum(blank + dot, sureness["kind"] * np.where(text + circled > 0.5, spelling, 1))
        again = sure < _SECOND_LOOK_BELOW
        padded = np.pad(crops[wanted][again], ((0, 0), (1, 1), (1, 1)), mode="edge")
        looks = [_chances(padded[:, 1 + y :, 1 + x :][:, :CROP_PIXELS, :CROP_PIXELS]) for y, x in _NUDGES]
        chances[again] = np.mean([chances[again], *looks], axis=0)
    everywhere = np.zeros((*wanted.shape, chances.shape[1]))
    everywhere[wanted] = chances
    everywhere[bare, KINDS.index(BLANK)] = 1
    return Glyphs(crops=crops, **{name: everywhere[..., head] for name, head in slices.items()})


def cell_crops(pyramid: Pyramid, mesh: Mesh, wanted: Mask) -> Floats:
    """Each cell's darkness against its own paper, scaled by nearby print, so show-through stays faint."""
    flat = pyramid.flatten(mesh, CELL_PIXELS, (CROP_PIXELS - CELL_PIXELS) // 2)
    crops = sliding_window_view(flat, (CROP_PIXELS, CROP_PIXELS))[::CELL_PIXELS, ::CELL_PIXELS]
    ranked = np.sort(crops.reshape(*crops.shape[:2], -1), kind="stable").astype(np.float32)
    paper = np.maximum(ranked[..., ranked.shape[-1] * 4 // 5], 1)
    darkest = np.where(wanted, 1 - ranked[..., 2] / paper, 0).astype(np.float32)
    nearby = cv2.blur(cv2.dilate(darkest, np.ones((3, 3), np.uint8)), (3, 3))
    least = max(_MIN_PRINT_DARKNESS, _OF_DARKEST * float(np.quantile(darkest, 0.98)))
    scale = np.maximum(np.maximum(0.85 * nearby, 0.8 * darkest), least)
    return np.asarray(np.clip((1 - crops / paper[..., None, None]) / scale[..., None, None], -0.5, 1.5))


def _is_bare(crops: Floats) -> Mask:
    return np.asarray(crops[..., 12:-12, 12:-12].max(axis=(-2, -1)) < _BARE)


def _chances(crops: Floats) -> Floats:
    *classes, strokes = head_slices().values()
    scores = np.zeros((len(crops), strokes.stop))
    for start in range(0, len(crops), _BATCH):
        part = crops[start : start + _BATCH]
        batch = np.zeros((_BATCH, 1, CROP_PIXELS, CROP_PIXELS), np.float32)
        batch[: len(part), 0] = part
        with _LOCK:
            _network().setInput(batch)
            scores[start : start + _BATCH] = _network().forward()[: len(part)]
    odds = np.exp(np.clip(scores / TEMPERATURE, -200, 200))
    for head in classes:
        odds[:, head] /= odds[:, head].sum(axis=1, keepdims=True)
    odds[:, strokes] /= 1 + odds[:, strokes]
    return np.asarray(odds)


@cache
def _network() -> cv2.dnn.Net:
    model = resources.files("vision.glyphs").joinpath("glyphs.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
