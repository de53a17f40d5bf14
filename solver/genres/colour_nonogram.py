"""Colour Nonogram: paint runs of the given lengths and colours, in order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from solver.checks.cells import filled_in
from solver.clues.at_ends import ColouredRuns
from solver.clues.grids import Squares
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.crosses import CROSS_SIGNS
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import COLOURS, coloured
from solver.rules import runs
from solver.rules.run_places import place_run

RULES = {
    "cell": "Paint each cell in one of the clues' colours, or leave it white.",
    "row": "The numbers beside a row are the lengths of its runs, from left to right, each in its number's "
    "colour. Two runs of one colour are at least one white cell apart; runs of different colours may touch.",
    "column": "The numbers above a column give its runs in the same way, from top to bottom.",
}
ASSUMPTIONS = ("The picture is painted cell by cell, with no loose pieces to arrange.",)

Run = tuple[int, str]
"""A length and a colour."""


def runs_of(puzzle: Puzzle, line: runs.Line) -> list[Run]:
    """From the left or the top."""
    return [run for clue in sorted(line.clues) if (run := coloured(puzzle.outside[clue])) and run[0]]


def colours_of(puzzle: Puzzle) -> list[str]:
    used = {run[1] for token in set(puzzle.outside.values()) if (run := coloured(token)) and run[0]}
    return [colour for colour in COLOURS if colour in used]


def _slack(line: runs.Line, wanted: Sequence[Run]) -> int:
    """The cells to spare when the runs are pushed together."""
    return len(line.cells) - sum(line.runs) - sum(first[1] == second[1] for first, second in pairwise(wanted))


def impossible(puzzle: Puzzle) -> Broken | None:
    totals: Counter[tuple[str, str]] = Counter()
    for line in runs.lines_of(puzzle):
        if _slack(line, wanted := runs_of(puzzle, line)) < 0:
            number = line.cells[0][line.name == "column"] + 1
            return Broken(line.name, line.clues, f"The runs of {line.name} {number} do not fit in it.")
        for length, colour in wanted:
            totals[line.name, colour] += length
    for colour in COLOURS:
        if (across := totals["row", colour]) != (down := totals["column", colour]):
            return Broken(
                "row", (), f"The rows' {colour} runs add up to {across}, but the columns' to {down}."
            )
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    lines, colours = [(line, runs_of(puzzle, line)) for line in runs.lines_of(puzzle)], colours_of(puzzle)
    possible = {cell: set(colours) for cell in sorted(puzzle.board.cells)}
    for line, wanted in () if model.explaining else lines:
        in_line = {colour for _, colour in wanted}
        for cell in line.cells:
            possible[cell] &= in_line
    painted: dict[Cell, dict[str, Lit]] = {}
    for cell, left in possible.items():
        painted[cell] = {colour: model.new() if colour in left else FALSE for colour in colours}
        model.rule("cell", at=[cell]).at_most_one(painted[cell].values())
        for colour, literal in painted[cell].items():
            model.mark(Atom("written", (cell,), colour), literal)
    for line, wanted in lines:
        _paint_runs(model, line, wanted, painted)


def _paint_runs(
    model: Model, line: runs.Line, wanted: Sequence[Run], painted: Mapping[Cell, Mapping[str, Lit]]
) -> None:
    rule = line.rule(model)
    if (slack := _slack(line, wanted)) < 0:
        rule.any_of([])
        return
    covers: dict[str, list[list[Lit]]] = {colour: [[] for _ in line.cells] for colour in painted[0, 0]}
    starts = (1 << slack + 1) - 1
    earlier: list[Lit] = []
    for (length_before, colour_before), (length, colour) in pairwise([(0, ""), *wanted]):
        distance = length_before + (colour == colour_before)
        starts <<= distance
        earlier = place_run(model, starts, length, earlier, distance, covers[colour])
    for colour, by_cell in covers.items():
        for cell, covering in zip(line.cells, by_cell, strict=True):
            rule.exactly(1, [~painted[cell][colour], *covering])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    painted, broken = filled_in(puzzle, marks, colours_of(puzzle), "cell")
    for line in runs.lines_of(puzzle):
        drawn = [(len(list(run)), colour) for colour, run in groupby(map(painted.get, line.cells)) if colour]
        if drawn != (wanted := runs_of(puzzle, line)):
            # More paint can lengthen a run and add others, but it cannot reorder what is there.
            ahead = (colour for length, colour in wanted for _ in range(length))
            in_order = all(painted[cell] in ahead for cell in line.cells if cell in painted)
            may_grow = in_order and sum(length for length, _ in drawn) < sum(line.runs)
            has, needs = (
                ", ".join(f"{n} {colour}" for n, colour in each) or "none" for each in (drawn, wanted)
            )
            message = f"The runs in this {line.name} are: {has}. Its clue asks for: {needs}."
            broken.append(Broken(line.name, (*line.cells, *line.clues), message, unfinished=may_grow))
    return broken


def _by_name(puzzle: Puzzle, marks: Marks) -> Marks:
    """Shading is black, white is no paint, and a colour may be cut short while no other begins that way."""
    colours, written = colours_of(puzzle), []
    for row, column, text in (*marks.written, *((*cell, COLOURS[0]) for cell in marks.shaded)):
        meant = [colour for colour in (*colours, "white") if colour.startswith(text.lower())]
        if meant != ["white"]:
            written.append((row, column, meant[0] if len(meant) == 1 else text))
    return Marks(written=tuple(written))


GENRES = (
    Genre(
        id="colour-nonogram",
        name="Colour Nonogram",
        section="Shading",
        printed_as=tuple(
            f"{colour} {name}"
            for colour in ("colour", "color")
            for name in ("nonogram", "nonograms", "paint by numbers")
        ),
        known_by_layout=True,
        layout=Layout(Squares(max_size=50), ColouredRuns(), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        writable=colours_of,
        validate=runs.validate,
        impossible=impossible,
        tidy=_by_name,
        crosses=lambda puzzle: CROSS_SIGNS | {"white"},
    ),
)
