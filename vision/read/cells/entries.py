"""Says which cells hold a person's entries, so that none is taken for a clue."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from solver.clues.cages import Cages
from solver.clues.in_cells import SplitCells
from solver.clues.layout import Layout
from vision.arrays import Floats, Mask
from vision.input.page import Page
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import SHOW_THROUGH, Glyphs
from vision.read.cells.hands import InkBoxes, hand_odds
from vision.read.cells.inks import in_another_ink

# In log odds. One or two coloured numbers may be a printer's way to stress them, so they stay in doubt.
_OF_COLOUR, _OF_A_LITTLE_COLOUR, _FEW = 7.0, 2.5, 3
_WHERE_GIVENS_ARE_RARE = 3.0


@dataclass(frozen=True, eq=False)
class Entries:
    page: Page
    mesh: Mesh
    glyphs: Glyphs

    @cached_property
    def boxes(self) -> InkBoxes:
        return InkBoxes.of(self.glyphs, (self.glyphs.chance(out.TEXT) > 0.02) & (self.glyphs.darkness > 0.2))

    @cached_property
    def by_hand(self) -> Floats:
        """Each cell's chance of holding handwriting or notes."""
        return np.asarray(scipy.special.expit(self._hand_odds) * self.glyphs.chance(out.TEXT))

    @cached_property
    def _hand_odds(self) -> Floats:
        return hand_odds(self.glyphs, lambda: self.boxes)

    def chances(self, layout: Layout) -> Floats:
        """For each cell: that whatever text it holds is a person's."""
        if "written" not in layout.marks:
            return np.asarray(scipy.special.expit(self._hand_odds) * (self.by_hand > 0.5))
        is_rare = layout.has(Cages, SplitCells)
        odds = self._hand_odds + _WHERE_GIVENS_ARE_RARE * (is_rare and (self.by_hand > 0.9).sum() >= _FEW)
        coloured = self._coloured_alone if is_rare else self._coloured
        by_colour = _OF_COLOUR if coloured.sum() >= _FEW else _OF_A_LITTLE_COLOUR
        # A cheap camera tints a digit here and there.
        is_plain = coloured.sum() >= _FEW or not self.page.is_photo
        with_colour = (np.maximum(odds, 0) if is_plain else odds) + by_colour
        return np.asarray(scipy.special.expit(np.where(coloured, with_colour, odds)))

    @cached_property
    def _coloured(self) -> Mask:
        return self._in_another_ink(needs_print=True)

    @cached_property
    def _coloured_alone(self) -> Mask:
        return self._in_another_ink(needs_print=False)

    def _in_another_ink(self, *, needs_print: bool) -> Mask:
        glyphs, page = self.glyphs, self.page
        text = (glyphs.chance(out.TEXT) > 0.9) & (glyphs.darkness > SHOW_THROUGH / 2)
        text &= glyphs.extra(out.DARK) < 0.5
        other = in_another_ink(page.picture, self.mesh, text, is_photo=page.is_photo, needs_print=needs_print)
        # An app lights up every copy of the digit that is chosen, and some printers give each its own colour.
        last = glyphs.units.argmax(axis=-1)
        own, printed = (set(last[cells].tolist()) for cells in (other, text & ~other))
        is_by_digit = own.isdisjoint(printed) and other.sum() > 1.5 * len(own) and bool(printed)
        return other & (not is_by_digit)
