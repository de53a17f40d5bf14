"""Checks that what is written and shaded in a frame can be cut into the pieces of a bank."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from solver.clues.banks import Pieces
from solver.engine.results import Broken
from solver.puzzle.atoms import Atom, atoms_of
from solver.puzzle.board import Cell
from solver.puzzle.loose_pieces import piece_cells, places_for
from solver.puzzle.marks import Marks
from solver.puzzle.places import Entry
from solver.puzzle.puzzle import EMPTY, VOID, Puzzle


def without_joints(marks: Marks) -> frozenset[Atom]:
    return atoms_of(replace(marks, walls=()))


def carried(puzzle: Puzzle, bank: Pieces) -> Counter[str]:
    return Counter(token for entry in puzzle.banks.get(bank.key, ()) for token in piece_cells(entry).values())


def misfit(puzzle: Puzzle, bank: Pieces) -> Broken | None:
    """Why the pieces cannot fill the frame, whatever they carry."""
    have, room = carried(puzzle, bank).total(), len(puzzle.board.cells)
    if have != room:
        return Broken("pieces", (), f"The pieces have {have} cells in all, but there are {room} to fill.")
    for number, entry in enumerate(puzzle.banks.get(bank.key, ())):
        if not any(places_for(piece_cells(entry), puzzle.board.cells)):
            message = f"Piece {number + 1} fits nowhere in the frame."
            return Broken("pieces", (), message, clues=(Entry(bank.key, number),))
    return None


def laid(puzzle: Puzzle, bank: Pieces, marks: Marks) -> tuple[dict[Cell, str], list[Broken]]:
    """What the cells are known to hold, and the faults. Bare cells are known once all else is in place."""
    if fault := misfit(puzzle, bank):
        return {}, [replace(fault, unfinished=True)]
    board, supply = puzzle.board, carried(puzzle, bank)
    held: dict[Cell, str] = {}
    broken = []
    for cell, token in (*((at, VOID) for at in marks.shaded), *(((r, c), t) for r, c, t in marks.written)):
        if cell not in board.cells or token == EMPTY or held.setdefault(cell, token) != token:
            broken.append(Broken("pieces", (cell,), "No piece can bring this mark here."))
    walls = {(min(wall), max(wall)) for wall in marks.walls}
    for wall in sorted(walls.difference(board.sides)):
        broken.append(Broken("pieces", wall, "A wall must part two neighbouring cells."))
    for token, count in (Counter(held.values()) - supply).items():
        name = "Black cells" if token == VOID else f"Cells with {token}"
        message = f"{name}: {supply[token] + count}, but the pieces have {supply[token]}."
        broken.append(Broken("pieces", tuple(sorted(c for c in held if held[c] == token)), message))
    if len(held) < supply.total() - supply[EMPTY]:
        blank = tuple(sorted(board.cells - held.keys()))
        return held, [*broken, Broken("pieces", blank, "Some pieces are not in place yet.", unfinished=True)]
    held = dict.fromkeys(board.cells, EMPTY) | held
    if not broken and not _can_be_cut(held, Counter(puzzle.banks[bank.key]), walls):
        broken.append(Broken("pieces", tuple(sorted(held)), "This cannot be cut into the given pieces."))
    return held, broken


def _can_be_cut(held: Mapping[Cell, str], pieces: Counter[str], walls: Collection[tuple[Cell, Cell]]) -> bool:
    starting: dict[Cell, list[tuple[int, frozenset[Cell]]]] = {cell: [] for cell in held}
    for index, entry in enumerate(pieces):
        for place in places_for(piece_cells(entry), held.keys()):
            if place.items() <= held.items() and not any(a in place and b in place for a, b in walls):
                starting[min(place)].append((index, frozenset(place)))

    @cache
    def fills(cells: frozenset[Cell], left: tuple[int, ...]) -> bool:
        return not cells or any(
            fills(cells - place, (*left[:index], left[index] - 1, *left[index + 1 :]))
            for index, place in starting[min(cells)]
            if left[index] and place <= cells
        )

    return fills(frozenset(held), tuple(pieces.values()))
