"""Words and letter counts in a crossword whose letters are coded as numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from solver.engine.model import FALSE, Lit, Model, Rule
from solver.genres.krypto.facts import Fact
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from solver.rules.cipher import Entry
from solver.rules.words import CellLetters


def _shape(symbols: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(symbols.index, symbols))


def fitting(
    puzzle: Puzzle, model: Model, entries: list[Entry], words: Iterable[str]
) -> dict[Entry, list[str]]:
    """For each entry, the words that repeat letters just as it repeats numbers."""
    by_length = defaultdict(list)
    for word in sorted(words):
        by_length[len(word)].append(word)

    @cache
    def by_shape(length: int) -> dict[tuple[int, ...], list[str]]:
        model.budget.check()
        groups = defaultdict(list)
        for word in by_length[length]:
            groups[_shape(word)].append(word)
        return groups

    def fit(tokens: list[str]) -> list[str]:
        if model.explaining:
            return by_length[len(tokens)]
        printed = [(index, token) for index, token in enumerate(tokens) if token.isalpha()]
        if printed:
            model.budget.check()
            return [word for word in by_length[len(tokens)] if all(word[i] == at for i, at in printed)]
        return by_shape(len(tokens)).get(_shape(tokens), [])

    return {entry: fit([puzzle.tokens[cell] for cell in entry]) for entry in entries}


def somewhere(rule: Rule, letters: CellLetters, word: str, entries: Iterable[Entry]) -> None:
    places = []
    for entry in entries:
        spelling = list(
            dict.fromkeys(letters[cell].get(at, FALSE) for cell, at in zip(entry, word, strict=True))
        )
        places.append(here := rule.model.new())
        rule.all_of(spelling, here)
        rule.all_of([here], *spelling)
    rule.any_of(places)


def state_fact(
    rule: Rule, fact: Fact, key: dict[str, dict[str, Lit]], letters: CellLetters, entries: list[Entry]
) -> None:
    def anywhere(cells: Iterable[Cell], wanted: str) -> Lit:
        sources = list(dict.fromkeys(letters[cell].get(letter, FALSE) for cell in cells for letter in wanted))
        some = rule.model.new()
        rule.any_of(sources, some)
        rule.none_of(sources, ~some)
        return some

    match fact.kind:
        case "key":
            rule.all_of([key[str(fact.number)][fact.letters]])
        case "with":
            rule.exactly(fact.number, [anywhere(entry, fact.letters) for entry in entries])
        case "without":
            rule.exactly(fact.number, [~anywhere(entry, fact.letters) for entry in entries])
        case "cells" | "more":
            signs = zip((1, -1), fact.letters, strict=False)
            terms = [(sign, held.get(letter, FALSE)) for sign, letter in signs for held in letters.values()]
            rule.total(terms, fact.number, fact.number)
        case "letters":
            alphabet = sorted({letter for options in letters.values() for letter in options})
            rule.exactly(fact.number, [anywhere(letters, letter) for letter in alphabet])
        case "words":
            rule.exactly(fact.number - len(entries), [])
