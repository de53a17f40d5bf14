"""Two crosswords in like frames are one answer either way round. Its essence has them in order."""

from collections.abc import Collection

from solver.engine.model import FALSE, TRUE, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import VOID
from solver.rules.loose_pieces import Held, atom_of


def _counterparts(cells: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    """Each cell of the first frame with the same cell of the second. None, if the frames differ."""
    for ordered in (sorted(cells, key=lambda cell: cell[::-1]), sorted(cells)):
        pairs = list(zip(ordered, ordered[len(ordered) // 2 :], strict=False))
        if 2 * len(pairs) == len(cells) and len({(b[0] - a[0], b[1] - a[1]) for a, b in pairs}) == 1:
            return pairs
    return []


def in_order(marks: Marks) -> frozenset[Atom]:
    held = dict.fromkeys(marks.shaded, VOID) | {(row, column): text for row, column, text in marks.written}
    pairs = _counterparts(held)
    if [held[a] for a, _ in pairs] > [held[b] for _, b in pairs]:
        held = {own: held[other] for pair in pairs for own, other in (pair, pair[::-1])}
    return frozenset(atom_of(cell, token) for cell, token in held.items())


def either_way_round(model: Model, held: Held) -> None:
    """Makes the model's answer that essence. Both ways stay open, as a person may have begun with either."""
    define, swapped, level = model.define, model.new(), TRUE
    for a, b in _counterparts(held):
        still_level = model.new()
        for token in sorted(held[a].keys() | held[b].keys()):
            here, there = (held[cell].get(token, FALSE) for cell in (a, b))
            define.all_of([still_level], level, here, there)
            define.none_of((lit for other, lit in held[b].items() if other < token), level, here, ~swapped)
            define.none_of((lit for other, lit in held[b].items() if other > token), level, here, swapped)
            for cell, own, other in ((a, here, there), (b, there, here)):
                ordered = model.answer[atom_of(cell, token)] = model.new()
                define.same(ordered, own, ~swapped)
                define.same(ordered, other, swapped)
        level = still_level
