"""What a genre prints: its surface and its kinds of clue. Every layer works from this list alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from solver.clues.at_ends import Arrows, AtEnds, ColouredRuns, Counts, EndSymbols, Runs, Stacks, Totals
from solver.clues.banks import Bank, Words
from solver.clues.borders import Areas, Boxes, Walls
from solver.clues.grids import Crossings, Figure, Hexagons, Surface, TwinSquares
from solver.clues.in_cells import GreyNumbers, Letters, Numbers, Pointers, SplitCells, Symbols
from solver.clues.kind import Kind, entry_for, listed_as
from solver.puzzle.marks import MarkKind
from solver.puzzle.puzzle import EMPTY

K = TypeVar("K", bound=Kind)
T = TypeVar("T")


@dataclass(frozen=True, init=False)
class Layout:
    surface: Surface
    clues: tuple[Kind, ...]
    marks: tuple[MarkKind, ...]
    """The kinds of mark that an answer is made of."""

    def __init__(self, surface: Surface, *clues: Kind, marks: tuple[MarkKind, ...]) -> None:
        vars(self).update(surface=surface, clues=clues, marks=marks)

    def all(self, kind: type[K]) -> tuple[K, ...]:
        return tuple(each for each in (self.surface, *self.clues) if isinstance(each, kind))

    def find(self, kind: type[K]) -> K | None:
        return next(iter(self.all(kind)), None)

    def has(self, *kinds: type[Kind]) -> bool:
        """Any of them."""
        return any(isinstance(each, kinds) for each in (self.surface, *self.clues))

    def look_up(self, table: Mapping[type[Kind], T]) -> list[tuple[Kind, T]]:
        """Each kind with its entry in a layer's table, in the table's order."""
        order = list(table)
        kinds = sorted(self.all(Kind), key=lambda kind: order.index(listed_as(type(kind), table)))
        return [(kind, entry_for(kind, table)) for kind in kinds]

    def without(self, kind: type[Kind]) -> "Layout":
        return Layout(
            self.surface, *(each for each in self.clues if not isinstance(each, kind)), marks=self.marks
        )

    @property
    def max_size(self) -> int:
        return self.surface.max_size

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(name for kind in self.all(Symbols) for name in kind.names)

    @property
    def banks(self) -> tuple[Bank, ...]:
        return self.all(Bank)

    def alphabet(self, height: int, width: int) -> tuple[str, ...]:
        """Every token that a cell of a board of this size may hold, but for letters of other alphabets."""
        return tuple(token for kind in (self.surface, *self.clues) for token in kind.tokens(height, width))

    def margin_alphabet(self, length: int) -> tuple[str, ...]:
        """Every token that may stand at the end of a line of this many cells; `.` is none."""
        return ends.alphabet(length) if (ends := self.find(AtEnds)) else (EMPTY,)

    # The flags that the kinds replace, until every layer asks for kinds.
    ragged = property(lambda self: self.surface.ragged)
    square = property(lambda self: self.surface.square)
    full = property(lambda self: self.surface.full)
    writes_over = property(lambda self: self.surface.written_over)
    dots = property(lambda self: getattr(self.surface, "dots", False))
    unruled = property(lambda self: getattr(self.surface, "unruled", False))
    hexagonal = property(lambda self: self.has(Hexagons))
    crossings = property(lambda self: self.has(Crossings))
    twin = property(lambda self: self.has(TwinSquares))
    silhouette = property(lambda self: self.has(Figure))
    numbers = property(lambda self: (kind := self.find(Numbers)) and kind.allowed)
    circled = property(lambda self: any(kind.circled for kind in self.all(Numbers)))
    on_grey = property(lambda self: (kind := self.find(GreyNumbers)) and kind.allowed)
    pointers = property(lambda self: self.has(Pointers))
    letters = property(lambda self: self.has(Letters))
    split = property(lambda self: self.has(SplitCells))
    regions = property(lambda self: self.has(Boxes))
    areas = property(lambda self: self.has(Areas))
    walls = property(lambda self: self.has(Walls))
    stacked = property(lambda self: self.has(Stacks))
    has_runs = property(lambda self: self.has(Runs))
    has_words = property(lambda self: self.has(Words))
    margins = property(lambda self: _MARGINS.get(type(self.find(AtEnds))))


_MARGINS: dict[type, str] = {Counts: "counts", Runs: "runs", ColouredRuns: "colours", Totals: "totals"}
_MARGINS |= {EndSymbols: "symbols", Arrows: "arrows"}
