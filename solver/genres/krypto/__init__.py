"""Krypto: a crossword in which each letter has been replaced by a number."""

from collections import defaultdict
from dataclasses import replace
from string import ascii_uppercase

from solver.checks.cells import filled_in, still_empty
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters, Numbers
from solver.clues.layout import Layout
from solver.engine.model import TRUE, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.genres.krypto.cipher import each_among, fitting, somewhere, state_fact
from solver.genres.krypto.facts import Fact
from solver.genres.krypto.options import DICTIONARY, FACTS, WORDS, told
from solver.puzzle.board import Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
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


def _numbered(puzzle: Puzzle) -> dict[Cell, str]:
    return {cell: token for cell, token in puzzle.clues.items() if token.isdecimal()}


def validate(puzzle: Puzzle) -> None:
    if blank := puzzle.board.cells - puzzle.clues.keys():
        raise InputError(
            f"{named(min(blank), puzzle.board)}: a cell needs a number or a letter, or # if black"
        )
    numbers = set(_numbered(puzzle).values())
    if not numbers:
        raise InputError("the grid has no numbers to decode")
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
    numbers = sorted(set(_numbered(puzzle).values()), key=int)
    key = {number: {letter: model.new() for letter in ascii_uppercase} for number in numbers}
    for options in key.values():
        model.rule("code").exactly(1, options.values())
    for letter in ascii_uppercase:
        # Where every letter has a number, saying so saves a search among pigeonholes.
        least = int(len(key) == len(ascii_uppercase))
        model.rule("distinct").between([options[letter] for options in key.values()], least, 1)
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
    numbered, (known, facts, dictionary) = _numbered(puzzle), told(puzzle)
    blanked = puzzle.with_tokens(dict.fromkeys(numbered, EMPTY))
    values, broken = filled_in(blanked, marks, tuple(ascii_uppercase), "code")
    key = {cell: (number, values[cell]) for cell, number in numbered.items() if cell in values}
    for rule, side, fault in (("code", 0, "stands for"), ("distinct", 1, "is written for")):
        partners = defaultdict(set)
        for pair in key.values():
            partners[pair[side]].add(pair[1 - side])
        for symbol in (symbol for symbol, others in partners.items() if len(others) > 1):
            cells = tuple(cell for cell, pair in key.items() if pair[side] == symbol)
            broken.append(Broken(rule, cells, f"{symbol} {fault} {' and '.join(sorted(partners[symbol]))}."))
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


def _with_key_applied(puzzle: Puzzle, marks: Marks) -> Marks:
    """The answer is the key, so a letter need be written at only one of its number's cells."""
    numbered = _numbered(puzzle)
    key = {numbered[r, c]: text for r, c, text in marks.written if (r, c) in numbered and text.isalpha()}
    done = {(r, c) for r, c, _ in marks.written}
    implied = (
        (*cell, key[number]) for cell, number in numbered.items() if number in key and cell not in done
    )
    return replace(marks, written=tuple(sorted((*marks.written, *implied))))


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
        tidy=_with_key_applied,
    ),
)
