"""Reads the tokens in a board's cells."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from solver.clues.arithmetic import DigitStrings
from solver.clues.extras import ExtraRules
from solver.clues.grids import Squares
from solver.clues.in_cells import GreyNumbers, Letters, Numbers, SplitCells
from solver.clues.layout import Layout
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID
from solver.puzzle.symbols import WATER
from solver.puzzle.tokens import GREY, TREE, is_grey
from vision.arrays import Floats, Mask
from vision.find.ruled.extent import Extent
from vision.find.ruled.lattice import bounds
from vision.network import outputs as out
from vision.network.model import SHOW_THROUGH, Glyphs
from vision.read.candidate import Candidate
from vision.read.cells.labels import with_corner_numbers
from vision.read.cells.outline import BARE_GREY_ODDS, outline_of
from vision.read.cells.painted import with_painted_clues
from vision.read.cells.pen_marks import may_be_filled, without_pen_marks
from vision.read.cells.pictures import as_pictures
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, TokenChances, token_chances

STRAY_ODDS = 50
_TOO_PALE, _EVEN = (0.18, 0.28), 0.06
FULL_SHARE = 0.85
"""A board with print in this share of its cells has it in all."""


def read_cells(surface: Squares, layout: Layout, seen: SeenGrid) -> Candidate:
    glyphs = _print_on(layout, seen)
    extent = outline_of(layout, seen, glyphs)
    window = bounds(seen.grid.cells if seen.grid.placed else extent.cells)
    mesh, extent = seen.grid.mesh.part(*window), extent.mapped(lambda values: values[window])
    # An alphabet may grow with the area, and every cell has a chance for each token.
    size = (min(side, surface.max_size) for side in (mesh.height, mesh.width))
    alphabet = layout.without(SplitCells).alphabet(*size)
    glyphs, printed = glyphs[window], extent.cells & ~extent.voids
    dots = glyphs.chance(out.DOT) > 0.5
    is_dotted = dots.sum() > max(2, (glyphs.chance(out.BLANK) > 0.5)[printed].sum())
    if WATER in alphabet:
        glyphs = _at_sea(glyphs, dots & ~is_dotted)
    elif TREE in alphabet:
        glyphs = as_pictures(glyphs)
    elif VOID not in alphabet and not may_be_filled(layout):
        glyphs = glyphs.mixed(out.OTHER, glyphs.chance(out.BLANK) * glyphs.extra(out.DARK))
    if any(map(is_grey, alphabet)):
        tokens = _on_grey(glyphs, alphabet, seen.tints.tinted[window], layout.has(GreyNumbers))
    else:
        tokens = token_chances(glyphs, alphabet)
    chances = _with_outline(alphabet, tokens.chances, extent) if surface.ragged else tokens.chances
    # A mark that is a little like many tokens is likelier a smudge than any one of them.
    best = chances.max(axis=-1)
    chances[..., alphabet.index(EMPTY)] += best * (best < 1 / 3) * (not surface.full)
    symbols = int((chances[..., np.isin(alphabet, layout.symbols)] > 0.9).sum())
    foreign = printed & (tokens.fit < FOREIGN_BELOW)
    is_telling = symbols > foreign.sum() or (surface.dots and is_dotted)
    read = Candidate(layout, mesh, alphabet, chances, foreign, seen.grid.is_cut, bool(is_telling))
    return _as_full(read) if surface.full else with_painted_clues(read, seen.page.picture)


def _print_on(layout: Layout, seen: SeenGrid) -> Glyphs:
    glyphs, ragged = seen.glyphs, seen.grid.ragged
    if layout.surface.written_over:
        return with_corner_numbers(glyphs, seen.pyramid, seen.grid.mesh, ragged.cells & ~ragged.voids)
    if layout.surface.full:
        return without_pen_marks(glyphs, seen.pen_marks, layout)
    if not layout.symbols and any(numbers.allowed == "area" for numbers in layout.all(Numbers)):
        # A ring or a black disc is only a manner of printing them.
        glyphs = seen.enlarged.mixed(out.TEXT, seen.enlarged.chance(out.CIRCLED) > 0.5)
    glyphs = without_pen_marks(glyphs, seen.pen_marks, layout)
    if layout.has(ExtraRules):
        # An even grey in the middle of a cell is a shape behind the digits, whatever its outline.
        low, high = np.quantile(glyphs.crops[..., 13:-13, 13:-13], (0.03, 0.97), axis=(2, 3))
        glyphs = glyphs.mixed(out.BLANK, (high - low < _EVEN) & (low > _TOO_PALE[0]) & (high < SHOW_THROUGH))
    if layout.surface.square:
        is_diagonal = np.eye(*ragged.cells.shape) + np.eye(*ragged.cells.shape)[::-1] > 0
        glyphs = glyphs.mixed(out.BLANK, is_diagonal & (glyphs.chance(out.SPLIT, out.SPLIT_TURNED) > 0.1))
    # Stains and print on the back of the sheet are paler than the clues. A board of words may have no clues.
    has_clues = (layout.has(Numbers) or not layout.has(Letters)) and not layout.has(DigitStrings)
    nearby = cv2.dilate(glyphs.darkness * seen.text, np.ones((3, 3), np.uint8))
    share = glyphs.darkness / (np.maximum(nearby, 0.1) if has_clues else 1)
    odds = np.interp(share, (0.9 * SHOW_THROUGH, 1.3 * SHOW_THROUGH), (STRAY_ODDS, 0))
    # Glare pales a clue too, but leaves it legible.
    odds *= seen.text * (1 - glyphs.chance(out.TEXT) * glyphs.units.max(axis=-1)) if has_clues else 1
    # The network heeds the faintest pencil, but no print is that pale.
    stray = np.maximum(odds / (1 + odds), np.interp(glyphs.darkness, _TOO_PALE, (0.9, 0)) * ~seen.text)
    return glyphs.mixed(
        out.BLANK, np.maximum(stray, seen.entries.chances(layout) * (glyphs.chance(out.TEXT) > 0.02))
    )


def _at_sea(glyphs: Glyphs, dots: Mask) -> Glyphs:
    """A dot is water, a black cell is the middle of a ship, and a small square is a player's unknown part."""
    is_small = (glyphs.chance(out.SOLID) > 0.5) & (
        (glyphs.crops[..., 6:-6, 6:-6] > 0.5).mean(axis=(2, 3)) < 0.3
    )
    is_black = (glyphs.extra(out.DARK) > 0.5) & (glyphs.chance(out.BLANK) > 0.3)
    return glyphs.mixed(out.WAVES, dots).mixed(out.BLANK, is_small).mixed(out.SOLID, is_black)


