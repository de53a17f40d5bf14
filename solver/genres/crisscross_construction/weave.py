"""Words laid freely in an empty grid, so that they make one crisscross."""

from collections import Counter, defaultdict
from functools import partial
from itertools import pairwise

from solver.engine.model import FALSE, Lit, Model
from solver.genres.crisscross_construction.first_weave import good_layout
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step
from solver.rules.slots import DIRECTIONS, windows
from solver.rules.words import Placement, begin_with, placements, spell


def weave(puzzle: Puzzle, model: Model, *, every_word: bool) -> tuple[list[Lit], list[Lit]]:
    """Returns literals that count the words used, and the cells where two cross."""
    board, listed, departs = puzzle.board, Counter(puzzle.banks["words"]), model.new()
    layers: tuple[list[Placement], list[Placement]] = ([], [])
    used: list[Lit] = []
    for word, times in listed.items():
        options = []
        for layer, direction in zip(layers, DIRECTIONS, strict=True):
            found = placements(puzzle, model, word, windows(board, len(word), direction))
            layer.extend(found)
            options += [placement.chosen for placement in found]
        copies = [model.new() for _ in range(times)]
        model.rule("word").exactly(times, [*options, *(~copy for copy in copies)])
        for earlier, later in pairwise(copies):
            model.define.all_of([earlier], later)
        used += copies
    model.rule("word").between(used, len(used) if every_word else 1, len(used))
    letters = spell(puzzle, model, [*layers[0], *layers[1]], "run")
    filled = {cell: model.rule("cell", at=[cell]).one_of(held.values()) for cell, held in letters.items()}
    across, down = (
        _runs(model, filled, layer, step) for layer, step in zip(layers, ((0, 1), (1, 0)), strict=True)
    )
    crossing = {cell: model.new() for cell in filled}
    for cell, literal in crossing.items():
        model.define.all_of([across[cell], down[cell]], literal)
        model.define.all_of([literal], across[cell], down[cell])
    several = model.new()
    model.define.between(used, 0, 1, ~several)
    model.define.between(used, 2, len(used), several)
    rule = model.rule("connected")
    for _, cells, chosen in (*layers[0], *layers[1]):
        rule.any_of([crossing[cell] for cell in cells], chosen, several)
    _hang_together(puzzle, model, filled)
    if not every_word:
        begin_with(model, departs, letters, partial(good_layout, puzzle))
    return used, list(crossing.values())


def _runs(model: Model, filled: dict[Cell, Lit], layer: list[Placement], step: Cell) -> dict[Cell, Lit]:
    """The words that go one way are just the runs of letters. Returns whether each cell is in one."""
    over: dict[Cell, list[Lit]] = defaultdict(list)
    along: dict[Step, list[Lit]] = defaultdict(list)
    for _, cells, chosen in layer:
        for cell in cells:
            over[cell].append(chosen)
        for side in pairwise(cells):
            along[side].append(chosen)
    for cell, literal in filled.items():
        if (near := (cell[0] + step[0], cell[1] + step[1])) in filled:
            rule = model.rule("run", at=(cell, near))
            rule.all_of([rule.one_of(along[cell, near])], literal, filled[near])
    return {cell: model.rule("run", at=[cell]).one_of(over[cell]) for cell in filled}


def _hang_together(puzzle: Puzzle, model: Model, filled: dict[Cell, Lit]) -> None:
    """Each letter but the first in reading order leans on a neighbour of lower rank."""
    rule = model.rule("connected")
    ranks = {cell: model.new_rank(len(filled)) for cell in filled}
    begun = FALSE
    for cell, literal in filled.items():
        leans = {near: model.new() for near in puzzle.board.neighbours(cell)}
        rule.any_of(list(leans.values()), literal, begun)
        for near, lean in leans.items():
            rule.all_of([literal, filled[near]], lean)
            rule.precedes(ranks[near], ranks[cell], lean)
        before, begun = begun, model.new()
        rule.none_of([before, literal], ~begun)
        rule.any_of([before, literal], begun)
