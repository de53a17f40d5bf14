"""Crisscross: fit a list of words into a crossword grid."""

from collections import Counter, defaultdict

from solver.checks.cells import filled_in, still_empty
from solver.clues.banks import Words
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.phrases import Phrases, cell_list
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.slots import Direction, stretches

RULES = {
    "cell": "Write one letter in each white cell.",
    "given": "The printed letters stay as they are. A word printed in full need not be in the list.",
    "slot": "Every stretch of two or more cells, across or down, holds a listed word.",
    "word": "Each listed word is used once. Those listed as across or as down go that way.",
}
_MOST_WORDS_NAMED = 4
_EITHER_WAY = "words"


def _listed(puzzle: Puzzle) -> Counter[tuple[str, str]]:
    return Counter((bank, word) for bank, words in puzzle.banks.items() for word in words)


def slots_of(puzzle: Puzzle) -> list[tuple[Direction, list[Cell]]]:
    """The stretches that take a word from the lists."""
    words = {word for _, word in _listed(puzzle)}
    return [
        (direction, cells)
        for direction, cells in stretches(puzzle.board)
        if len(cells) > 1
        if not all(cell in puzzle.clues for cell in cells)
        or "".join(map(puzzle.tokens.__getitem__, cells)) in words
    ]


def validate(puzzle: Puzzle) -> None:
    if not _listed(puzzle):
        raise InputError('there are no words to fit; list them, as in words = ["oak", "elm"]')
    for cell in sorted(puzzle.board.cells):
        if not any(puzzle.board.neighbours(cell)):
            raise InputError(f"{named(cell, puzzle.board)}: no word passes through this cell")


def impossible(puzzle: Puzzle) -> Broken | None:
    slots = Counter(len(cells) for _, cells in slots_of(puzzle))
    words = Counter(len(word) for _, word in _listed(puzzle).elements())
    for length in sorted(slots.keys() | words.keys()):
        if slots[length] != words[length]:
            message = f"Words of {length} letters: {words[length]} listed, room for {slots[length]}."
            return Broken("word", (), message)
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    listed = _listed(puzzle)
    printed = {} if model.explaining else puzzle.clues
    letters: dict[Cell, dict[str, Lit]] = defaultdict(dict)
    uses: dict[tuple[str, str], list[Lit]] = {entry: [] for entry in listed}
    spellings = []
    for direction, cells in slots_of(puzzle):
        model.budget.check()
        fitting = {
            (bank, word): model.new()
            for bank, word in listed
            if len(word) == len(cells) and bank in (direction, _EITHER_WAY)
            if all(printed.get(cell, letter) == letter for cell, letter in zip(cells, word, strict=True))
        }
        rule = model.rule("slot", at=cells)
        rule.exactly(1, fitting.values())
        for entry, literal in fitting.items():
            uses[entry].append(literal)
        for index, cell in enumerate(cells):
            putting = defaultdict(list)
            for (_, word), literal in fitting.items():
                putting[word[index]].append(literal)
            letters[cell].update({letter: model.new() for letter in putting if letter not in letters[cell]})
            spellings.append((rule, cell, putting))
    for rule, cell, putting in spellings:
        for letter, literal in letters[cell].items():
            rule.exactly(1, [~literal, *putting.get(letter, ())])
    for entry, literals in uses.items():
        model.rule("word").exactly(listed[entry], literals)
    for cell, options in letters.items():
        model.rule("cell", at=[cell]).exactly(1, options.values())
        if cell in puzzle.clues:
            model.clue("given", cell).all_of([options.get(puzzle.clues[cell], FALSE)])
        else:
            for letter, literal in options.items():
                model.mark(Atom("written", (cell,), letter), literal)


def tell_slot(step: Step, words: Phrases) -> str:
    cells = step.rule.at
    known = {fact for fact in step.premises if fact.cell in cells}
    fitting = sorted(
        {
            word
            for _, word in _listed(words.puzzle)
            if len(word) == len(cells)
            and all((word[cells.index(fact.cell)] == fact.atom.text) == fact.holds for fact in known)
        }
    )
    which = (
        f"only {' or '.join(fitting)} fits" if len(fitting) <= _MOST_WORDS_NAMED else "few listed words fit"
    )
    used = "; each word is used once" * any(rule.name == "word" for rule in step.rules)
    return f"{since(step, words)}{which} {cell_list(cells)}{used}, so {words.state(step.found)}"


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    listed = _listed(puzzle)
    unused = listed.copy()
    for direction, cells in slots_of(puzzle):
        if all(cell in values for cell in cells):
            word = "".join(values[cell] for cell in cells)
            entries = [entry for entry in ((direction, word), (_EITHER_WAY, word)) if entry in listed]
            if spare := [entry for entry in entries if unused[entry]]:
                unused[spare[0]] -= 1
            elif entries:
                broken.append(Broken("word", tuple(cells), f"{word} is used too often."))
            else:
                broken.append(Broken("slot", tuple(cells), f"{word} is not listed to go {direction}."))
    if left := [word for _, word in unused.elements()]:
        broken.append(Broken("word", (), f"Not used: {', '.join(left)}.", unfinished=True))
    return broken + still_empty(puzzle, values, "cell")


GENRES = (
    Genre(
        id="crisscross",
        name="Crisscross",
        section="Classics",
        printed_as=(
            *("crisscross", "criss cross", "kriss kross", "krisskross"),
            *("fill in", "fill in crossword", "word fit", "wordfit"),
        ),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=40, ragged=True),
            Letters(),
            Words("words"),
            Words("across"),
            Words("down"),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"slot": tell_slot}),
        validate=validate,
        impossible=impossible,
    ),
)