def _on_grey(glyphs: Glyphs, alphabet: tuple[str, ...], grey: Floats, are_numbered: bool) -> TokenChances:
    """A grey cell holds what a white one might."""
    bare = [EMPTY if token == GREY else token.strip("[]") for token in alphabet]
    tokens = token_chances(glyphs, tuple(dict.fromkeys(bare)))
    if are_numbered:
        odds = 1 - (1 - BARE_GREY_ODDS) * tokens.chances[..., tokens.alphabet.index(EMPTY)]
        grey = grey * odds / (grey * odds + 1 - grey)
    ground = np.where(list(map(is_grey, alphabet)), grey[..., None], 1 - grey[..., None])
    chances = tokens.chances[..., list(map(tokens.alphabet.index, bare))] * ground
    kept = chances.sum(axis=-1) / (tokens.chances.sum(axis=-1) + 1e-12)
    return TokenChances(alphabet, chances, tokens.fit * kept)


def _with_outline(alphabet: tuple[str, ...], chances: Floats, extent: Extent) -> Floats:
    void = extent.void_chance
    inside = 1 / (1 + np.exp(-np.clip(extent.odds, 1e-3, 30) * np.where(extent.cells, 1, -1)))
    # If a void or a cell beyond the outline is board after all, it is most likely empty.
    chances = np.where((extent.cells & ~extent.voids)[..., None], chances, np.equal(alphabet, EMPTY))
    chances = chances * (inside * (1 - void))[..., None]
    chances[..., alphabet.index(OUTSIDE)] = 1 - inside
    chances[..., alphabet.index(VOID)] = inside * void
    return np.asarray(chances)


def _as_full(read: Candidate) -> Candidate:
    """No cell is empty, so one that looks it holds the likeliest of the other tokens, in doubt."""
    if read.clues.sum() < FULL_SHARE * (read.clues | np.equal(read.grid, EMPTY)).sum():
        return replace(read, misfit="some of its cells are empty")
    empty, printable = np.equal(read.alphabet, EMPTY), ~np.isin(read.alphabet, (EMPTY, OUTSIDE, VOID))
    read = replace(
        read, chances=read.chances * ~empty + read.chances[..., empty] * printable / printable.sum()
    )
    # A whole set of pairs has each number as often as any other, and once more than there are numbers.
    tally = Counter(np.array(read.grid)[read.clues].tolist())
    is_whole_set = sum(abs(count - len(tally) - 1) for count in tally.values()) <= 2
    return replace(read, is_telling=read.is_telling or is_whole_set)
