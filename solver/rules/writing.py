"""A symbol in each cell, under conditions that strike out candidates before the search begins."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence

from solver.engine.model import FALSE, TRUE, Lit, Model, Rule
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle

BLANK = ""
"""The symbol of a cell that stays empty."""

Candidates = dict[Cell, int]
"""What each cell may still hold: bit `n` stands for the symbol at index `n`."""
Written = dict[Cell, list[Lit]]
"""For each cell, a literal for each symbol."""


class Condition(ABC):
    """A rule about the symbols in some cells."""

    narrows = True
    """If not, it is left to the search alone."""

    def __init__(self, rule: Rule, cells: Sequence[Cell]) -> None:
        self.rule, self.cells = rule, cells

    @abstractmethod
    def narrow(self, options: list[int]) -> list[int]:
        """Strike out candidates. If each cell has just one and they break the rule, some are left none."""

    @abstractmethod
    def impose(self, literals: Sequence[Sequence[Lit]]) -> None:
        """On each cell's literals."""


def fill(
    model: Model,
    puzzle: Puzzle,
    symbols: Sequence[str],
    conditions: Sequence[Condition],
    candidates: Candidates | None = None,
) -> Written:
    """A symbol in every cell, under the rule `cell`, so that the conditions hold."""
    candidates = candidates or candidates_of(model, puzzle, symbols)
    if not model.explaining:
        narrow(model, candidates, [condition for condition in conditions if condition.narrows])
    written = write(model, puzzle, symbols, candidates, "cell")
    unsettled = {cell for cell, options in candidates.items() if options & (options - 1)}
    for condition in conditions:
        if model.explaining or not condition.narrows or not unsettled.isdisjoint(condition.cells):
            condition.impose([written[cell] for cell in condition.cells])
    return written


def candidates_of(model: Model, puzzle: Puzzle, symbols: Sequence[str]) -> Candidates:
    """Every symbol, or the one that is printed."""
    candidates = dict.fromkeys(sorted(puzzle.board.cells), (1 << len(symbols)) - 1)
    if not model.explaining:
        bits = {symbol: 1 << index for index, symbol in enumerate(symbols)}
        candidates.update((cell, bits[token]) for cell, token in puzzle.clues.items() if token in bits)
    return candidates


def narrow(model: Model, candidates: Candidates, conditions: Sequence[Condition]) -> None:
    """Until no condition strikes out any more, or a cell is left with no candidate."""
    watching: dict[Cell, list[Condition]] = {cell: [] for cell in candidates}
    for condition in conditions:
        for cell in condition.cells:
            watching[cell].append(condition)
    waiting, idle = deque(conditions), set[Condition]()
    while waiting:
        idle.add(condition := waiting.popleft())
        before = [candidates[cell] for cell in condition.cells]
        if (after := condition.narrow(before)) == before:
            continue
        model.budget.check()
        for cell, old, new in zip(condition.cells, before, after, strict=True):
            if new != old:
                candidates[cell] = new
                if not new:
                    return
                for other in watching[cell]:
                    if other in idle:
                        idle.remove(other)
                        waiting.append(other)


def write(
    model: Model, puzzle: Puzzle, symbols: Sequence[str], candidates: Candidates, rule_name: str
) -> Written:
    """One candidate in every cell, which in a cell with no clue is the answer. Printed symbols stay."""
    written: Written = {}
    for cell, options in candidates.items():
        literals = written[cell] = [FALSE] * len(symbols)
        if options.bit_count() == 1:
            indices = [options.bit_length() - 1]
            literals[indices[0]] = TRUE
        else:
            model.budget.check()
            indices = [index for index in range(len(symbols)) if options >> index & 1]
            for index in indices:
                literals[index] = model.new()
            model.rule(rule_name, at=[cell]).exactly(1, literals)
        if model.explaining:
            model.shown.update((Atom("written", (cell,), symbols[i]), literals[i]) for i in indices)
        if cell not in puzzle.clues:
            for index in indices:
                if symbols[index] != BLANK:
                    model.mark(Atom("written", (cell,), symbols[index]), literals[index])
        elif puzzle.clues[cell] in symbols:
            model.clue("given", cell).all_of([literals[symbols.index(puzzle.clues[cell])]])
    return written
