"""Nonogram: shade runs of the given lengths, in order."""

from functools import partial

from solver.engine.model import FALSE, TRUE, Lit, Model
from solver.explain.tellers.runs import runs_in_order
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from solver.rules import runs
from solver.rules.line_solving import Options, in_order, ordered_starts, solve_lines
from solver.rules.run_places import place_run

RULES = {
    "row": "The numbers beside a row are the lengths of its runs of shaded cells, from left to right. "
    "Runs are at least one cell apart, and a row with no number has none.",
    "column": "The numbers above a column give its runs in the same way, from top to bottom.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    lines, height = runs.lines_of(puzzle), puzzle.board.height
    options: list[Options] | None = [((1 << len(line.cells)) - 1,) * 2 for line in lines]
    if not model.explaining:
        options = solve_lines([line.runs for line in lines], height, in_order, model.budget)
    if options is None:
        model.define.any_of([])
        return
    shaded = dict.fromkeys(puzzle.board.cells, FALSE)
    for line, (may_shade, may_skip) in zip(lines[:height], options, strict=False):
        for index, cell in enumerate(line.cells):
            if may_shade >> index & 1:
                shaded[cell] = model.new() if may_skip >> index & 1 else TRUE
                model.mark(Atom("shaded", (cell,)), shaded[cell])
    for line, left in zip(lines, options, strict=True):
        if left[0] & left[1]:
            _place_runs(model, line, left, shaded)


def _place_runs(model: Model, line: runs.Line, options: Options, shaded: dict[Cell, Lit]) -> None:
    size = len(line.cells)
    covers: list[list[Lit]] = [[] for _ in range(size)]
    earlier: list[Lit] = []
    earlier_length = 0
    for starts, length in zip(ordered_starts(line.runs, size, options)[0], line.runs, strict=True):
        earlier = place_run(model, starts, length, earlier, earlier_length + 1, covers)
        earlier_length = length
    rule = line.rule(model)
    for cell, covering in zip(line.cells, covers, strict=True):
        rule.exactly(1, [~shaded[cell], *covering])


GENRES = (
    Genre(
        id="nonogram",
        name="Nonogram",
        section="Classics",
        printed_as=(
            *("nonogram", "nonograms", "paint by numbers", "paint by number", "griddler", "griddlers"),
            *("picross", "hanjie", "japanese crossword", "pic a pix"),
        ),
        known_by_layout=True,
        layout=runs.LAYOUT,
        build=build,
        check=partial(runs.check, list),
        rule_texts=RULES,
        wording=Wording(dict.fromkeys(RULES, runs_in_order)),
        validate=runs.validate,
        impossible=runs.impossible,
    ),
)
