"""Measures the printed rule, if any, near each side of each cell of a mesh."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

CELL = 24
"""Pixels to a cell in the flat view that rules are measured in."""
HEAVY_OUTLINE = 1.4
"""An outline this much heavier than the inner rules can be told from them."""
_HALF = CELL // 2
# A rule must show along the whole of a side, which a clue's stroke or a caption's letter does not.
_STRETCHES = 4
# The paper on each side of a rule is looked for this many pixels away.
_FLANKS = (2, 3, 4)
# Between cells this different in log brightness, a step marks the side as well as a line does.
_STEP_CONTRAST = 0.3
# Beside a black cell, the gap between its light print and its side must not outdo the step at the side.
_BLACK_CONTRAST, _LINE_BESIDE_BLACK = 0.8, 0.2
# Keeps the logarithm of near-black pixels from magnifying noise.
_BLACK_LEVEL = 12.0


@dataclass(frozen=True, eq=False)
class Sides:
    """The level sides of a mesh, shape (height + 1, width), or its upright sides, transposed to match."""

    strength: Floats
    """How much darker than the paper a line along the whole side is, in log brightness."""
    offset: Floats
    """Where that line lies from the mesh's side, in cells."""
    weight: Floats
    """The line's darkness summed over its width, which blur does not change."""
    clutter: Floats
    """The strength of a line through the inside of each cell, where none should be; shape (height, width)."""
    seen: Mask
    """At least half of the side lies in the frame."""


@dataclass(frozen=True, eq=False)
class Rules:
    level: Sides
    upright: Sides
    brightness: Floats
    """The typical grey of each cell."""
    centre_ink: Floats
    """The darkest spot near each cell's centre, as a share of the cell's brightness."""
    darkest: Floats
    """The darkest grey in each cell, sides included."""


def around_cells(level: Floats, upright: Floats) -> Floats:
    """Values of sides, gathered by cell: shape (4, height, width) for top, right, bottom and left."""
    return np.stack([level[:-1], upright.T[:, 1:], level[1:], upright.T[:, :-1]])


def measure_rules(pyramid: Pyramid, mesh: Mesh, reach: float) -> Rules:
    """Look for a rule within `reach` cells of each side."""
    flat = pyramid.flatten(mesh, CELL, _HALF).astype(np.float32) + _BLACK_LEVEL
    cells = flat[_HALF:-_HALF, _HALF:-_HALF].reshape(mesh.height, CELL, mesh.width, CELL).swapaxes(1, 2)
    inside = np.sort(cells[..., 3:-3:2, 3:-3:2].reshape(mesh.height, mesh.width, -1))
    brightness = inside[..., inside.shape[-1] * 2 // 3]
    transposed = Mesh(mesh.corners.swapaxes(0, 1))
    return Rules(
        level=_measure_sides(flat, brightness, _stretches_seen(pyramid, mesh), reach),
        upright=_measure_sides(
            cv2.transpose(flat), brightness.T, _stretches_seen(pyramid, transposed), reach
        ),
        brightness=brightness,
        centre_ink=1 - cells[..., 6:-6, 6:-6].min(axis=(2, 3)) / brightness,
        darkest=cells.min(axis=(2, 3)),
    )


def _stretches_seen(pyramid: Pyramid, mesh: Mesh) -> Mask:
    along = ((np.arange(_STRETCHES) + 0.5) / _STRETCHES)[:, None, None, None]
    middles = mesh.corners[:, :-1] * (1 - along) + mesh.corners[:, 1:] * along
    return pyramid.holds(middles, inset=mesh.cell_size * 0.05)


def _measure_sides(flat: Floats, brightness: Floats, seen: Mask, reach: float) -> Sides:
    height, width = brightness.shape
    grey = cv2.resize(flat[:, _HALF:-_HALF], (width * _STRETCHES, len(flat)), interpolation=cv2.INTER_AREA)
    # Averaging each pair of rows puts a sample exactly on every side.
    grey[1:] = (grey[1:] + grey[:-1]) / 2
    light = np.log(grey)
    above, below = (np.max([np.roll(light, way * far, axis=0) for far in _FLANKS], axis=0) for way in (1, -1))

    def by_side(values: Floats) -> Floats:
        """Shape (stretch, side row, column, pixel across the side)."""
        return values.reshape(height + 1, CELL, width, _STRETCHES).transpose(3, 0, 2, 1)

    line = by_side(np.minimum(above, below) - light)
    step = by_side(
        np.abs(np.roll(grey, 1, axis=0) - np.roll(grey, -1, axis=0)) / np.exp(np.maximum(above, below))
    )
    contrast = np.abs(np.diff(np.log(np.pad(brightness, ((1, 1), (0, 0)), mode="edge")), axis=0))
    line = np.where((contrast > _BLACK_CONTRAST)[..., None], np.minimum(line, _LINE_BESIDE_BLACK), line)
    # So does the edge of a border that is too thick to have paper on both flanks.
    solid = np.min(
        [np.maximum(np.roll(light, 2 * way, 0), np.roll(light, 6 * way, 0)) for way in (1, -1)], axis=0
    )
    is_edge = (contrast > _STEP_CONTRAST)[..., None] | (
        by_side(np.maximum(above, below) - solid) > 2 * _BLACK_CONTRAST
    )
    response = np.where(is_edge, np.maximum(line, 0.6 * step), line)

    # A stretch may lie a pixel off its neighbours while the mesh is still rough.
    loose = np.maximum(response, 0.8 * np.maximum(np.roll(response, 1, -1), np.roll(response, -1, -1)))
    # What the frame hides is taken to look like the strongest of what it shows.
    shown = np.where(seen[..., None], loose, 0).max(axis=0)
    ranked = np.sort(np.where(seen[..., None], loose, shown), axis=0)
    whole = 0.6 * ranked[0] + 0.4 * ranked[1]
    away = (np.arange(CELL) - _HALF) / CELL
    nearness = np.where(np.abs(away) <= reach, 1 - 0.6 * (away / reach) ** 2, 0)
    best = ((whole + 0.01) * nearness).argmax(axis=-1).clip(5, CELL - 6)[..., None]

    profile = np.take_along_axis(np.maximum(response.mean(axis=0), 0), best + np.arange(-2, 3), -1) ** 2
    centre = (profile * np.arange(-2, 3)).sum(axis=-1) / (profile.sum(axis=-1) + 1e-9)
    return Sides(
        strength=np.take_along_axis(whole, best, -1)[..., 0],
        offset=(best[..., 0] + centre - _HALF) / CELL,
        weight=_weight(by_side(grey), best),
        clutter=np.minimum(whole[:-1, :, -7:-2].max(axis=-1), whole[1:, :, 3:8].max(axis=-1)),
        seen=seen.sum(axis=0) >= 2,
    )


def _weight(grey: Floats, best: Floats) -> Floats:
    """Darkness summed across a rule, each half against the paper of its own side, so tints add nothing."""
    across = np.take_along_axis(grey, (best + np.arange(-5, 6))[None], -1)
    before, after = across[..., :5], across[..., 6:]
    papers = [half.max(axis=-1, keepdims=True) for half in (before, after)]
    darkness = (1 - before[..., 2:] / papers[0]).sum(-1) + (1 - after[..., :3] / papers[1]).sum(-1)
    darkness += 1 - across[..., 5] / np.maximum(*papers)[..., 0]
    # The lightest two of four stretches: a circle or a pen stroke beside the rule adds to the others.
    return np.asarray(np.sort(darkness, axis=0)[:2].mean(axis=0) / CELL)
