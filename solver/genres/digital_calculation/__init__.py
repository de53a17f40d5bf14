"""Digital Calculation: blacken the segments whose claims are false, and a true sum shows."""

from collections.abc import Sequence
from functools import partial

from solver.checks.cells import shaded_among, shading_only
from solver.clues.arithmetic import Claims, Segments
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.genres.digital_calculation.sums import claims_of, numbers_of
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.claims import as_printed, is_true
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.segments import FORMS, MIDDLE, Display
from solver.rules.column_arithmetic import DIGITS, add_up, no_leading_zero
from solver.rules.sequences import follow

RULES = {
    "claim": "Blacken each segment whose claim is false, and no other. In a claim, x is the segment's own "
    "digit, and an arrow is the next digit in that direction.",
    "digit": "The black segments draw digits, as on a calculator.",
    "sum": "The last row is the sum of the rows above it.",
    "zero": "No number but 0 itself starts with 0.",
}
ASSUMPTIONS = (
    "The calculation is an addition.",
    "It is the black segments that draw the digits, unless the option says that the white ones do.",
    "6 and 9 have six segments each, and 7 has three.",
    "A segment with a ? has no claim, and may be black or white.",
)
LIT = Option("lit", "flag", "The segments that stay white draw the digits", NO)
WORDING = Wording(
    {
        "claim": "A segment is black just when its claim is false. Test {subject}: {since}{found}",
        "digit": "The segments must draw a digit: {since}{found}",
        "sum": "The rows must add up: {since}{found}",
    },
    shaded="black",
    unshaded="white",
    holder="the digit round {}",
)


def validate(puzzle: Puzzle) -> None:
    claims_of(puzzle)


def _blackened(puzzle: Puzzle, display: Display) -> list[set[Cell]]:
    """For each of 0 to 9."""
    is_lit = puzzle.option(LIT) == YES
    return [{cell for cell, drawn in zip(display, form, strict=True) if drawn != is_lit} for form in FORMS]


def _fits(claim: str, letters: Sequence[str], is_black: Sequence[bool], values: tuple[int, ...]) -> bool:
    return is_true(claim, dict(zip(letters, values, strict=True))) != is_black[values[0]]


def build(puzzle: Puzzle, model: Model) -> None:
    numbers, digits = numbers_of(puzzle), dict[Display, list[Lit]]()
    for display in (display for number in numbers for display in number):
        rule, own = model.rule("digit", at=display), [model.new() for _ in DIGITS]
        rule.exactly(1, digits.setdefault(display, own))
        model.subjects[rule] = f"the digit round {short_name(display[MIDDLE])}"
        model.shown.update((Atom("written", (display[MIDDLE],), text), own[int(text)]) for text in DIGITS)
        forms = _blackened(puzzle, display)
        for cell in display:
            model.mark(Atom("shaded", (cell,)), black := model.new())
            rule.exactly(1, [~black, *(held for held, form in zip(own, forms, strict=True) if cell in form)])
    for cell, named in claims_of(puzzle).items():
        is_black = [cell in form for form in _blackened(puzzle, named["x"])]
        fits = partial(_fits, puzzle.clues[cell], list(named), is_black)
        rule = model.clue("claim", cell)
        model.subjects[rule] = f'"{as_printed(puzzle.clues[cell])}" at {short_name(cell)}'
        follow(
            rule,
            [digits[each] for each in named.values()],
            tuple[int, ...](),
            lambda seen, n: (*seen, n - 1),
            fits,
        )
    *terms, total = ([digits[display] for display in number] for number in numbers)
    add_up(model.rule("sum"), terms, total)
    for number in (*terms, total):
        no_leading_zero(model.rule("zero"), number)


def _shown(puzzle: Puzzle, black: set[Cell]) -> tuple[dict[Display, int], list[Broken]]:
    """The digits that are drawn. One that more shading could turn into another is only so far."""
    shown, broken = {}, []
    for display in (display for number in numbers_of(puzzle) for display in number):
        own, forms = black.intersection(display), _blackened(puzzle, display)
        if own in forms:
            shown[display] = forms.index(own)
        else:
            can_grow = any(own < form for form in forms)
            broken.append(Broken("digit", display, "These segments draw no digit.", unfinished=can_grow))
    return shown, broken


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    black, broken = shaded_among(marks, puzzle.clues, "digit", "Only segments can be blackened.")
    numbers, (shown, faults) = numbers_of(puzzle), _shown(puzzle, black)

    def may_change(*displays: Display) -> bool:
        return any(black.intersection(each) < form for each in displays for form in _blackened(puzzle, each))

    for cell, named in claims_of(puzzle).items():
        if shown.keys() >= set(named.values()):
            holds = is_true(puzzle.clues[cell], {letter: shown[each] for letter, each in named.items()})
            if holds == (cell in black):
                state = "true, but its segment is black" if holds else "false, but its segment is white"
                message = f'"{as_printed(puzzle.clues[cell])}" is {state}.'
                broken.append(Broken("claim", (cell,), message, unfinished=may_change(*named.values())))
    for first, *rest in numbers:
        if rest and shown.get(first) == 0:
            broken.append(Broken("zero", first, "This number starts with 0.", unfinished=may_change(first)))
    if not faults:
        *terms, total = (int("".join(str(shown[each]) for each in number)) for number in numbers)
        if sum(terms) != total:
            message = f"{' + '.join(map(str, terms))} is {sum(terms)}, not {total}."
            broken.append(Broken("sum", tuple(sorted(black)), message, unfinished=may_change(*shown)))
    return broken + faults


def findings(puzzle: Puzzle, marks: Marks) -> dict[str, tuple[str, ...]]:
    shown, _ = _shown(puzzle, set(marks.shaded))
    *terms, total = ("".join(str(shown[each]) for each in number) for number in numbers_of(puzzle))
    return {"sum": (f"{' + '.join(terms)} = {total}",)}


GENRES = (
    Genre(
        id="digital-calculation",
        name="Digital Calculation",
        section="Numbers",
        printed_as=("digital calculation",),
        typed_only=True,
        layout=Layout(Segments(max_size=35), Claims(), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        assumptions=ASSUMPTIONS,
        options=(LIT,),
        validate=validate,
        tidy=shading_only,
        findings=findings,
    ),
)
