"""The entries of a draft that stand for a Sudoku's grey markings."""

from collections.abc import Iterable
from dataclasses import replace

from puzzlelens.page.editing import changes
from puzzlelens.page.editing.keys import cells_in, word_of
from puzzlelens.page.state.drafts import Entries
from puzzlelens.results.records import Found
from solver.clues.extras import PARITIES, ExtraRules, markings_of
from solver.files.extras_file import markings_in
from solver.puzzle.board import Cell
from solver.puzzle.places import Marking, MarkingName
from solver.puzzle.puzzle import EMPTY, Puzzle

PARITY, SHADE, THERMOMETERS = "parity", "shade", "thermometers"
"""The words that their keys start with."""


def parities(puzzle: Puzzle) -> dict[Cell, str]:
    return {shape.cells[0]: shape.name for shape in markings_of(puzzle, *PARITIES)}


def region_numbers(puzzle: Puzzle) -> dict[Cell, str]:
    regions = enumerate(markings_of(puzzle, "extra region"), start=1)
    return {cell: str(number) for number, region in regions for cell in region.cells}


def with_shading(found: Found, entries: Entries) -> Found:
    """Odd and even cells, and extra regions."""
    if typed := _by_cell(found.puzzle, entries, PARITY):
        names = parities(found.puzzle) | typed
        shapes = (Marking(name, (cell,)) for name in PARITIES for cell in names if names[cell] == name)
        found = _with_markings(found, PARITIES, shapes)
    if typed := _by_cell(found.puzzle, entries, SHADE):
        numbers = region_numbers(found.puzzle) | typed
        regions = (
            Marking.of("extra region", (cell for cell in numbers if numbers[cell] == number))
            for number in set(numbers.values()) - {EMPTY}
        )
        found = _with_markings(found, ("extra region",), regions)
    return found


def with_thermometers(found: Found, key: str, text: str) -> Found:
    changed = _with_markings(found, ("thermometer",), markings_in(text, "thermometer"))
    ExtraRules().validate(replace(changed.puzzle, edges={}))
    return changed


def _by_cell(puzzle: Puzzle, entries: Entries, word: str) -> dict[Cell, str]:
    own = ((key, value) for key, value in entries.items() if word_of(key) == word)
    return {cell: value or EMPTY for key, value in own for cell in cells_in(key) if cell in puzzle.tokens}


def _with_markings(found: Found, names: tuple[MarkingName, ...], markings: Iterable[Marking]) -> Found:
    """These take the place of all that have such a name. Those that go are no longer in doubt."""
    new = set(markings)
    found = changes.with_tokens(found, dict.fromkeys(set(markings_of(found.puzzle, *names)) - new, EMPTY))
    return changes.with_puzzle(found, replace(found.puzzle, markings=found.puzzle.markings | new))
