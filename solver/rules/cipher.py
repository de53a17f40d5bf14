"""A crossword in which each number stands for a different letter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from string import ascii_uppercase

from solver.engine.model import FALSE, Holds, Lit, Model, Rule
from solver.puzzle.board import Cell
from solver.rules.words import CellLetters

Entry = tuple[Cell, ...]

# The entries that few words fit settle most of the key. Of a long list, the rest is seldom needed.
_WORDS_STATED_AT_ONCE = 20_000


def new_key(model: Model, numbers: Iterable[str]) -> dict[str, dict[str, Lit]]:
    """A literal for each number and letter, under the rules `code` and `distinct`."""
    key = {number: {letter: model.new() for letter in ascii_uppercase} for number in sorted(numbers, key=int)}
    for options in key.values():
        model.rule("code").exactly(1, options.values())
    for letter in ascii_uppercase:
        # Where every letter has a number, saying so saves a search among pigeonholes.
        least = int(len(key) == len(ascii_uppercase))
        model.rule("distinct").between([options[letter] for options in key.values()], least, 1)
    return key


def each_among(
    model: Model,
    rule_name: str,
    letters: CellLetters,
    words: Mapping[Entry, list[str]],
    excused: Mapping[Entry, Lit] | None = None,
) -> None:
    """Each entry is one of its words, unless its literal in `excused` holds."""
    waiting = sorted(words, key=lambda entry: len(words[entry]))

    def state(entries: list[Entry]) -> None:
        room = _WORDS_STATED_AT_ONCE
        for entry in entries:
            when = [~excused[entry]] if excused else []
            _among(model.rule(rule_name, at=entry), [letters[cell] for cell in entry], words[entry], *when)
            waiting.remove(entry)
            if (room := room - len(words[entry])) < 0:
                break

    def spelt(entry: Entry, holds: Holds) -> str:
        return "".join(letter for cell in entry for letter, held in letters[cell].items() if holds(held))

    def veto(holds: Holds) -> bool:
        wrong = [entry for entry in waiting if spelt(entry, holds) not in words[entry]]
        state(wrong)
        return bool(wrong)

    state(list(waiting))
    model.vetoes.append(veto)


def _among(rule: Rule, cells: list[dict[str, Lit]], words: list[str], *when: Lit) -> None:
    chosen = {word: rule.model.new() for word in words}
    for literal in when:
        rule.none_of(chosen.values(), ~literal)
    for index, options in enumerate(cells):
        if options in cells[:index] and all(word[index] == word[cells.index(options)] for word in words):
            continue
        putting = defaultdict(list)
        for word, literal in chosen.items():
            putting[word[index]].append(literal)
        for letter in sorted(options.keys() | putting.keys()):
            rule.exactly(1, [~options.get(letter, FALSE), *putting[letter]], *when)
