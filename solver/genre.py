"""A genre is one passive record. The engine, the readers and the page work from it alone."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Literal

from solver.clues.banks import SymbolRange, Words
from solver.clues.extras import ExtraRules, rules_in
from solver.clues.layout import Layout
from solver.engine.budget import Budget
from solver.engine.matches import Match
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.puzzle.atoms import Atom, atoms_of
from solver.puzzle.board import Board, Cell
from solver.puzzle.crosses import CROSS_SIGNS
from solver.puzzle.letters import letters_of
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Arrangement, Attempt, Ring, Silhouette

if TYPE_CHECKING:
    from solver.engine.model import Model


@dataclass(frozen=True)
class Draft:
    """A random solution, with every clue that could be printed for it."""

    solution: Marks
    clues: dict[Cell, str]
    """Those that the generator should try hardest to drop come first."""


@dataclass(frozen=True)
class Laying:
    """How a genre with no cells lays its pieces in a silhouette."""

    pieces: tuple[str, ...]
    """Unless the puzzle lists its own."""
    lay: Callable[[Puzzle, Budget, Sequence[Ring]], Attempt]
    """Keeps the pieces that are already placed."""
    invent: Callable[[Puzzle, Random, bool], tuple[Silhouette, Arrangement]] | None = None
    """The flag asks for pieces that are slid along one another."""
    otherwise: tuple[str, ...] = ()
    """The genres that are meant when a puzzle lists no pieces, and this one has none of its own."""


@dataclass(frozen=True)
class Scoring:
    """How a genre ranks the answers that break no rule. Its model must rank them alike."""

    score: Callable[[Puzzle, Marks], int]
    """In plain Python, as `Genre.check` is."""
    unit: str = "point"
    fewest: bool = False
    """The lowest score is the best."""

    def merit(self, puzzle: Puzzle, marks: Marks) -> int:
        return self.score(puzzle, marks) * (-1 if self.fewest else 1)


Section = Literal[
    "Shapelink",
    "Classics",
    "Popular",
    "Silhouettes",
    "Shading",
    "Paths and loops",
    "Dissections",
    "Shapes",
    "Numbers",
    "Graphs",
    "Hex",
    "Words",
    "Pictures",
]
"""The groups in which genres are listed, in this order."""


def _no_model(puzzle: Puzzle, model: "Model") -> None:
    raise TypeError(f"{puzzle.genre} is solved by laying pieces, and has no model of cells")


def _no_check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    raise InputError("an answer to a puzzle of pictures cannot be checked")


@dataclass(frozen=True, kw_only=True)
class Genre:
    id: str
    name: str
    section: Section
    variant_of: str | None = None
    """The id that stands for any of a group of variants."""
    printed_as: tuple[str, ...]
    """Lower-case words or phrases that name it in a caption or heading."""
    known_by_layout: bool = False
    """A board may be taken for this genre with no name printed. Rare genres look too like other puzzles."""
    known_by_solving: bool = False
    """Or it may be if it has exactly one solution under this genre, and under no other that is so known."""
    typed_only: bool = False
    """No reader knows its print, so it comes from a puzzle file or from the page's editor."""
    layout: Layout
    check: Callable[[Puzzle, Marks], list[Broken]] = _no_check
    """Judges an answer in plain Python, without the model. It shares with `build` only how clues parse."""
    build: Callable[[Puzzle, "Model"], None] = _no_model
    laying: Laying | None = None
    """In the place of `build`."""
    match: Callable[[Puzzle], Match] | None = None
    """In the place of `build` and `check`: chooses among the measured differences of pictures."""
    rule_texts: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The wording of each rule, by the name that `build` and `check` give it."""
    wording: Wording = field(default_factory=Wording, compare=False)
    """How hints speak of its marks and rules, where the default reads badly."""
    assumptions: tuple[str, ...] = ()
    """What is taken to be meant where the printed rules are silent."""
    options: tuple[Option, ...] = ()
    scoring: Scoring | None = None
    writable: Callable[[Puzzle], Sequence[str]] | None = None
    """What an answer may write in a cell, where that is not what the layout prints."""
    essence: Callable[[Marks], frozenset[Atom]] = atoms_of
    """Two answers are the same when this is."""
    optional_marks: tuple[str, ...] = ()
    """The kinds of atom that an answer may leave out, which hints therefore never offer."""
    validate: Callable[[Puzzle], None] | None = None
    """Raises InputError for faults in a puzzle that its layout cannot express."""
    draft: Callable[[Board, Random, Budget], Draft | None] | None = None
    """The generator's starting point, or None after an unlucky try."""
    atoms: Callable[[Marks], frozenset[Atom]] = atoms_of
    """Takes marks apart into what the model speaks of."""
    tidy: Callable[[Puzzle, Marks], Marks] = lambda puzzle, marks: marks
    """A person's marks without those that say nothing, and in the form that a solution has them."""
    crosses: Callable[[Puzzle], Collection[str]] | None = None
    """In the place of the usual `cross_signs`."""
    impossible: Callable[[Puzzle], Broken | None] = lambda puzzle: None
    """Why there is no solution, found by mere counting. Repair calls this thousands of times."""
    findings: Callable[[Puzzle, Marks], Mapping[str, tuple[str, ...]]] = lambda puzzle, marks: {}
    """What a solution shows that its marks do not, such as the words that are `missing`."""
    unaccounted: Callable[[Puzzle], frozenset[str]] | None = None
    """Entries that the solution does without. A misreading shows as one of these, not as a contradiction."""
    loosens: str | None = None
    """The id of a genre that looks the same, and whose every solution is also one of this genre."""
    readings: Callable[[Puzzle], tuple[Puzzle, ...]] = lambda puzzle: (puzzle,)
    """The puzzle under each setting of an option that the print leaves open, from loosest to strictest."""

    @property
    def family(self) -> str:
        return self.variant_of or self.id

    @property
    def rules(self) -> tuple[str, ...]:
        return (*self.rule_texts.values(), *(f"Assumed: {text}" for text in self.assumptions))

    def rules_of(self, puzzle: Puzzle) -> Mapping[str, str]:
        """`rule_texts`, and those of the extra rules that this puzzle has."""
        return {**self.rule_texts, **(rules_in(puzzle) if self.layout.has(ExtraRules) else {})}

    def cross_signs(self, puzzle: Puzzle) -> Collection[str]:
        """What is typed for a cross. Nothing, where crosses mean nothing."""
        if self.crosses:
            return self.crosses(puzzle)
        return CROSS_SIGNS if self.layout.marks == ("shaded",) else ()

    def writes(self, puzzle: Puzzle) -> Sequence[str]:
        """What an answer may write in a cell."""
        if self.writable:
            return self.writable(puzzle)
        if self.layout.has(Words):
            return letters_of(puzzle)
        listed = [each for bank in self.layout.all(SymbolRange) for each in puzzle.banks.get(bank.key, ())]
        board = puzzle.board
        return listed or list(filter(str.isalnum, self.layout.alphabet(board.height, board.width)))

    def options_in(self, puzzle: Puzzle) -> tuple[Option, ...]:
        """Those that a result reports."""
        return tuple(option for option in self.options if not option.is_extra or option.key in puzzle.options)

    def refuse_if_pictures(self, lacks: str) -> None:
        if self.match:
            raise InputError(f"{self.name} is solved by comparing pictures on a page, so it has no {lacks}")

    @property
    def can_generate(self) -> bool:
        return bool(self.draft or (self.laying and self.laying.invent))
