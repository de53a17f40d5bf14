"""Adds the clues round a board to its fit."""

from dataclasses import replace
from string import ascii_uppercase, digits

import numpy as np

from solver.puzzle.margins import Side
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import number_in
from vision.arrays import Floats
from vision.evidence import MAX_STACK_DEPTH, Evidence
from vision.find.ruled.lattice import bounds
from vision.fit import Fit
from vision.glyphs import outputs
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.arrows import read_arrows
from vision.read.boxed_stacks import MIN_CLUED_SHARE, board_corner, read_boxed_stacks
from vision.read.coloured_stacks import blank_corner, read_coloured_stacks
from vision.read.margins import MarginPrint, MarginReading, read_margins
from vision.read.tokens import FOREIGN_PRIOR
from vision.read.totals import inside_boxed_totals, read_totals

# Stray print beside any board may pass for a clue or two.
CLUE_WORTH, STRAY_CLUES, MOST_CLUES_COUNTED = 2.5, 1, 6
# Stacks down the side that add up to those along the top are hardly chance, whatever is drawn on the board.
STACKS_WORTH = 45.0
_LIKE_TOTALS, _SAME_TOTALS = 0.8, 0.97


def with_margins(fit: Fit, evidence: Evidence) -> Fit:
    match fit.layout.margins:
        case "runs":
            return with_stacks(fit, evidence)
        case "colours":
            return with_coloured_stacks(fit, evidence)
        case "totals":
            return with_totals(fit, evidence)
        case "arrows":
            return _with_clues(fit, read_arrows(evidence.pyramid, fit.mesh))
        case _:
            return with_ends(fit, evidence)


def _with_clues(fit: Fit, margins: MarginReading) -> Fit:
    return replace(
        fit,
        margins=margins,
        score=fit.score + CLUE_WORTH * min(margins.plain, MOST_CLUES_COUNTED),
        distinctive=fit.distinctive or margins.plain > STRAY_CLUES,
    )


def with_totals(fit: Fit, evidence: Evidence) -> Fit:
    """A sum, and perhaps a count beyond it, at either end of any line."""
    if not evidence.sighting.placed:
        window = inside_boxed_totals(fit.clues | fit.foreign, fit.foreign)
        fit = replace(
            fit,
            mesh=fit.mesh.part(*window),
            chances=fit.chances[window],
            foreign=fit.foreign[window],
            strokes=fit.strokes[window],
            crops=fit.crops[window],
        )
    alphabet = fit.layout.margin_alphabet(max(fit.mesh.height, fit.mesh.width))
    return _with_clues(fit, read_totals(evidence.pyramid, fit.mesh, alphabet))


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
        # Runs that walls part need no gaps between them, so their stacks may be twice as deep.
        is_packed = "walls" in fit.layout.marks
        seen = MarginPrint.round(evidence.pyramid, mesh, _deepest(mesh)) if is_packed else evidence.stacks
        margins = read_margins(seen, mesh, alphabet, stacked=True)
    return _as_blank_board(fit, mesh, margins)


def with_coloured_stacks(fit: Fit, evidence: Evidence) -> Fit:
    colours = Pyramid(evidence.picture)
    mesh = fit.mesh if evidence.sighting.placed else blank_corner(colours, fit.mesh)
    alphabet = fit.layout.margin_alphabet(max(mesh.height, mesh.width))
    margins = read_coloured_stacks(evidence.picture, colours, mesh, alphabet, _deepest(mesh))
    return _as_blank_board(fit, mesh, margins)


def _deepest(mesh: Mesh) -> dict[Side, int]:
    """With a run in every cell of a line."""
    return {"top": min(mesh.height + 1, MAX_STACK_DEPTH), "left": min(mesh.width + 1, MAX_STACK_DEPTH)}


def _as_blank_board(fit: Fit, mesh: Mesh, margins: MarginReading) -> Fit:
    """`mesh` is the board alone, and all its clues are in stacks."""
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
        crops=np.zeros((*size, outputs.CROP_PIXELS, outputs.CROP_PIXELS)),
    )
    totals = [
        sum(number_in(token) or 0 for cell, token in fit.outside.items() if cell[axis] < 0) for axis in (0, 1)
    ]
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
