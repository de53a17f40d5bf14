"""Reads what loose pieces carry: black cells, digits or letters."""

from collections.abc import Sequence

import numpy as np

from solver.clues.banks import Pieces
from solver.puzzle.loose_pieces import piece_entry
from solver.puzzle.places import Entry
from solver.puzzle.puzzle import EMPTY, VOID
from vision.arrays import Floats
from vision.find.loose.outlines import Ink
from vision.find.loose.patches import Patch
from vision.input.pyramid import Pyramid
from vision.network.crops import cell_crops
from vision.network.model import Glyphs, read_crops
from vision.read.banks.reading import BankReading
from vision.read.doubts import doubt_among
from vision.read.tokens import in_one_case, token_chances

# A black cell has more than this share of the print's darkness, even under glare. Show-through has less.
_OF_BLACKEST, _SPREAD = 0.45, 0.03
_PALEST_BLACK = 0.2


def glyphs_on(pyramid: Pyramid, pieces: Sequence[Patch]) -> Glyphs:
    """All their cells as one row."""
    crops = np.concatenate([cell_crops(pyramid, p.mesh, p.cells)[p.cells] for p in pieces])[None]
    return read_crops(crops, np.ones(crops.shape[:2], bool))


def _black_chances(ink: Ink, patches: Sequence[Patch]) -> list[Floats]:
    """For the cells of each. Black may be printed grey, and glare pales a cell's border with it."""
    grounds = [patch.grounds(ink) for patch in patches]
    blackest = max(_PALEST_BLACK, *(ground.max() for ground in grounds))
    chances = []
    for patch, ground in zip(patches, grounds, strict=True):
        level = blackest**0.3 * np.clip(patch.borders(ink), _PALEST_BLACK, blackest) ** 0.7
        chances.append(1 / (1 + np.exp((_OF_BLACKEST - ground / level) / _SPREAD)))
    return chances


def read_pieces(bank: Pieces, pyramid: Pyramid, ink: Ink, pieces: Sequence[Patch]) -> BankReading:
    if not pieces:
        return BankReading()
    black = np.concatenate(_black_chances(ink, pieces))[:, None] * (VOID in bank.carrying)
    texts = tuple(token for token in bank.carrying if token != VOID)
    seen = token_chances(in_one_case(glyphs_on(pyramid, pieces)), (EMPTY, *texts)).chances[0] if texts else 1
    columns = [(VOID, EMPTY, *texts).index(token) for token in bank.alphabet]
    rows = iter(np.maximum(np.hstack([black, (1 - black) * seen])[:, columns], 1e-12).tolist())
    entries, doubts = [], []
    for number, piece in enumerate(pieces):
        cells = ((row, column) for row, column in np.argwhere(piece.cells).tolist())
        chances = {cell: dict(zip(bank.alphabet, next(rows), strict=True)) for cell in cells}
        best = {cell: max(own, key=own.__getitem__) for cell, own in chances.items()}
        sure = min(chances[cell][token] for cell, token in best.items())
        readings = {
            piece_entry(best | {cell: token}): sure * chance / own[best[cell]]
            for cell, own in chances.items()
            for token, chance in own.items()
        }
        entries.append(piece_entry(best))
        doubts.append(doubt_among(Entry(bank.key, number), readings))
    return BankReading({bank.key: tuple(entries)}, tuple(filter(None, doubts)))
