"""Reads the small numbers that stand in a corner of each cell, to leave room for writing."""

from dataclasses import fields, replace

import numpy as np

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import Glyphs
from vision.network.outputs import LAST_CHARACTERS
from vision.network.patches import ink_box, patch, read_patches, without_rules
from vision.read.tokens import FOREIGN_PRIOR

_CELL = 72
# In cells. Print that lies this far above the middle of its cells leaves room below for an answer.
MIN_RISE = 0.13
# In pixels: what is left of the rules, and the upper part of a cell, where the number is.
_RIM, _UPPER = 5, 36
# A cell with less than this share of the usual print is bare.
_BARE_SHARE = 0.35
_SPECK = 0.3


def with_corner_numbers(glyphs: Glyphs, pyramid: Pyramid, mesh: Mesh, wanted: Mask) -> Glyphs:
    """`glyphs` as they are, if the print is in the middle of the cells."""
    if not wanted.any():
        return glyphs
    flat = pyramid.flatten(mesh, _CELL).astype(np.float32) + 1
    cells = flat.reshape(mesh.height, _CELL, mesh.width, _CELL).swapaxes(1, 2)[wanted]
    inks = without_rules(1 - cells / np.quantile(cells, 0.7, axis=(1, 2), keepdims=True))
    if _rise(inks[:, _RIM:-_RIM, _RIM:-_RIM]) < MIN_RISE:
        return glyphs
    uppers = inks[:, _RIM:_UPPER, _RIM:-_RIM]
    darkest = uppers.max(axis=(1, 2))
    is_printed = darkest > _BARE_SHARE * np.median(darkest)
    read = as_digits(read_patches([patch(ink, ink_box(ink)) for ink in uppers[is_printed]]))
    printed = wanted.copy()
    printed[wanted] = is_printed
    merged = {field.name: getattr(glyphs, field.name).copy() for field in fields(Glyphs)}
    for name, values in merged.items():
        values[printed] = getattr(read, name)[0]
    return replace(glyphs, **merged)


def as_digits(glyphs: Glyphs) -> Glyphs:
    """For print that is known to be a number."""
    read = glyphs.as_text()
    units = read.units * np.where(np.char.isdigit(LAST_CHARACTERS), 1, FOREIGN_PRIOR)
    return replace(read, units=units / units.sum(axis=-1, keepdims=True))


def _rise(inks: Floats) -> float:
    usual = np.median(inks.max(axis=2), axis=0)
    by_row = np.maximum(usual - _SPECK * usual.max(), 0) + 1e-9
    return float((len(by_row) - 1) / 2 - np.average(np.arange(len(by_row)), weights=by_row)) / _CELL
