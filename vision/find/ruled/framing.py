"""Judges whether the picture shows the whole of a board."""

from typing import Literal

import numpy as np

from solver.puzzle.board import SIDE_STEPS
from vision.arrays import Mask
from vision.find.ruled.lattice import Lattice, cells_in_frame, neighbours
from vision.find.ruled.lines import HEAVY_OUTLINE, around_cells
from vision.input.pyramid import Pyramid

Framing = Literal["clear", "tight", "cut"]
"""`tight`: the frame is too near to see what lies beyond the outline, but nothing shows that it cuts."""

CROP_SLACK = 0.04


def framing(pyramid: Pyramid, lattice: Lattice, cells: Mask) -> Framing:
    facing = cells & neighbours(~cells_in_frame(pyramid, lattice.mesh))
    if facing.sum() < 2:
        return "clear"
    return "cut" if _runs_off(pyramid, lattice, cells, facing) else "tight"


def _runs_off(pyramid: Pyramid, lattice: Lattice, cells: Mask, facing: Mask) -> bool:
    """The outline facing the frame is out of view or a mere rule, or rules run on beyond it."""
    rules = lattice.rules
    seen = around_cells(rules.level.seen, rules.upright.seen)
    weight = around_cells(rules.level.weight, rules.upright.weight)
    inner = seen & cells & neighbours(cells)
    rest = seen & cells & ~neighbours(cells) & ~facing
    if not inner.any():
        return False
    thin = np.median(weight[inner])
    middles = np.moveaxis(np.indices(cells.shape), 0, -1) + np.array(SIDE_STEPS)[:, None, None] / 2
    # A screenshot is often cropped to the outline itself.
    missing = ~pyramid.holds(lattice.mesh.to_pixels(middles), inset=-CROP_SLACK * lattice.mesh.cell_size)
    if rest.any() and (heavy := np.median(weight[rest])) > HEAVY_OUTLINE * thin:
        missing |= seen & (weight < (2 * thin + heavy) / 3)
    if any(
        gone.sum() > max(1, 0.6 * side.sum()) for side, gone in zip(facing, facing & missing, strict=True)
    ):
        return True
    strength = around_cells(rules.level.strength, rules.upright.strength)
    ruled = strength > max(2 * lattice.threshold, 0.5 * np.quantile(strength[inner], 0.3))
    for side, step in enumerate(SIDE_STEPS):
        beyond = np.roll(facing[side], step, axis=(0, 1))
        running_on = beyond & ruled[side - 1] & ruled[(side + 1) % 4]
        if running_on.sum() > max(1, 0.6 * beyond.sum()):
            return True
    return False
