"""Closed Order: a nonogram whose clues do not tell the order of the runs."""

from collections import Counter
from functools import partial

from solver.engine.model import Lit, Model
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.puzzle import Puzzle
from solver.rules import runs

RULES = {
    "row": "The numbers beside a row are the lengths of its runs of shaded cells, in any order. "
    "Runs are at least one cell apart, and a row with no number has none.",
    "column": "The numbers above a column give its runs in the same way.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    shaded = {cell: model.new() for cell in sorted(puzzle.board.cells)}
    for cell, literal in shaded.items():
        model.mark(Atom("shaded", (cell,)), literal)
    for line in runs.lines_of(puzzle):
        rule, cells = line.rule(model), [shaded[cell] for cell in line.cells]
        covers: list[list[Lit]] = [[] for _ in cells]
        for length, count in Counter(line.runs).items():
            starts = [model.new() for _ in range(len(cells) - length + 1)]
            rule.exactly(count, starts)
            for index, start in enumerate(starts):
                rule.none_of([cells[i] for i in (index - 1, index + length) if 0 <= i < len(cells)], start)
                for covering in covers[index : index + length]:
                    covering.append(start)
        for literal, covering in zip(cells, covers, strict=True):
            rule.exactly(1, [~literal, *covering])
        # This follows from the above, but the search would be slow to find it out.
        rule.exactly(sum(line.runs), cells)


GENRES = (
    Genre(
        id="closed-order",
        name="Closed Order",
        section="Classics",
        printed_as=("closed order",),
        known_by_layout=True,
        layout=runs.LAYOUT,
        build=build,
        check=partial(runs.check, sorted),
        rule_texts=RULES,
        validate=runs.validate,
        impossible=runs.impossible,
        loosens="nonogram",
    ),
)
