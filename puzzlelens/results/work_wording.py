"""The sentences about a person's own work, as it was read from a picture."""

from typing import TYPE_CHECKING

from puzzlelens.results.places import cell_name, cell_names, short_name, side_name
from solver.puzzle.atoms import Atom
from solver.puzzle.doubt import MarkDoubt
from solver.puzzle.puzzle import Puzzle

if TYPE_CHECKING:
    from puzzlelens.results.records import Solved

_NAMES = {"shaded": "shaded", "crossed": "a cross", "wall": "a line", "step": "a line"}


def mark_doubt_line(doubt: MarkDoubt, puzzle: Puzzle) -> str:
    first, last = doubt.cells[0], doubt.cells[-1]
    if doubt.kind == "wall":
        place = f"along {side_name((first, last), puzzle)}"
    else:
        place = (
            f"at {cell_name(first)}" if first == last else f"from {short_name(first)} to {short_name(last)}"
        )
    others = " or ".join(map(_name, doubt.alternatives))
    return f"Unsure of your mark {place}: read as {_name(doubt.read)}, but it may be {others}."


def _name(atom: Atom | None) -> str:
    if atom and atom.kind == "bridge":
        return "a bridge" if atom.text == "1" else "a second bridge"
    return _NAMES.get(atom.kind, atom.text) if atom else "nothing"


def correction_lines(solved: "Solved") -> list[str]:
    if not solved.answer or solved.status != "unique":
        return []
    if not solved.mistakes:
        return ["No mistake was found in your work."]
    right = {(row, column): text for row, column, text in solved.solution.written} if solved.solution else {}
    own = {(row, column): text for row, column, text in solved.answer.written}
    digits = [cell for cell in solved.mistakes if cell in own and cell in right]
    lines = [f"Your {own[cell]} at {cell_name(cell)} should be {right[cell]}." for cell in digits]
    rest = [cell for cell in solved.mistakes if cell not in digits]
    return lines + [f"Your work is wrong at {cell_names(rest, solved.puzzle)}."] * bool(rest)
