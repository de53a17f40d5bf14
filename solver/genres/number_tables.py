"""Number Tables: cut each string of digits into three numbers, which are the grid's rows and columns."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product

from solver.checks.cells import filled_in, still_empty
from solver.clues.arithmetic import DigitStrings
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.phrases import Phrases, listed
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Entry, Puzzle
from solver.rules.column_arithmetic import DIGITS
from solver.rules.writing import candidates_of, write

RULES = {
    "cell": "Write a digit in each cell.",
    "given": "The printed digits stay as they are.",
    "cut": "Cut each string of digits into three numbers. Each number goes in one row or column.",
    "line": "Each row and each column holds one of those numbers.",
}
ASSUMPTIONS = (
    "A number fills its whole row or column, and reads from the left or from the top.",
    "On a square grid, swapping rows and columns gives a second solution unless a printed digit prevents it.",
)
PARTS = 3


def _strings(puzzle: Puzzle) -> tuple[str, ...]:
    return puzzle.banks.get("strings", ())


def validate(puzzle: Puzzle) -> None:
    if not _strings(puzzle):
        raise InputError("Number Tables needs its rows of digits, under 'strings'")


def _cuts(puzzle: Puzzle, string: str) -> Iterator[list[tuple[int, int]]]:
    """Where each of the three numbers starts and ends."""
    for lengths in product(sorted({puzzle.board.height, puzzle.board.width}), repeat=PARTS):
        if sum(lengths) == len(string):
            yield list(pairwise((0, *accumulate(lengths))))


def impossible(puzzle: Puzzle) -> Broken | None:
    height, width, strings = puzzle.board.height, puzzle.board.width, _strings(puzzle)
    if PARTS * len(strings) != height + width:
        message = f"The strings give {PARTS * len(strings)} numbers, for {height + width} rows and columns."
        return Broken("line", (), message)
    for number, string in enumerate(strings):
        if not any(_cuts(puzzle, string)):
            message = f"{string} has {len(string)} digits, so no three rows or columns can hold it."
            return Broken("cut", (), message, clues=(Entry("strings", number),))
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    digits = write(model, puzzle, DIGITS, candidates_of(model, puzzle, DIGITS), "cell")
    lines = [*puzzle.board.rows, *puzzle.board.columns]
    fillings: list[list[tuple[str, Lit]]] = [[] for _ in lines]
    for index, string in enumerate(_strings(puzzle)):
        rule, cuts = model.clue("cut", Entry("strings", index)), defaultdict(list)
        chosen = [(cut, model.new()) for cut in _cuts(puzzle, string)]
        rule.exactly(1, [literal for _, literal in chosen])
        for cut, literal in chosen:
            for span in cut:
                cuts[span].append(literal)
        for (start, end), making in cuts.items():
            places = {n: model.new() for n, line in enumerate(lines) if len(line) == end - start}
            rule.exactly(1, [~rule.one_of(making), *places.values()])
            for n, literal in places.items():
                fillings[n].append((string[start:end], literal))
    for line, numbers in zip(lines, fillings, strict=True):
        rule = model.rule("line", at=line)
        for place, cell in enumerate(line):
            for digit, held in zip(DIGITS, digits[cell], strict=True):
                rule.exactly(1, [~held, *(literal for number, literal in numbers if number[place] == digit)])


def _by_the_numbers(step: Step, words: Phrases) -> str:
    """Lists what a line may hold, so that the reader can try each."""
    lines = [rule for rule in step.rules if rule.name == "line"]
    conclusion = f"{since(step, words)}{words.state(step.found)}"
    if len(step.rules) > 1 or not lines:
        tried = listed(dict.fromkeys(map(words.subject, lines))) or "the rows and columns"
        return f"Each string is cut one way, and each part is used once. Try that on {tried}: {conclusion}"
    parts = (
        text[a:b] for text in _strings(words.puzzle) for cut in _cuts(words.puzzle, text) for a, b in cut
    )
    numbers = listed(dict.fromkeys(part for part in parts if len(part) == len(lines[0].at)), "or")
    return f"However the strings are cut, {words.subject(lines[0])} is {numbers}: {conclusion}"


def _can_spell(strings: Sequence[str], numbers: Counter[str], taken: int = 0) -> bool:
    """`taken` numbers are already cut from the first string."""
    if not strings:
        return not numbers
    if taken == PARTS:
        return not strings[0] and _can_spell(strings[1:], numbers)
    return any(
        _can_spell([strings[0][len(number) :], *strings[1:]], numbers - Counter([number]), taken + 1)
        for number in numbers
        if strings[0].startswith(number)
    )


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    held, broken = filled_in(puzzle, marks, DIGITS, "cell")
    full = [line for line in (*puzzle.board.rows, *puzzle.board.columns) if held.keys() >= set(line)]
    numbers = ["".join(held[cell] for cell in line) for line in full]
    for line, number in zip(full, numbers, strict=True):
        if not any(number in string for string in _strings(puzzle)):
            broken.append(Broken("line", tuple(line), f"{number} is part of no string."))
    empty = still_empty(puzzle, held, "cell")
    if not broken and not empty and not _can_spell(_strings(puzzle), Counter(numbers)):
        message = "The rows and columns, three at a time, do not make up the strings."
        broken.append(Broken("cut", tuple(sorted(held)), message))
    return broken + empty


GENRES = (
    Genre(
        id="number-tables",
        name="Number Tables",
        section="Numbers",
        printed_as=("number tables",),
        layout=Layout(Squares(max_size=15), Numbers(range(10)), DigitStrings("strings"), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(dict.fromkeys(("cut", "line"), _by_the_numbers)),
        assumptions=ASSUMPTIONS,
        validate=validate,
        impossible=impossible,
    ),
)
