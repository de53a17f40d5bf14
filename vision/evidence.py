"""All that can be seen of one board, each kind read when a layout first asks for it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.puzzle.margins import SIDES
from vision.answers.strokes import front_strokes
from vision.arrays import Floats, Picture
from vision.find.ruled.lattice import bounds
from vision.find.unruled.letters import read_rescaled
from vision.glyphs.model import Glyphs, read_glyphs
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.blocks import Blocks, read_blocks
from vision.read.corner_numbers import with_corner_numbers
from vision.read.margin_ink import find_blobs
from vision.read.margins import MarginPrint, placed_as_clues
from vision.read.pictures import CIRCLE_MODEL, read_signs
from vision.read.ranges import range_box
from vision.read.ship_parts import part_chances
from vision.read.tints import Tints, read_tints
from vision.sighting import Sighting

# No stack of clues is deeper than this many cells.
MAX_STACK_DEPTH = 18
FURTHEST_END = 1.1
"""Cells from the board to the first clue of a line."""


@dataclass(frozen=True, eq=False)
class Evidence:
    picture: Picture
    pyramid: Pyramid = field(repr=False)
    sighting: Sighting
    _turns: dict[int, "Evidence"] = field(default_factory=dict, init=False, repr=False)

    def turned(self, quarters: int) -> "Evidence":
        """Kept, as what was read to find the way up is asked for again by the layouts."""
        if quarters and quarters not in self._turns:
            self._turns[quarters] = Evidence(self.picture, self.pyramid, self.sighting.turned(quarters))
        return self._turns.get(quarters, self)

    @cached_property
    def glyphs(self) -> Glyphs:
        if self.sighting.unruled:
            return read_rescaled(self.pyramid, self.sighting.mesh)
        return read_glyphs(self.pyramid, self.sighting.mesh, self.sighting.cells)

    @cached_property
    def strokes(self) -> Floats:
        return front_strokes(self.glyphs)

    @cached_property
    def labels(self) -> Glyphs:
        """The glyphs of a board that is to be written over, which may be small and in the corners."""
        ragged = self.sighting.ragged
        return with_corner_numbers(
            self.glyphs, self.pyramid, self.sighting.mesh, ragged.cells & ~ragged.voids
        )

    @cached_property
    def parts(self) -> dict[str, Floats]:
        return part_chances(self.pyramid, self.sighting.mesh)

    @cached_property
    def circles(self) -> dict[str, Floats]:
        return CIRCLE_MODEL.read(self.pyramid, self.sighting.mesh)

    @cached_property
    def signs(self) -> dict[str, Floats]:
        return read_signs(self.pyramid, self.sighting.mesh)

    @cached_property
    def tints(self) -> Tints:
        return read_tints(self.pyramid, self.sighting.mesh)

    @cached_property
    def blocks(self) -> Blocks:
        """With one more ring of cells, as blocks round the edge have no rules to show that they belong."""
        ragged = self.sighting.ragged
        return read_blocks(
            self.pyramid, self.sighting.mesh.padded(1), np.pad(ragged.cells & ~ragged.voids, 1)
        )

    @cached_property
    def rectangle(self) -> Mesh:
        return self.sighting.mesh.part(*bounds(self.sighting.rectangle.cells))

    @cached_property
    def ends(self) -> MarginPrint:
        """What stands just beyond each side."""
        mesh = self.rectangle
        blobs = [(side, blob) for side in SIDES for blob in find_blobs(self.pyramid, mesh, side, 2)]
        blobs = [(side, blob) for side, blob in blobs if blob.near < FURTHEST_END]
        # Most boards have only a caption beside them, and reading its letters takes long.
        if not placed_as_clues(blobs).any():
            return MarginPrint.of([])
        if box := range_box(self.pyramid, mesh):
            top, left, bottom, right = box
            blobs = [
                (side, blob)
                for side, blob in blobs
                if not (top < blob.centre[0] < bottom and left < blob.centre[1] < right)
            ]
        return MarginPrint.of(blobs)

    @cached_property
    def stacks(self) -> MarginPrint:
        """What stands above the board and to its left, as far as stacks may reach."""
        mesh = self.rectangle
        return MarginPrint.of(
            [
                (side, blob)
                for side, length in zip(SIDES[::2], (mesh.height, mesh.width), strict=True)
                for blob in find_blobs(self.pyramid, mesh, side, min(length // 2 + 2, MAX_STACK_DEPTH))
            ]
        )
