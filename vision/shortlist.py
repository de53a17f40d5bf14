"""Chooses a board's genre: by the name printed above it if the print bears that out, and else by its look."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.clues.arithmetic import LongDivision
from solver.clues.at_ends import AtEnds, ColouredRuns, Runs
from solver.clues.banks import Fleet
from solver.clues.cages import Cages
from solver.clues.codes import CodeNumbers
from solver.clues.grids import Hexagons
from solver.clues.in_cells import SplitCells
from solver.clues.kind import Kind
from solver.clues.layout import Layout
from solver.clues.on_lines import OnEdges
from solver.genre import Genre
from solver.puzzle.puzzle import OUTSIDE, VOID
from vision.find.hexagons.board import HexBoard
from vision.find.search import LEGIBLE_SHARE, is_plain
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.read.banks.readers import confirms, read_banks
from vision.read.banks.reading import BankReading
from vision.read.candidate import Candidate
from vision.read.cells.contents import FULL_SHARE
from vision.read.cells.lone import LONE_READERS
from vision.read.cells.slots import has_slots
from vision.read.ends.readers import STRAY_CLUES
from vision.read.ends.runs import boxed_corner, has_colours, has_stacks
from vision.read.readers import read_grid, within_limit
from vision.read.seen import SeenGrid
from vision.read.unexplained import Leftovers, leftovers
from vision.text.names import Names

Board = SeenGrid | HexBoard
_SMALLEST_SEA = 5

SIGNS: dict[type[Kind], Callable[[SeenGrid], bool]] = {
    SplitCells: lambda seen: bool(
        (seen.glyphs.chance(out.SPLIT) > 0.5).any() or seen.grid.ragged.voids.any()
    ),
    Cages: lambda seen: seen.may_have_labels,
    OnEdges: lambda seen: seen.may_have_edge_marks,
    CodeNumbers: lambda seen: seen.is_coded,
    ColouredRuns: has_colours,
    Runs: lambda seen: bool(boxed_corner(seen)) or has_stacks(seen),
    AtEnds: lambda seen: bool(seen.ends.blobs),
}
"""A quick look for each kind of clue that is slow to read. The first entry that a kind matches counts."""


@dataclass(frozen=True, eq=False)
class Choice:
    """A board read as some genres that print alike."""

    board: Board
    genres: tuple[Genre, ...]
    read: Candidate
    is_named: bool
    neighbours: Sequence[Mesh] = ()
    is_guess: bool = False

    @cached_property
    def listed(self) -> BankReading:
        is_worth_reading = (
            not self.read.misfit if self.is_named else self.is_sound and _may_have_list(self.read)
        )
        if isinstance(self.board, HexBoard) or not is_worth_reading:
            return BankReading()
        return read_banks(self.board, self.read, self.neighbours)

    @cached_property
    def leftovers(self) -> Leftovers:
        return (
            leftovers(self.read, self.board, self.neighbours)
            if isinstance(self.board, SeenGrid)
            else Leftovers()
        )

    @property
    def is_sound(self) -> bool:
        return not self.read.misfit and not self.read.is_mostly_foreign

    @property
    def is_legible(self) -> bool:
        return isinstance(self.board, HexBoard) or self.board.legible > LEGIBLE_SHARE

    @property
    def is_evident(self) -> bool:
        """Whether the print alone shows the genre."""
        if not self.is_sound or self.read.is_telling:
            return self.is_sound
        return _may_have_list(self.read) and confirms(self.read, self.listed)

    @property
    def is_worth_a_word(self) -> bool:
        """Tables, text and textures make small or ragged grids too, but hold no clues."""
        if isinstance(self.board, HexBoard) or is_plain(self.board):
            return True
        return self.is_sound and ((self.read.explained > 0 and not self.leftovers.rules) or self.is_evident)


def choose(board: Board, names: Names, genres: Sequence[Genre], neighbours: Sequence[Mesh]) -> Choice | None:
    """None if no genre is played on such a board."""
    named = _read(board, [genre for genre in names.genres if genre in genres], True, neighbours)
    best = next(iter(named), None)
    is_rare = best is not None and not best.genres[0].known_by_layout
    # A part of a name may be lost, as the first word of "Killer Sudoku", and then print is left over.
    is_whole = best is not None and best.read.is_telling and not best.leftovers.rules
    if best and best.is_sound and not best.read.is_filled_in and (is_rare or is_whole):
        return best
    likely = [genre for genre in genres if genre.known_by_layout and genre not in names.genres]
    others = _read(board, [genre for genre in likely if _may_show(genre.layout, board)], False, neighbours)
    evident = next(_evident(others), None)
    is_better = evident and evident.read.is_telling
    is_better = is_better and not (best and best.read.is_telling and evident and evident.leftovers.rules)
    if best and best.is_sound and not best.read.is_filled_in and not is_better:
        return best
    # A board must not be solved as what it resembles when its own caption names a rarer genre.
    if best and is_rare and names.is_caption and not best.read.is_filled_in:
        return best
    if evident or best:
        return evident or best
    return next(iter(others or _read(board, genres, False, neighbours)), None)


def guesses(choice: Choice, genres: Sequence[Genre]) -> list[Choice]:
    """The same board under each genre that only solving can confirm."""
    likely = [genre for genre in genres if genre.known_by_solving and _may_show(genre.layout, choice.board)]
    return [replace(each, is_guess=True) for each in _read(choice.board, likely, False, choice.neighbours)]


def _evident(choices: Sequence[Choice]) -> Iterator[Choice]:
    """Those whose print is telling come first, since the others must have their lists read."""
    yield from (choice for choice in choices if choice.read.is_telling and not choice.read.is_mostly_foreign)
    yield from (choice for choice in choices if choice.is_evident)


def _worth(layout: Layout) -> int:
    """A clue that has a colour explains twice as much of the print."""
    return 1 + layout.has(ColouredRuns)


def _may_have_list(read: Candidate) -> bool:
    if has_slots(read.layout):
        return bool(np.isin(read.grid, (OUTSIDE, VOID)).mean() > 1 - FULL_SHARE)
    # On a page of diagrams, the shaded cells beside a scrap of a board pass for ships.
    if read.layout.has(Fleet) and min(read.clues.shape) < _SMALLEST_SEA:
        return False
    # And so do black cells, and the clutter round them.
    if read.layout.has(Fleet) and read.layout.has(AtEnds) and read.margins.plain <= STRAY_CLUES:
        return False
    return bool(read.layout.banks) and read.explained > STRAY_CLUES


def _may_show(layout: Layout, board: Board) -> bool:
    if isinstance(board, HexBoard):
        return layout.has(Hexagons)
    if board.grid.surface or type(layout.surface) in (*LONE_READERS, LongDivision):
        return board.grid.surface is type(layout.surface)
    is_full = board.text[board.grid.ragged.cells & ~board.grid.ragged.voids].mean() > FULL_SHARE / 2
    if (layout.surface.full and not is_full) or (board.grid.unruled and not layout.surface.full):
        return False
    looks = (
        next((look for sign, look in SIGNS.items() if isinstance(kind, sign)), None) for kind in layout.clues
    )
    return all(look(board) for look in looks if look)


def _read(board: Board, genres: Sequence[Genre], is_named: bool, neighbours: Sequence[Mesh]) -> list[Choice]:
    """The soundest first. Genres that print alike are read once, and left for the solver to tell apart."""
    alike: dict[object, list[Genre]] = {}
    for genre in genres:
        if genre.layout.has(Hexagons) == isinstance(board, HexBoard):
            alike.setdefault((genre.layout.surface, genre.layout.clues), []).append(genre)
    choices = []
    for same in alike.values():
        layout = same[0].layout
        read = within_limit(board.read(layout)) if isinstance(board, HexBoard) else read_grid(layout, board)
        choices.append(Choice(board, tuple(same), read, is_named, neighbours))
    choices.sort(
        key=lambda each: (
            each.is_sound,
            each.read.is_telling,
            each.read.explained * _worth(each.read.layout),
            bool(each.read.outside) or not each.read.layout.has(AtEnds),
        ),
        reverse=True,
    )
    # Variants that differ in a kind of clue which this board does not use are one choice too.
    merged: dict[object, Choice] = {}
    for choice in choices:
        read, key = choice.read, (choice.genres[0].family, choice.read.grid, choice.read.explained)
        first = merged.setdefault((*key, read.misfit), choice)
        if first is not choice:
            both = tuple(genre for genre in genres if genre in first.genres + choice.genres)
            merged[*key, read.misfit] = replace(first, genres=both)
    return list(merged.values())
