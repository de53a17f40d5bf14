"""Adds the clues round a board to its fit."""

from dataclasses import replace
from string import ascii_uppercase, digits

import numpy as np

from solver.puzzle import EMPTY
from vision.arrays import Floats
from vision.boards.lattice import bounds
from vision.evidence import Evidence
from vision.fit import Fit
from vision.glyphs import outputs
from vision.readers.boxed_stacks import MIN_CLUED_SHARE, board_corner, read_boxed_stacks
from vision.readers.margins import MarginReading, read_margins
from vision.readers.tokens import FOREIGN_PRIOR

# Stray print beside any board may pass for a clue or two.
CLUE_WORTH, STRAY_CLUES, MOST_CLUES_COUNTED = 2.5, 1, 6
# Stacks down the side that add up to those along the top are hardly chance, whatever is drawn on the board.
STACKS_WORTH = 45.0
_LIKE_TOTALS, _SAME_TOTALS = 0.8, 0.97


def with_margins(fit: Fit, evidence: Evidence) -> Fit:
    return (with_stacks if fit.layout.margins == "runs" else with_ends)(fit, evidence)


def with_ends(fit: Fit, evidence: Evidence) -> Fit:
    """One clue, or none, at each end of each line."""
    mesh, layout = fit.mesh, fit.layout
    alphabet = layout.margin_alphabet(max(mesh.height, mesh.width))
    margins = read_margins(evidence.ends, mesh, alphabet, stacked=False)
    fit = replace(fit, margins=margins)
    if layout.margins == "symbols":
        fit = _in_one_script(fit)
    plain = min(fit.margins.plain, MOST_CLUES_COUNTED)
    lettered = sum(token.isalpha() for token in fit.outside.values()) > 2
    return replace(
        fit,
        score=fit.score + CLUE_WORTH * (plain - STRAY_CLUES - 1),
        distinctive=plain > STRAY_CLUES and (fit.distinctive or lettered),
    )


def _in_one_script(fit: Fit) -> Fit:
    """Symbols are the first few letters or the first few digits, so an 8 among letters is a B."""
    side = max(fit.mesh.height, fit.mesh.width)
    margins = fit.margins
    outside = np.reshape(list(margins.chances.values()), (-1, len(margins.alphabet)))
    printed = ((fit.chances[fit.clues], fit.alphabet), (outside, margins.alphabet))

    def likelihood(script: list[str]) -> float:
        return float(sum(np.log(chances @ np.isin(of, script) + 1e-3).sum() for chances, of in printed))

    script = max(([EMPTY, *symbols[:side]] for symbols in (ascii_uppercase, digits[1:])), key=likelihood)

    def narrowed(chances: Floats, alphabet: tuple[str, ...]) -> Floats:
        kept = np.where(np.isin(alphabet, script), chances + 1e-12, 0)
        before, after = (part.sum(axis=-1, keepdims=True) for part in (chances, kept))
        # What plainly is no such symbol keeps enough weight to make its place a doubt.
        return np.asarray(kept * before / (after + FOREIGN_PRIOR * (before - after)))

    chances = dict(zip(margins.chances, narrowed(outside, margins.alphabet), strict=True))
    return replace(
        fit, chances=narrowed(fit.chances, fit.alphabet), margins=replace(margins, chances=chances)
    )


def with_stacks(fit: Fit, evidence: Evidence) -> Fit:
    """Stacks above the board and to its left, in ruled boxes or free."""
    sighting = evidence.sighting
    rows, columns = bounds(sighting.rectangle.cells)
    whole = np.s_[0 : rows.stop, 0 : columns.stop]
    text = evidence.glyphs.kind[whole][..., outputs.KINDS.index(outputs.TEXT)] > 0.5
    mesh, margins = fit.mesh, MarginReading((), {})
    if not sighting.placed and (corner := board_corner(text)):
        lattice = sighting.mesh.part(*whole)
        mesh = lattice.part(slice(corner[0], lattice.height), slice(corner[1], lattice.width))
        alphabet = fit.layout.margin_alphabet(max(mesh.height, mesh.width))
        margins = read_boxed_stacks(evidence.pyramid, lattice, corner, alphabet)
    elif _has_clues_along(evidence):
        alphabet = fit.layout.margin_alphabet(max(mesh.height, mesh.width))
        margins = read_margins(evidence.stacks, mesh, alphabet, stacked=True)
    if not margins.plain:
        return replace(fit, misfit="no stacks of numbers stand above it and to its left")

    size = (mesh.height, mesh.width)
    margins = _without_stacked_zeros(margins)
    fit = replace(
        fit,
        mesh=mesh,
        margins=margins,
        chances=np.ones((*size, 1)),
        foreign=np.zeros(size, bool),
        strokes=np.zeros((*size, outputs.HEADS["strokes"])),
        crops=evidence.glyphs.crops[whole][-size[0] :, -size[1] :],
    )
    totals = [sum(int(token) for cell, token in fit.outside.items() if cell[axis] < 0) for axis in (0, 1)]
    stacked = any(min(cell) < -1 for cell in fit.outside)
    if min(totals) < _LIKE_TOTALS * max(totals) or not stacked:
        return fit
    # A board cut off by the frame would have lost clues of one side, and its totals would differ.
    framing = "clear" if min(totals) >= _SAME_TOTALS * max(totals) else fit.framing
    return replace(fit, score=STACKS_WORTH, distinctive=True, framing=framing)


def _without_stacked_zeros(margins: MarginReading) -> MarginReading:
    """A 0 stands alone, so in a stack it is some other number."""
    chances = dict(margins.chances)
    for (row, column), token in margins.chances.items():
        beyond = margins.chances.get((row - 1, column) if row < 0 else (row, column - 1))
        if min(row, column) < -1 or (beyond is not None and margins.alphabet[beyond.argmax()] != EMPTY):
            chances[row, column] = np.where(np.equal(margins.alphabet, "0"), 0, token + 1e-9)
    return replace(margins, chances=chances)


def _has_clues_along(evidence: Evidence) -> bool:
    """A quick look at the nearest clues, as the whole margin takes long to read."""
    mesh = evidence.rectangle
    near = {
        (side, blob.line) for side, blob in evidence.ends.blobs if blob.near < 1 and side in ("top", "left")
    }
    return len(near) > MIN_CLUED_SHARE * (mesh.height + mesh.width)
