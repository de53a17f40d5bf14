"""All that is printed on one grid and round it, apart from any genre. Each part is read when first needed."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.puzzle.margins import SIDES
from vision.arrays import Floats, Mask
from vision.find.boxes import closed_up, side_by_side
from vision.find.grid import NEARLY_ALL, Grid
from vision.find.ruled.lattice import bounds
from vision.find.unruled.letters import read_rescaled
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import Glyphs, read_glyphs
from vision.read.banks.ranges import range_box
from vision.read.borders.edge_print import EdgePrint
from vision.read.cages.corners import CornerPrint
from vision.read.cells.coded import CodedPrint
from vision.read.cells.entries import Entries
from vision.read.cells.hands import with_bare_ones
from vision.read.cells.lone import LONE_READERS
from vision.read.cells.pen_marks import PenMarks
from vision.read.cells.small import with_small_text_enlarged
from vision.read.cells.tints import Tints, read_tints
from vision.read.ends.blobs import find_blobs
from vision.read.ends.free import MarginPrint, placed_as_clues

# A few cells that look labelled or marked are more likely odd print.
_FEW = 3


@dataclass(frozen=True, eq=False)
class SeenGrid:
    page: Page = field(repr=False)
    pyramid: Pyramid = field(repr=False)
    grid: Grid
    _turns: dict[int, "SeenGrid"] = field(default_factory=dict, init=False, repr=False)

    def turned(self, quarters: int) -> "SeenGrid":
        """Kept, as what was read to find the way up is asked for again by the readers."""
        if quarters and quarters not in self._turns:
            self._turns[quarters] = SeenGrid(self.page, self.pyramid, self.grid.turned(quarters))
        return self._turns.get(quarters, self)

    @cached_property
    def frame(self) -> Mesh:
        """Round the board, without any letters of a caption that its ragged outline has taken in."""
        grid = self.grid
        is_rectangle = grid.rectangle.cells.sum() > NEARLY_ALL * grid.ragged.cells.sum()
        return self.rectangle if is_rectangle else grid.mesh

    @cached_property
    def rectangle(self) -> Mesh:
        return self.grid.mesh.part(*bounds(self.grid.rectangle.cells))

    @cached_property
    def glyphs(self) -> Glyphs:
        if self.grid.boxes is not None:
            return read_glyphs(*side_by_side(self.pyramid, self.grid.boxes), self.grid.ragged.cells)
        if self.grid.surface:
            return LONE_READERS[self.grid.surface](self.pyramid, self.grid.mesh)
        if self.grid.unruled:
            return read_rescaled(self.pyramid, self.grid.mesh)
        if self.grid.box_size:
            return with_bare_ones(read_glyphs(*closed_up(self.pyramid, self.grid.mesh, self.grid.box_size)))
        return with_bare_ones(read_glyphs(self.pyramid, self.grid.mesh, self.grid.cells))

    @cached_property
    def enlarged(self) -> Glyphs:
        return with_small_text_enlarged(self.glyphs, self.pyramid, self.grid.mesh)

    @cached_property
    def edges(self) -> EdgePrint:
        return EdgePrint.of(self.pyramid, self.rectangle)

    @cached_property
    def with_ring(self) -> Glyphs:
        """Of every place, and of one more ring round them."""
        return read_glyphs(self.pyramid, self.grid.mesh.padded(1), carefully=False)

    @cached_property
    def text(self) -> Mask:
        """The cells that hold a number or a letter."""
        return np.asarray(self.glyphs.chance(out.TEXT) > 0.5)

    @cached_property
    def legible(self) -> float:
        """The share of the cells that the network is sure of. Of turned text, it tells only the way."""
        spelt = np.maximum(self.glyphs.units.max(axis=-1), self.glyphs.turn[..., 1:].max(axis=-1))
        sure = self.glyphs.kind.max(axis=-1) * np.where(self.text, spelt, 1)
        # Whatever its outline, a grey shape is plain print.
        sure = np.maximum(sure, self.glyphs.extra(out.GREY_SHAPE) * ~self.text)
        return float((sure > 0.9)[self.grid.ragged.cells].mean())

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.page, self.grid.mesh, self.glyphs)

    @property
    def handwritten(self) -> Floats:
        """Each cell's chance of holding a person's writing."""
        return self.entries.by_hand

    @cached_property
    def pen_marks(self) -> PenMarks:
        return PenMarks.of(self.glyphs)

    @property
    def may_have_labels(self) -> bool:
        """A quick look, by what the network has seen already."""
        return self.grid.framed or bool((self.glyphs.extra(out.LABEL) > 0.5).sum() > _FEW)

    @property
    def may_have_edge_marks(self) -> bool:
        marked = (self.glyphs.extra(out.EDGE_MARK) > 0.5).sum()
        return bool(self.grid.box_size or marked > _FEW)

    @cached_property
    def corners(self) -> CornerPrint:
        whole = CornerPrint.of(self.pyramid, self.rectangle)
        # Heavy dashes fill every corner alike.
        return whole.undashed if whole.way is None else whole

    @cached_property
    def coded(self) -> CodedPrint:
        return CodedPrint(self.pyramid, self.grid.mesh)

    @property
    def is_coded(self) -> bool:
        """Black discs between dashed rules pass for the blocks and the small numbers of a codeword."""
        round_ = self.glyphs.chance(out.CIRCLED, out.SPOT)
        return self.coded.is_coded and bool(round_[self.coded.blocks].mean() < 0.3)

    @cached_property
    def tints(self) -> Tints:
        return read_tints(self.pyramid, self.grid.mesh)

    @cached_property
    def ends(self) -> MarginPrint:
        """What stands just beyond each side."""
        mesh = self.rectangle
        blobs = [(side, blob) for side in SIDES for blob in find_blobs(self.pyramid, mesh, side, 2)]
        # Most boards have only a caption beside them, and reading its letters takes long.
        if not placed_as_clues(blobs).any():
            return MarginPrint.of([])
        top, left, bottom, right = range_box(self.pyramid, mesh) or (0, 0, 0, 0)
        blobs = [(s, b) for s, b in blobs if not (top < b.centre[0] < bottom and left < b.centre[1] < right)]
        return MarginPrint.of(blobs)
