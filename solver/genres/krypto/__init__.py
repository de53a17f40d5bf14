"""Krypto: a crossword in which each letter has been replaced by a number."""

from string import ascii_uppercase

from solver.checks.cells import still_empty
from solver.checks.cipher import decoded, numbered, require_code, with_key_applied
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters, Numbers
from solver.clues.layout import Layout
from solver.engine.model import TRUE, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.genres.krypto.cipher import fitting, somewhere, state_fact
from solver.genres.krypto.facts import Fact
from solver.genres.krypto.options import DICTIONARY, FACTS, WORDS, told
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.cipher import each_among, new_key
from solver.rules.slots import stretches
from solver.rules.words import CellLetters, show

RULES = {
    "code": "Write a letter in each numbered cell. The same number always stands for the same letter.",
    "distinct": "Different numbers stand for different letters.",
    "given": "The printed letters stay as they are.",
    "words": "Each known word fills a stretch of cells, across or down.",
    "facts": "Each fact about the letters holds.",
    "dictionary": "If a dictionary is given, every stretch of two or more cells holds one of its words, or "
    "a known word.",
}


def _entries(puzzle: Puzzle) -> list[tuple[Cell, ...]]:
    return [tuple(cells) for _, cells in stretches(puzzle.board) if len(cells) > 1]


def validate(puzzle: Puzzle) -> None:
    require_code(puzzle)
    numbers = set(numbered(puzzle).values())
    for fact in told(puzzle).facts:
        if fact.kind == "key" and str(fact.number) not in numbers:
            raise InputError(f"facts: {fact.text[:80]!r} speaks of {fact.number}, which is not in the grid")


def impossible(puzzle: Puzzle) -> Broken | None:
    lengths = list(map(len, _entries(puzzle)))
    if placeless := [word for word in told(puzzle).words if len(word) not in lengths]:
        return Broken("words", (), f"No stretch of cells is just as long as {placeless[0]}.")
    if any(fact.kind == "words" and fact.number != len(lengths) for fact in told(puzzle).facts):
        return Broken("facts", (), f"The grid has {len(lengths)} words, which is not what the facts say.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    key = new_key(model, set(numbered(puzzle).values()))
    letters: CellLetters = {}
    for cell, token in puzzle.clues.items():
        letters[cell] = key.get(token, {token: TRUE})
        if model.explaining:
            letters[cell] = {letter: model.new() for letter in ascii_uppercase}
            model.rule("code", at=[cell]).exactly(1, letters[cell].values())
            rule = model.clue("code", cell)
            for letter, literal in key.get(token, {}).items():
                rule.same(literal, letters[cell][letter])
        show(puzzle, model, cell, letters[cell])
    entries, (words, facts, dictionary) = _entries(puzzle), told(puzzle)
    fits = fitting(puzzle, model, entries, words)
    for word in words:
        somewhere(model.rule("words"), letters, word, [entry for entry in entries if word in fits[entry]])
    for fact in facts:
        state_fact(model.rule("facts"), fact, key, letters, entries)
    if dictionary:
        each_among(model, "dictionary", letters, fitting(puzzle, model, entries, dictionary))


def _measure(fact: Fact, text: str, words: list[str]) -> int:
    """The fact's number as it really is, in a full grid whose letters are `text`."""
    having = sum(not set(word).isdisjoint(fact.letters) for word in words)
    cells, *others = map(text.count, fact.letters or " ")
    counts = {"with": having, "without": len(words) - having, "cells": cells, "more": cells - sum(others)}
    return (counts | {"letters": len(set(text)), "words": len(words)})[fact.kind]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    known, facts, dictionary = told(puzzle)
    values, broken = decoded(puzzle, marks)
    key = {cell: (number, values[cell]) for cell, number in numbered(puzzle).items() if cell in values}
    spelt = {entry: "".join(values.get(cell, EMPTY) for cell in entry) for entry in _entries(puzzle)}
    for entry, word in spelt.items():
        if dictionary and EMPTY not in word and word not in dictionary:
            broken.append(Broken("dictionary", entry, f"{word} is not in the dictionary."))
    blank, words = still_empty(puzzle, values, "code"), list(spelt.values())
    if left := [word for word in known if word not in words]:
        broken.append(Broken("words", (), f"Not in the grid: {', '.join(left)}.", unfinished=bool(blank)))
    for fact in facts:
        if fact.kind == "key":
            cells = tuple(
                at for at, (n, letter) in key.items() if int(n) == fact.number and letter != fact.letters
            )
            broken += [Broken("facts", cells, f"This does not hold: {fact.text}.")] if cells else []
        elif not blank and _measure(fact, "".join(values.values()), words) != fact.number:
            broken.append(Broken("facts", (), f"This does not hold: {fact.text}."))
    return broken + blank


GENRES = (
    Genre(
        id="krypto",
        name="Krypto",
        section="Words",
        printed_as=("krypto",),
        layout=Layout(
            Squares(max_size=25, ragged=True, written_over=True),
            Numbers(range(1, 27)),
            Letters(),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "Nothing is known of the language. With too few words and facts, and no dictionary, there are "
            "many solutions.",
            "A letter is used as many times as it has cells, so a crossing counts once.",
            "Letters are both missing from a word that has neither of them.",
            "A printed letter may also be what one of the numbers stands for.",
        ),
        options=(WORDS, FACTS, DICTIONARY),
        writable=lambda puzzle: tuple(ascii_uppercase),
        validate=validate,
        impossible=impossible,
        tidy=with_key_applied,
    ),
)
