"""What a genre may say about how its hints are worded. It need say nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from solver.explain.phrases import Phrases
    from solver.explain.steps import Step
    from solver.puzzle.board import Cell
    from solver.puzzle.marks import Marks
    from solver.puzzle.puzzle import Puzzle

Teller = Callable[["Step", "Phrases"], str | None]
"""Gives a sentence with no full stop, "" if the step goes without saying, or None for the default."""


def goes_without_saying(step: "Step", words: "Phrases") -> str:
    return ""


class Reasoning(NamedTuple):
    """Why a symbol goes in a cell."""

    cell: "Cell"
    text: str
    explanation: str
    rules: tuple[str, ...]
    rings: tuple["Cell", ...] = ()
    is_by_trial: bool = False
    """It says that the other ways fail, and so is given only once a search has proved that."""


@dataclass(frozen=True)
class Wording:
    rules: Mapping[str, str | Teller] = field(default_factory=dict)
    """By the rule's name. In a text, `{subject}` is its clue or line, `{clues}` are all that the step uses,
    and `{found}` is what follows. `{given}` is what is known, and `{since}` is "since ..., " or nothing."""
    noun: str = ""
    """What a shaded cell or a bridge is, such as "ship cell". The layout tells of stars, lamps and tents."""
    shaded: str = ""
    unshaded: str = "empty"
    """Each follows "is" or "are"."""
    holder: str = "{}"
    """What is said to hold a symbol, from the names of its cells."""
    next_stop: Callable[["Puzzle", "Marks", int], str] | None = None
    """For a scored walk whose stops are numbered: why the stop with this number is where an answer has it."""
    reasoning: Callable[["Puzzle", "Marks", "Marks"], Reasoning | None] | None = None
    """Where people do not reason as the model does: the next mark, given the work and an answer."""
    unspoken_gaps: bool = False
    """Where lines cannot run is not worth a step of its own, as there are too many such places."""
