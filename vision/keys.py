"""Grids that belong to another board: the key of a crossword of code numbers, and a table of strings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from solver.clues.arithmetic import DigitStrings
from solver.clues.codes import CodeNumbers, starters_of
from vision.arrays import Floats
from vision.find.grid import Grid
from vision.find.ruled.lattice import bounds
from vision.find.search import Finds, holds_middle
from vision.mesh import Mesh
from vision.read.candidate import Candidate
from vision.read.cells.coded import CodedPrint
from vision.read.cells.codes import as_option, number_chances, printed_letters
from vision.shortlist import Choice

_NUMBERS = tuple(str(number) for number, _ in enumerate(ascii_uppercase, start=1))
# So many numbers in their places are no chance.
_LEAST_IN_ORDER = 0.7
_MOST_MISSED = 2
_FULL_TABLE, _STRING_ASPECT = 0.6, 3
_NO_BOARD = "its strings of digits were found, but not the grid to write them in"


def with_keys(choices: Sequence[Choice | None], finds: Finds) -> list[Choice | None]:
    """Each key gives its starters to the nearest such crossword, and is no board itself."""
    coded = {n: each for n, each in enumerate(choices) if each and each.read.layout.has(CodeNumbers)}
    # A key may have grown into the print round it, but it still has far fewer numbers than its crossword.
    most = max((each.read.clues.sum() for each in coded.values()), default=0)
    keys = [n for n, each in coded.items() if each.read.clues.sum() < min(2 * len(_NUMBERS), most / 2)]
    kept = [None if n in keys else each for n, each in enumerate(choices)]
    coded = {n: each for n, each in coded.items() if n not in keys and each.read.clues.sum() > len(_NUMBERS)}
    for mesh in _key_shaped(finds) if coded else ():
        index = min(coded, key=lambda n: float(np.linalg.norm(_middle(coded[n].read.mesh) - _middle(mesh))))
        choice, read = coded[index], coded[index].read
        key = CodedPrint(finds.pyramid, Grid.whole(mesh).facing(Grid.whole(read.mesh).rightward).mesh)
        if _counts_up(key):
            letters = printed_letters(key).items()
            given = {(_NUMBERS[row * key.mesh.width + column], letter) for (row, column), letter in letters}
            options = as_option([*starters_of(read.puzzle(choice.genres[0].id)).items(), *sorted(given)])
            kept = [None if each and holds_middle(mesh, each.read.mesh) else each for each in kept]
            kept[index] = coded[index] = replace(choice, read=replace(read, options=options or read.options))
    return kept


def without_strings(choices: Sequence[Choice | None]) -> list[Choice | None]:
    """Strings of digits may be printed as a table, which is a list beside their board and no board itself."""
    own = [each for each in choices if each and each.read.layout.has(DigitStrings)]
    tables = [each for each in own if _is_table(each.read)]
    if len(tables) == len(own):
        strips = [each for each in own if _is_long(each.read)]
        lone = {each: replace(each, read=replace(each.read, misfit=_NO_BOARD)) for each in strips[:1]}
        return [lone.get(each) if each in strips else each for each in choices]
    frames = [table.board.frame for table in tables]
    boards = {
        each: replace(each, neighbours=[frame for frame in each.neighbours if frame not in frames])
        for each in own
        if each not in tables
    }
    return [boards.get(each) if each in own else each for each in choices]


def _is_table(read: Candidate) -> bool:
    """Strings of unequal length may be centred, and then half of the rows are out of step with any grid."""
    return bool((read.clues | read.foreign).mean() > _FULL_TABLE / (1 + 2 * _is_long(read)))


def _is_long(read: Candidate) -> bool:
    return read.mesh.width > _STRING_ASPECT * read.mesh.height


def _key_shaped(finds: Finds) -> Iterator[Mesh]:
    """Two rows of thirteen. Growth may have stopped short of either end."""
    for lattice in finds.lattices:
        mesh = lattice.mesh.part(*bounds(lattice.grown))
        mesh = mesh.turned(1) if mesh.height > mesh.width else mesh
        width, uneven = divmod(len(_NUMBERS), mesh.height)
        if not uneven and 0 <= (short := width - mesh.width) <= _MOST_MISSED:
            rows = slice(short, short + mesh.height)
            yield from (mesh.padded(short).part(rows, slice(n, n + width)) for n in range(short + 1))


def _middle(mesh: Mesh) -> Floats:
    return np.asarray(mesh.corners.mean(axis=(0, 1)))


def _counts_up(key: CodedPrint) -> bool:
    if not key.numbered.any():
        return False
    in_order = number_chances(key, _NUMBERS)[0].argmax(axis=-1) == np.flatnonzero(key.numbered)
    return bool(in_order.sum() > _LEAST_IN_ORDER * len(_NUMBERS))
