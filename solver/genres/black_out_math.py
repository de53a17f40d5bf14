"""Black-Out Math: black out two cells of each row, and leave a true equation."""

import ast
import operator
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, groupby

from solver.checks.cells import shaded_off_board
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers, Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import SIGNS

RULES = {
    "two": "Black out exactly two cells in each row.",
    "equation": "What is left of the row is a true equation. Brackets are worked out first, then "
    "multiplication and division, then addition and subtraction.",
}
ASSUMPTIONS = (
    "Digits with only black cells between them join into one number.",
    "Division is exact: a fraction is kept as it is, and never rounded.",
    "No number but 0 itself begins with 0, unless the option allows it.",
    "One equals sign is left, every other sign stands between two values, and no times sign is implied.",
)
LEADING_ZEROS = Option("leading_zeros", "flag", "A number may begin with 0", NO)
BLACK_CELLS = 2
_SHORTEST_EQUATION = 3


def validate(puzzle: Puzzle) -> None:
    if puzzle.board.width < (least := _SHORTEST_EQUATION + BLACK_CELLS):
        raise InputError(f"a row needs at least {least} cells, to leave an equation when two are black")


def impossible(puzzle: Puzzle) -> Broken | None:
    for number, row in enumerate(puzzle.grid):
        if "equals" not in row:
            return Broken(
                "equation", tuple(puzzle.board.rows[number]), f"Row {number + 1} has no equals sign."
            )
    return None


def _sum(ahead: list[str]) -> Fraction:
    """This and the next two take what they read off the front of `ahead`."""
    value = _product(ahead)
    while ahead[0] in ("plus", "minus"):
        value += _product(ahead) if ahead.pop(0) == "plus" else -_product(ahead)
    return value


def _product(ahead: list[str]) -> Fraction:
    value = _factor(ahead)
    while ahead[0] in ("times", "divide"):
        value *= _factor(ahead) if ahead.pop(0) == "times" else 1 / _factor(ahead)
    return value


def _factor(ahead: list[str]) -> Fraction:
    if (token := ahead.pop(0)) != "open":
        return Fraction(int(token))
    value = _sum(ahead)
    if ahead.pop(0) != "close":
        raise ValueError("a bracket is left open")
    return value


def _balances(tokens: Sequence[str], leading_zeros: bool) -> bool:
    ahead: list[str] = []
    for are_digits, alike in groupby([*tokens, "end"], str.isdecimal):
        run = list(alike)
        ahead += ["".join(run)] if are_digits else run
    if not leading_zeros and any(token[0] == "0" and token != "0" for token in ahead):
        return False
    try:
        left = _sum(ahead)
        return ahead.pop(0) == "equals" and left == _sum(ahead) and ahead == ["end"]
    except (ValueError, ZeroDivisionError):
        return False


def build(puzzle: Puzzle, model: Model) -> None:
    leading_zeros = puzzle.option(LEADING_ZEROS) == YES
    for row in puzzle.board.rows:
        model.budget.check()
        black = {cell: model.new() for cell in row}
        model.rule("two", at=row).exactly(BLACK_CELLS, black.values())
        ways = {
            pair: model.new()
            for pair in combinations(row, BLACK_CELLS)
            if _balances([puzzle.clues[cell] for cell in row if cell not in pair], leading_zeros)
        }
        # A row is one clue, which is named by its equals sign.
        rule = model.clue("equation", max(row, key=lambda cell: puzzle.clues[cell] == "equals"))
        rule.exactly(1, ways.values())
        for cell, literal in black.items():
            model.mark(Atom("shaded", (cell,)), literal)
            rule.exactly(1, [~literal, *(way for pair, way in ways.items() if cell in pair)])


_AS_PYTHON = SIGNS | {"minus": "-", "times": "*"}
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_SIDE = r"\(*[0-9]+\)*(?:[-+*/]\(*[0-9]+\)*)*"
_NEEDLESS_ZEROS = r"\b0+(?=[0-9])"


def _worth(node: ast.expr) -> Fraction:
    if isinstance(node, ast.BinOp):
        return Fraction(_OPERATIONS[type(node.op)](_worth(node.left), _worth(node.right)))
    return Fraction(ast.literal_eval(node))


def _fault(text: str, leading_zeros: bool) -> str | None:
    """Python's own parser reads the sides, so that the checker owes nothing to the model's."""
    if not re.fullmatch(f"{_SIDE}={_SIDE}", text):
        return "is not an equation"
    if (plain := re.sub(_NEEDLESS_ZEROS, "", text)) != text and not leading_zeros:
        return "has a number that begins with 0"
    try:
        left, right = (_worth(ast.parse(side, mode="eval").body) for side in plain.split("="))
    except SyntaxError:
        return "has a bracket with no partner"
    except ZeroDivisionError:
        return "divides by 0"
    return None if left == right else f"has {left} on the left and {right} on the right"


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken, shaded = shaded_off_board(puzzle, marks, "two"), set(marks.shaded)
    for row in puzzle.board.rows:
        left = [puzzle.clues[cell] for cell in row if cell not in shaded]
        text = "".join(_AS_PYTHON.get(token, token) for token in left)
        if (black := len(row) - len(left)) != BLACK_CELLS:
            message = f"Black cells in this row: {black}, not {BLACK_CELLS}."
            broken.append(Broken("two", tuple(row), message, unfinished=black < BLACK_CELLS))
        elif fault := _fault(text, puzzle.option(LEADING_ZEROS) == YES):
            shown = "".join(SIGNS.get(token, token) for token in left)
            broken.append(Broken("equation", tuple(row), f"{shown} {fault}."))
    return broken


GENRES = (
    Genre(
        id="black-out-math",
        name="Black-Out Math",
        section="Shading",
        printed_as=("black out math", "blackout math", "black out maths", "blackout maths"),
        layout=Layout(
            Squares(max_size=25, full=True), Symbols(tuple(SIGNS)), Numbers(range(10)), marks=("shaded",)
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        options=(LEADING_ZEROS,),
        validate=validate,
        impossible=impossible,
    ),
)
