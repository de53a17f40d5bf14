"""Which of the grids on a page are puzzles, and which are halves of one, or lists and scraps beside one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.catalogue import genre_of
from vision import twins
from vision.fit import Fit
from vision.input import quality
from vision.looking import SeenBoard, is_possible, is_puzzle
from vision.naming import Naming
from vision.reading import Reading
from vision.reporting import ONLY_NUMBERS

# Beside a puzzle, a grid with cells this much smaller is a key, a list of pieces or an example.
MIN_CELL_SHARE = 0.45
LIST_CELL_SHARE = 0.7


class Named(NamedTuple):
    fit: Fit
    naming: Naming
    upright: bool


def _fit_of(board: SeenBoard, naming: Naming) -> Fit:
    return board.fit(naming.genres[0].layout) or board.best


def holds_puzzle(board: SeenBoard, naming: Naming) -> bool:
    """A board with no clues is a puzzle only if it is named, and its genre can do without them."""
    layout = naming.genres[0].layout
    if is_puzzle(board.best) or layout.hexagonal:
        return True
    return naming.source != "layout" and (bool(layout.banks) or is_puzzle(_fit_of(board, naming)))


def without_lists(named: Sequence[tuple[SeenBoard, Naming]]) -> list[tuple[SeenBoard, Naming]]:
    """The list of a named puzzle may pass for a grid: with no rules, small cells, or foreign print."""

    def is_grid(board: SeenBoard, naming: Naming) -> bool:
        return not board.is_unruled and is_possible(_fit_of(board, naming))

    cells = [
        board.best.mesh.cell_size
        for board, naming in named
        if naming.source != "layout" and is_grid(board, naming)
        if naming.genres[0].layout.banks and not naming.genres[0].known_by_layout
    ]
    return [
        (board, naming)
        for board, naming in named
        if not cells
        or (naming.source == "caption" and not board.is_unruled)
        or (is_grid(board, naming) and board.best.mesh.cell_size > LIST_CELL_SHARE * max(cells))
    ]


def paired(named: Sequence[tuple[SeenBoard, Naming]], boards: Sequence[SeenBoard]) -> list[Named]:
    """One name may stand for two boards that make one puzzle."""
    found, taken = [], set()
    for board, naming in sorted(named, key=lambda pair: not pair[1].genres[0].layout.twin):
        fit = _fit_of(board, naming)
        if board in taken:
            continue
        if fit.layout.twin:
            free = (other for other in boards if other is not board and other not in taken)
            others = {alike: other for other in free if (alike := other.facing(board).fit(fit.layout))}
            if partner := twins.partner_of(fit, list(others)):
                taken |= {board, others[partner]}
            fit = twins.joined(fit, partner) if partner else replace(fit, misfit=twins.ALONE)
        found.append(Named(fit, naming, board.upright))
    return found


def without_scraps(readings: Sequence[Reading]) -> list[Reading]:
    """Beside a board that is whole and plainly a puzzle, scraps of its neighbours are of no interest."""
    sound = max((len(r.puzzle.tokens) for r in readings if not r.problem and _is_rare(r)), default=0)
    whole = [
        reading
        for reading in readings
        if reading.problem != quality.CUT_OFF
        # A name is also found from the boxes of clues and the lists round its board.
        if not (reading.problem and _is_rare(reading) and 2 * len(reading.puzzle.tokens) <= sound)
    ]
    families = {genre_of(r.puzzle.genre).family for r in whole if r.problem != ONLY_NUMBERS}
    kept = [reading for reading in whole if genre_of(reading.puzzle.genre).family in families]
    return kept or whole or list(readings)


def _is_rare(reading: Reading) -> bool:
    return not genre_of(reading.puzzle.genre).known_by_layout


def is_worth_a_word(reading: Reading, kept: Sequence[Reading]) -> bool:
    return reading not in kept and reading.mesh.cell_size > MIN_CELL_SHARE * min(
        r.mesh.cell_size for r in kept
    )
