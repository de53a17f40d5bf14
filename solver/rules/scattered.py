"""Shaded cells that never share a side and never cut a rectangular board apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from solver.engine.model import FALSE, TRUE, Holds, Lit, Model, Rule
from solver.puzzle.board import Board, Cell
from solver.rules.connected import all_connected


def rest_connected(rule: Rule, board: Board, shaded: Mapping[Cell, Lit]) -> None:
    """Cuts are many, so each is stated when a candidate makes it. Hints need the rule in full."""
    if rule.model.explaining:
        return all_connected(rule, board, {cell: ~literal for cell, literal in shaded.items()})

    def is_cut(holds: Holds) -> bool:
        groups = board.groups(cell for cell, literal in shaded.items() if not holds(literal))
        for group in sorted(groups, key=len)[:-1]:
            around = {near for cell in group for near in board.neighbours(cell)} - group
            cut = [cell for cell in sorted(around) if not group.issuperset(board.neighbours(cell))]
            rule.any_of([~shaded[cell] for cell in cut])
        return len(groups) > 1

    for cell in shaded if board.windows else ():
        if FALSE not in (around := [shaded[near] for near in board.neighbours(cell)]):
            rule.any_of([~literal for literal in around])
    return rule.model.vetoes.append(is_cut)


def forced(model: Model, board: Board, rivals: Iterable[Sequence[Cell]]) -> dict[Cell, Lit]:
    """Cells that must be shaded or must not, if at most one of each group of rivals is left unshaded."""
    if model.explaining:
        return {}
    bits = _Bits(board, rivals)
    shaded = clear = 0
    for bit in bits.rivals:
        if not bit & (shaded | clear):
            if bits.spread(shaded, clear, bit, 0) is None:
                shaded, clear = bits.spread(shaded, clear, 0, bit) or (shaded, clear)
            elif bits.spread(shaded, clear, 0, bit) is None:
                shaded, clear = bits.spread(shaded, clear, bit, 0) or (shaded, clear)
    while (cutting := bits.cutting(shaded) & ~clear) and (more := bits.spread(shaded, clear, 0, cutting)):
        model.budget.check()
        shaded, clear = more
    # A contradiction is left for the search to find.
    return {cell: TRUE if bit & shaded else FALSE for cell, bit in bits.of.items() if bit & (shaded | clear)}


def _each(cells: int) -> Iterator[int]:
    while cells:
        yield (bit := cells & -cells)
        cells ^= bit


class _Bits:
    """Sets of cells as bits, with a spare column so that a shift never wraps to the next row."""

    def __init__(self, board: Board, rivals: Iterable[Sequence[Cell]]) -> None:
        self._row = row = board.width + 1
        self.of = {cell: 1 << (cell[0] * row + cell[1]) for cell in board.cells}
        self._all = every = sum(self.of.values())
        self._rim = every & ~(every << 1 & every >> 1 & every << row & every >> row)
        self.rivals: dict[int, int] = {}
        for group in rivals:
            together = sum(self.of[cell] for cell in group)
            for bit in _each(together):
                self.rivals[bit] = self.rivals.get(bit, 0) | together ^ bit
        self._contested = sum(self.rivals)

    def spread(self, shaded: int, clear: int, new_shaded: int, new_clear: int) -> tuple[int, int] | None:
        """The shaded and the clear cells with all that follows from the new ones, or None if they clash."""
        while new_shaded or new_clear:
            shaded |= new_shaded
            beside = new_shaded << 1 | new_shaded >> 1 | new_shaded << self._row | new_shaded >> self._row
            new_clear = (new_clear | beside & self._all) & ~clear
            clear |= new_clear
            if shaded & clear:
                return None
            new_shaded = 0
            for bit in _each(new_clear & self._contested):
                new_shaded |= self.rivals[bit]
            new_shaded, new_clear = new_shaded & ~shaded, 0
        return shaded, clear

    def cutting(self, shaded: int) -> int:
        """Cells that would close a ring of shaded cells that meet at corners, or join the rim to itself."""
        found, left, long, short = 0, shaded, self._row + 1, self._row - 1
        chain, rim = shaded & self._rim, self._rim
        while left:
            a, b, c, d = chain << long, chain >> long, chain << short, chain >> short
            if more := (a | b | c | d) & left & ~chain:
                chain |= more
                continue
            found |= a & b | c & d | (a | b) & (c | d) | (a | b | c | d) & rim
            left &= ~chain
            chain, rim = left & -left, 0
        return found & self._all & ~shaded
