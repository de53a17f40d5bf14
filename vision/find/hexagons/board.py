"""A board of hexagons that stands upright, and how each layout explains it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from solver.clues.in_cells import Pointers
from solver.clues.layout import Layout
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID
from solver.puzzle.tiling import HEX_DIRECTIONS, TILINGS, TilingName
from solver.puzzle.tokens import pointer
from vision.arrays import Floats, Mask
from vision.find.hexagons.extent import Extent
from vision.find.hexagons.plane import cells_at, centres
from vision.find.hexagons.prints import Mark, patches_of
from vision.find.hexagons.ways import RIGHTWARDS, mesh_round
from vision.mesh import Mesh
from vision.network.model import Glyphs
from vision.network.outputs import BLANK, KINDS, TEXT
from vision.network.patches import read_patches
from vision.orient import SURE_ODDS, lead
from vision.read.candidate import Candidate
from vision.read.cells.hands import hand_odds
from vision.read.doubts import DOUBT_BELOW
from vision.read.tokens import FOREIGN_BELOW, token_chances

# The numbers are also read in any other way up that is likelier than this, as a 6 may then be a 9.
MIN_WAY_CHANCE = 0.005
# A layout without pointers cannot explain this many numbers with arrows.
MANY_ARROWS = 3


@dataclass(frozen=True, eq=False)
class HexBoard:
    extent: Extent
    marks: list[Mark]
    ways: Floats
    """The log odds of each of `RIGHTWARDS`."""

    @property
    def upright(self) -> bool:
        """The way up is sure."""
        return lead(self.ways) > SURE_ODDS

    @property
    def tiling(self) -> TilingName:
        return "flat-hexagons" if self.ways.argmax() % 2 else "hexagons"

    @cached_property
    def mesh(self) -> Mesh:
        """For the cells and the clues round them. A layout without pointers leaves those out of its own."""
        return self._mesh(self._window(self._clues))

    @cached_property
    def frame(self) -> Mesh:
        """Tight round what is printed, so that a caption stands just above it."""
        return mesh_round(self.extent, [self.marks[at] for at in self._clues], self._rightward)

    @property
    def glyphs(self) -> Glyphs:
        """Of the marks, in one row."""
        return self._readings[0][1]

    @cached_property
    def by_hand(self) -> Floats:
        """For each of those, the chance that a person wrote it."""
        return np.asarray(scipy.special.expit(hand_odds(self.glyphs)) * [m.aims is None for m in self.marks])

    def marks_by_cell(self, layout: Layout) -> dict[Cell, int]:
        window = self._window(self._clues if layout.has(Pointers) else [])
        at = {mark.place: index for index, mark in enumerate(self.marks)}
        places = ((cell, tuple(window[cell].tolist())) for cell in np.ndindex(window.shape[:2]))
        return {(row, column): at[place] for (row, column), place in places if place in at}

    def read(self, layout: Layout) -> Candidate:
        clues = self._clues if layout.has(Pointers) else []
        window = self._window(clues)
        height, width = window.shape[:2]
        alphabet = tuple(dict.fromkeys((*layout.alphabet(height, width), VOID, OUTSIDE)))
        chances, fits = self._places(alphabet, clues)
        rows, columns = np.moveaxis(np.clip(window, 0, np.array(fits.shape) - 1), -1, 0)
        arrows = sum(self.marks[at].has_arrow for at in self._clues)
        misfit = None
        if arrows >= MANY_ARROWS and not layout.has(Pointers):
            misfit = "numbers with arrows stand round it"
        elif not self.extent.is_whole:
            misfit = "a part of its outline cannot be made out"
        return Candidate(
            layout=layout,
            mesh=self._mesh(window),
            alphabet=alphabet,
            chances=chances[rows, columns],
            foreign=fits[rows, columns] < FOREIGN_BELOW,
            is_cut=self.extent.is_cut or (layout.has(Pointers) and self.extent.cuts_clues),
            is_telling=layout.has(Pointers) and arrows > 0,
            misfit=misfit,
            unsure=self._doubts_beyond(window, alphabet, chances[rows, columns]),
            tiling=self.tiling,
        )

    def _doubts_beyond(self, window: Floats, alphabet: tuple[str, ...], chances: Floats) -> tuple[Doubt, ...]:
        """A place that may be a cell, but lies outside the grid, puts the nearest cell in doubt."""
        read = np.array(alphabet)[chances.argmax(axis=-1)]
        doubts = {}
        for place in np.argwhere(self.extent.inside > 1 - DOUBT_BELOW):
            apart = np.abs(centres(window) - centres(place))
            if apart.min() > 0.5:
                row, column = divmod(int(np.where(read == OUTSIDE, np.inf, apart).argmin()), read.shape[1])
                sure = 1 - float(self.extent.inside[tuple(place)])
                doubts[row, column] = Doubt((row, column), str(read[row, column]), sure)
        return tuple(doubts.values())

    @property
    def _rightward(self) -> complex:
        return complex(RIGHTWARDS[self.ways.argmax()])

    @property
    def _sixths(self) -> int:
        """How many sixths of a turn the upright board's rows run anticlockwise of the lattice's."""
        return int(self.ways.argmax()) // 2

    @cached_property
    def _readings(self) -> list[tuple[float, Glyphs]]:
        """The marks in each way up that is likely enough, with its chance; the likeliest first."""
        chances = scipy.special.softmax(self.ways)
        likely = [way for way in np.argsort(-chances, kind="stable") if chances[way] > MIN_WAY_CHANCE]
        return [
            (chances[way] / chances[likely].sum(), read_patches(patches_of(self.marks, RIGHTWARDS[way])))
            for way in (likely if self.marks else ())
        ]

    @cached_property
    def _clues(self) -> list[int]:
        """Which marks are clues round the board. One with no arrow must plainly be a number."""
        return [
            at
            for at, mark in enumerate(self.marks)
            if mark.aims is not None and mark.chance > 0.5 and (mark.has_arrow or self._is_number(at))
        ]

    def _is_number(self, at: int) -> bool:
        return bool(self.glyphs.kind[0, at, KINDS.index(TEXT)] * self.glyphs.units[0, at, :10].sum() > 0.2)

    def _window(self, clues: list[int]) -> Floats:
        """For each cell of the upright grid, its place in the extent's arrays, or one beyond them."""
        shown: Mask = self.extent.inside > 0.5
        for at in clues:
            shown[self.marks[at].place] = True
        turn = RIGHTWARDS[2 * self._sixths]
        cells = cells_at(centres(np.argwhere(shown)) / turn)
        grid = np.moveaxis(np.indices(np.ptp(cells, axis=0) + 1), 0, -1) + cells.min(axis=0)
        return cells_at(centres(grid) * turn)

    def _mesh(self, window: Floats) -> Mesh:
        last = TILINGS[self.tiling].centre((len(window) - 1, window.shape[1] - 1))
        height, width = (int(np.ceil(length)) + 1 for length in last)
        origin = complex(centres(window[0, 0] + self.extent.places[0, 0]))
        return self.extent.sheet.mesh_at(origin, self._rightward, height, width)

    def _places(self, alphabet: tuple[str, ...], clues: list[int]) -> tuple[Floats, Floats]:
        """For every place: the chances of the tokens, and the chance that any fits."""
        inside, black = self.extent.inside[..., None], self.extent.black[..., None]
        empty, void, outside = (np.equal(alphabet, token) for token in (EMPTY, VOID, OUTSIDE))
        chances = inside * (black * void + (1 - black) * empty) + (1 - inside) * outside
        fits = np.ones(self.extent.cells.shape)
        if not self.marks:
            return chances, fits
        in_cells, cell_fits = self._tokens([t for t in alphabet if not pointer(t)], alphabet)
        lengths = tuple(dict.fromkeys(str(aimed[0]) for token in alphabet if (aimed := pointer(token))))
        in_clues, clue_fits = self._tokens([EMPTY, *lengths], lengths)
        for at, mark in enumerate(self.marks):
            if mark.aims is None:
                unprinted = chances[mark.place] * ~outside
                read = in_cells[at] * ~empty * inside[mark.place] + in_cells[at, empty] * unprinted
                read, fit = read + chances[mark.place] * outside, cell_fits[at]
            elif at in clues:
                aims = dict(zip(HEX_DIRECTIONS, np.roll(mark.aims, self._sixths), strict=True))
                aimed_chances = {
                    length + way: chance * aim
                    for length, chance in zip(lengths, in_clues[at], strict=True)
                    for way, aim in aims.items()
                }
                read, fit = np.array([aimed_chances.get(token, 0.0) for token in alphabet]), clue_fits[at]
                # With no arrow, it may be stray print.
                read += outside * (1 - read.sum()) / 2 * (not mark.has_arrow)
            else:
                continue
            chances[mark.place] = mark.chance * read + (1 - mark.chance) * chances[mark.place]
            fits[mark.place] = 1 - mark.chance * (1 - fit)
        return chances, fits

    def _tokens(self, allowed: list[str], listed: tuple[str, ...]) -> tuple[Floats, Floats]:
        """For each mark, the chances of the `listed` tokens if only some are allowed, and that any fits."""
        allowed = [token for token in allowed if token not in (VOID, OUTSIDE)]
        spread = np.equal.outer(allowed, listed) if listed else np.zeros((len(allowed), 0))
        read = [
            (share, token_chances(each.mixed(BLANK, self.by_hand), allowed)) for share, each in self._readings
        ]
        chances = np.sum([share * tokens.chances[0] for share, tokens in read], axis=0)
        return chances @ spread, np.sum([share * tokens.fit[0] for share, tokens in read], axis=0)
