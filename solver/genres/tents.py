"""Tents: each tree has a tent of its own beside it, and tents never touch."""

from collections.abc import Collection, Iterator

from solver.checks.cells import miscounted, shaded_among, shading_only, touching
from solver.clues.at_ends import Counts
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.explain.phrases import Phrases
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import TREE
from solver.rules.shading import never_touching, shade

RULES = {
    "pair": "Give each tree a tent of its own, in an empty cell that shares a side with it. "
    "Shade a cell for a tent.",
    "apart": "Tents never touch, not even at a corner.",
    "count": "A number counts the tents in its row or column.",
}


def _counts(puzzle: Puzzle) -> Iterator[tuple[Cell, int, list[Cell]]]:
    """The place of each, its number and its line."""
    board = puzzle.board
    for (row, column), number in puzzle.outside.items():
        yield (
            (row, column),
            int(number),
            board.rows[row] if 0 <= row < board.height else board.columns[column],
        )


def impossible(puzzle: Puzzle) -> Broken | None:
    for side, margin in puzzle.margins.items():
        total, trees = sum(int(number) for numbers in margin for number in numbers), len(puzzle.clues)
        if total > trees or (total < trees and all(margin)):
            return Broken("count", (), f"The {side} numbers add up to {total}, but there are {trees} trees.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, sites = puzzle.board, set(puzzle.board.cells)
    if not model.explaining:
        sites = {near for tree in puzzle.clues for near in board.neighbours(tree)}
        sites.difference_update(*(line for _, number, line in _counts(puzzle) if not number))
    tents = shade(model, sites.difference(puzzle.clues))
    ties: dict[Cell, list[Lit]] = {cell: [] for cell in tents}
    for tree in puzzle.clues:
        own = {near: model.new() for near in board.neighbours(tree) if near in tents}
        model.clue("pair", tree).exactly(1, own.values())
        for near, tie in own.items():
            ties[near].append(tie)
    for cell, tent in tents.items():
        model.rule("pair", at=[cell]).exactly(1, [~tent, *ties[cell]])
    never_touching(model, "apart", board, tents)
    for end, number, line in _counts(puzzle):
        model.clue("count", end).exactly(number, [tents[cell] for cell in line if cell in tents])


def _pairs(puzzle: Puzzle, tents: Collection[Cell]) -> dict[Cell, Cell]:
    """As many trees as can be, each with its tent."""
    pairs: dict[Cell, Cell] = {}

    def finds_tree(tent: Cell, tried: set[Cell]) -> bool:
        for tree in puzzle.board.neighbours(tent):
            if tree in puzzle.clues and tree not in tried:
                tried.add(tree)
                if tree not in pairs or finds_tree(pairs[tree], tried):
                    pairs[tree] = tent
                    return True
        return False

    for tent in sorted(tents):
        finds_tree(tent, set())
    return pairs


def tell_pair(step: Step, words: Phrases) -> str:
    cells, trees = words.places(step.found), [rule.clue for rule in step.rules if rule.clue is not None]
    if step.found[0].holds and trees:
        return f"{since(step, words)}{words.clue(trees[0])} can have its tent only at {cells}"
    free = "free " * bool(trees)
    return (
        f"{since(step, words)}no {free}tree is beside {words.places(step.found, 'or')}, so no tent goes there"
    )


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    tents, broken = shaded_among(
        marks, board.cells.difference(puzzle.clues), "pair", "No tent can stand here."
    )
    pairs = _pairs(puzzle, tents)
    for tent in sorted(tents.difference(pairs.values())):
        broken.append(Broken("pair", (tent,), "No tree is left for this tent."))
    if bare := tuple(tree for tree in puzzle.clues if tree not in pairs):
        broken.append(Broken("pair", bare, "These trees have no tent.", unfinished=True))
    for end, number, line in _counts(puzzle):
        broken += miscounted(tents, (*line, end), number, "count", "Tents in this line")
    return broken + touching(board, tents, COMPASS_STEPS, "apart", "These tents touch.")


GENRES = (
    Genre(
        id="tents",
        name="Tents",
        section="Popular",
        printed_as=("tents", "tents and trees", "trees and tents"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=40), Symbols((TREE,)), Counts(), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"pair": tell_pair, "apart": "Tents never touch, and {given}, so {found}"}),
        assumptions=("A line with no number may hold any count of tents.",),
        impossible=impossible,
        tidy=shading_only,
    ),
)
