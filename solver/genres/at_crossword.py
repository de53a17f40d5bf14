"""@ Crossword: fill a whole grid with words that are listed in crossing pairs."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

from solver.atoms import Atom
from solver.board import Cell
from solver.checks import filled_in, still_empty
from solver.errors import InputError
from solver.genre import Genre
from solver.layout import Bank, Layout
from solver.marks import Marks
from solver.model import Lit, Model
from solver.options import YES, Option
from solver.puzzle import Puzzle
from solver.results import Broken
from solver.rules.slots import DIRECTIONS, windows
from solver.rules.words import Placement, placements, spell
from solver.strokes import Step, step_between
from solver.word_checks import ACROSS, DOWN, Line, each_way, readings

RULES = {
    "cell": "Write one letter in every cell. Each is part of a word across, a word down, or both.",
    "given": "The printed letters stay as they are.",
    "all-printed": "A letter that is printed anywhere is printed wherever it occurs, unless the option "
    "all_printed is off.",
    "pair": "In each listed pair the first word reads across, the second reads down, and the two cross. "
    "Words that run the same way never share a cell.",
    "crossings": "Every word crosses at least two others.",
    "bars": "A bar stands before and after each word, except at the edge of the grid, and nowhere else.",
}
ALL_PRINTED = Option("all_printed", "flag", "A printed letter is printed wherever it occurs", YES)
_MOST_PAIRS = 60
_LEAST_CROSSINGS = 2


def _pairs(puzzle: Puzzle) -> list[list[str]]:
    return [pair.split("@") for pair in puzzle.banks.get("pairs", ())]


def _used_up(puzzle: Puzzle) -> set[str]:
    """The letters that may not be written."""
    return set(puzzle.clues.values()) if puzzle.option(ALL_PRINTED) == YES else set()


def validate(puzzle: Puzzle) -> None:
    if not (pairs := _pairs(puzzle)):
        raise InputError(
            'there are no words; list them with the across word first, as in pairs = ["oak@ash"]'
        )
    if len(pairs) > _MOST_PAIRS:
        raise InputError(f"pairs has {len(pairs)} entries; the limit for this genre is {_MOST_PAIRS}")


def impossible(puzzle: Puzzle) -> Broken | None:
    across, down = (Counter("".join(words)) for words in zip(*_pairs(puzzle), strict=True))
    size, printed = len(puzzle.board.cells), Counter(puzzle.clues.values())
    if (across | down).total() > size:
        return Broken("pair", (), "The words have too many letters for the grid.")
    if (across + down).total() - _LEAST_CROSSINGS * len(_pairs(puzzle)) < size:
        return Broken("cell", (), "The words have too few letters to fill the grid.")
    for letter in sorted(_used_up(puzzle)):
        if printed[letter] < (across | down)[letter]:
            message = (
                f"The words need more of {letter} than is printed. If that is meant, turn all_printed off."
            )
            return Broken("all-printed", (), message)
    return None


def _crossing(model: Model, own: list[Placement], others: list[Placement]) -> None:
    through = defaultdict(list)
    for word, cells, chosen in others:
        for cell, letter in zip(cells, word, strict=True):
            through[cell, letter].append(chosen)
    rule = model.rule("pair")
    rule.exactly(1, [placement.chosen for placement in own])
    for word, cells, chosen in own:
        rule.any_of([other for spot in zip(cells, word, strict=True) for other in through[spot]], chosen)


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    layers: tuple[list[Placement], list[Placement]] = ([], [])
    for pair in _pairs(puzzle):
        across, down = (
            placements(puzzle, model, word, windows(board, len(word), direction))
            for word, direction in zip(pair, DIRECTIONS, strict=True)
        )
        for layer, own, others in zip(layers, (across, down), (down, across), strict=True):
            _crossing(model, own, others)
            layer.extend(own)
    used_up = _used_up(puzzle)
    for cell, letters in spell(puzzle, model, [*layers[0], *layers[1]], "pair").items():
        model.rule("cell", at=[cell]).exactly(1, letters.values())
        if cell not in puzzle.clues:
            model.rule("all-printed", at=[cell]).none_of(
                held for at, held in letters.items() if at in used_up
            )
    covers: list[dict[Cell, Lit]] = []
    ending: dict[Step, list[Lit]] = defaultdict(list)
    for layer, (y, x) in zip(layers, ((0, 1), (1, 0)), strict=True):
        over: dict[Cell, list[Lit]] = {cell: [] for cell in sorted(board.cells)}
        for _, cells, chosen in layer:
            for cell in cells:
                over[cell].append(chosen)
            ending[(cells[0][0] - y, cells[0][1] - x), cells[0]].append(chosen)
            ending[cells[-1], (cells[-1][0] + y, cells[-1][1] + x)].append(chosen)
        covers.append({cell: model.rule("pair", at=[cell]).one_of(over[cell]) for cell in over})
    for layer, crossed in zip(layers, reversed(covers), strict=True):
        for _, cells, chosen in layer:
            rule = model.rule("crossings", at=cells)
            rule.between(map(crossed.__getitem__, cells), _LEAST_CROSSINGS, len(cells), chosen)
    for cover, words in zip(covers, zip(*_pairs(puzzle), strict=True), strict=True):
        model.rule("pair").exactly(sum(map(len, words)), cover.values())
    for side in board.sides:
        model.mark(Atom("wall", side), bar := model.new())
        rule = model.rule("bars", at=side)
        rule.any_of(ending[side], bar)
        rule.none_of(ending[side], ~bar)


def _layouts(puzzle: Puzzle, letters: dict[Cell, str]) -> list[list[Line]]:
    """The ways to read every pair in a full grid."""
    options = [
        [
            (first, second)
            for first in readings(letters, across, [ACROSS])
            for second in readings(letters, down, [DOWN])
            if not set(first).isdisjoint(second)
        ]
        for across, down in _pairs(puzzle)
    ]

    def apart(pairs: list[tuple[Line, Line]]) -> bool:
        return all(set(pairs[-1][way]).isdisjoint(pair[way]) for pair in pairs[:-1] for way in (0, 1))

    return [[line for pair in pairs for line in pair] for pairs in each_way(sorted(options, key=len), apart)]


def _faults(puzzle: Puzzle, lines: list[Line], drawn: set[Step]) -> list[Broken]:
    uses = Counter(cell for line in lines for cell in line)
    broken = [
        Broken("crossings", line, "This word crosses only one other.")
        for line in lines
        if sum(uses[cell] > 1 for cell in line) < _LEAST_CROSSINGS
    ]
    if idle := tuple(sorted(puzzle.board.cells - uses.keys())):
        broken.append(Broken("cell", idle, "These letters are in no word."))
    bars = _bars(puzzle, lines)
    broken += [Broken("bars", side, "No word starts or ends at this bar.") for side in sorted(drawn - bars)]
    if left := tuple(sorted({cell for side in bars - drawn for cell in side})):
        broken.append(Broken("bars", left, "Some words still lack a bar.", unfinished=True))
    return broken


def _bars(puzzle: Puzzle, lines: list[Line]) -> set[Step]:
    ends = (end for line in lines for end in ((line[0], line[1]), (line[-1], line[-2])))
    beyond = (step_between((r, c), (2 * r - y, 2 * c - x)) for (r, c), (y, x) in ends)
    return set(beyond).intersection(puzzle.board.sides)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, tuple(ascii_uppercase), "cell")
    used_up = _used_up(puzzle)
    if extra := tuple(cell for cell in values if values[cell] in used_up and cell not in puzzle.clues):
        broken.append(Broken("all-printed", extra, "This letter is already printed wherever it occurs."))
    drawn, sides = {step_between(*wall) for wall in marks.walls}, set(puzzle.board.sides)
    broken += [Broken("bars", wall, "A bar must part two neighbouring cells.") for wall in drawn - sides]
    if blank := still_empty(puzzle, values, "cell"):
        return broken + blank
    unread = [Broken("pair", (), "The pairs cannot all be read, each crossing, with no overlap.")]
    each = (_faults(puzzle, lines, drawn & sides) for lines in _layouts(puzzle, values))
    return broken + min(
        each, key=lambda faults: (sum(not f.unfinished for f in faults), len(faults)), default=unread
    )


def _without_idle_bars(puzzle: Puzzle, marks: Marks) -> Marks:
    """The border needs no bars. Nor does a side between letters of two words that run along it."""
    cells = puzzle.board.cells
    walls = {step_between(a, b) for a, b in marks.walls if (a in cells) == (b in cells)}
    values, _ = filled_in(puzzle, marks, tuple(ascii_uppercase), "cell")
    for lines in _layouts(puzzle, values) if walls and len(values) == len(cells) else ():
        bars, within = _bars(puzzle, lines), {side for line in lines for side in pairwise(line)}
        if bars <= walls <= set(puzzle.board.sides) - within and not _faults(puzzle, lines, bars):
            return replace(marks, walls=tuple(sorted(bars)))
    return replace(marks, walls=tuple(sorted(walls)))


GENRES = (
    Genre(
        id="at-crossword",
        name="@ Crossword",
        section="Words",
        printed_as=("at crossword",),
        layout=Layout(
            marks=("written", "walls"), max_size=15, letters=True, banks=(Bank("pairs", "crossings"),)
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=("A word that is listed twice goes in twice.",),
        options=(ALL_PRINTED,),
        validate=validate,
        impossible=impossible,
        tidy=_without_idle_bars,
    ),
)
